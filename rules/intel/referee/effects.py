"""The verbs that skills are made of. Those that move real intel cards wait to be told which."""

from collections.abc import Sequence

from rules.core.model import Refusal, SeatId
from rules.intel.box import Effect, Intel, has_colour
from rules.intel.commands import CloseEffect, EnterEffect
from rules.intel.play import OpenEffect, Play
from rules.intel.referee import travel
from rules.intel.state import Change, State
from rules.intel.step import StepBuilder
from rules.intel.tracking import recording
from rules.intel.tracking.open_effects import open_seats

MAX_OPEN = 12
LIMITS = {
    "cards": "no_cards",
    "skills": "no_skills",
    "accepting": "barred",
    "card": "banned",
}  # of `ThisTurn`


def carry_out(builder: StepBuilder, play: Play, effect: Effect, among: Sequence[SeatId] = ()) -> None:
    """With no target, the first card entered names one: any of `among`, or else anyone."""
    flight, seat = builder.state.flight, play.by if effect.at == "self" else play.target
    targets = [play.target] if play.target else among
    match effect.do:
        case "place" | "burn" | "move":
            open_effect(builder, play, effect, targets)
        case "swap":
            open_effect(builder, play, effect.but(do="move", intel="any"), targets)
            open_effect(builder, play, effect.but(do="move", at="self"), to=play.target)
        case "move_travelling" if flight and seat:
            moved = flight.but(at=seat) if not builder.edition.has_stack else flight.moved_to(seat)
            travel.arrive(builder, moved.but(face_up=flight.face_up or effect.face_up))
        case "forbid" if effect.what and (named := effect.card or seat):
            forbid(builder, effect.what, named)
        case "turn_down" if seat:
            builder.turn_down(seat)
        case "turn_up" if seat and builder.state.is_face_down(builder.state.player(seat)):
            builder.say("fs.please_turn_up", who=seat)
        case "show_identity" if seat and not builder.state.player(seat).revealed:
            builder.cite(builder.edition.citations.please_reveal, who=seat)


def forbid(builder: StepBuilder, what: str, named: str) -> None:
    """`named` is a seat, or the card that nobody may play."""
    field = LIMITS[what]
    builder.mark(**{field: tuple(dict.fromkeys((*getattr(builder.state.this_turn, field), named)))})


def open_effect(
    builder: StepBuilder, play: Play, effect: Effect, targets: Sequence[SeatId] = (), to: SeatId | None = None
) -> None:
    living = builder.state.living_from(play.by)
    seats = {
        "self": [seat for seat in living if seat == play.by],
        "target": [seat for seat in living if seat in targets or not targets],
        "anyone": living,
        "another": [seat for seat in living if seat != play.by],
    }[effect.at]
    if seats:
        new = OpenEffect(
            id=builder.next_serial(), by=play.by, skill=play.skill, effect=effect, seats=tuple(seats), to=to
        )
        builder.set(open_effects=(*builder.state.open_effects, new)[-MAX_OPEN:])


def placing(state: State, seat: SeatId, intel: Intel) -> OpenEffect | None:
    """An effect that Guide is waiting on, and that would put just this card on this seat."""
    for each in state.open_effects if state.guided else ():
        if (
            each.effect.do == "place"
            and has_colour(intel, each.effect.intel)
            and seat in open_seats(state, each)
        ):
            return each
    return None


def _find(state: State, effect_id: int) -> OpenEffect:
    for each in state.open_effects:
        if each.id == effect_id:
            return each
    raise Refusal("moved_on")


def enter(builder: StepBuilder, command: EnterEffect) -> None:
    opened, seat, intel = _find(builder.state, command.effect), command.seat, (command.intel,)
    if seat not in open_seats(builder.state, opened):
        raise Refusal("moved_on")
    if not has_colour(command.intel, opened.effect.intel):
        raise Refusal("fs.wrong_colour", intel=command.intel)
    if opened.effect.do == "place":
        change = Change(kind="gain", seat=seat, add=intel, sender=opened.by)
    elif opened.effect.do == "burn":
        change = Change(kind="burn", seat=seat, remove=intel)
    else:
        taker = builder.state.living_player(opened.to or opened.by).seat
        change = Change(kind="move", seat=taker, giver=seat, add=intel, remove=intel)
    recording.enter(builder, change.but(effect=opened.id))


def close(builder: StepBuilder, command: CloseEffect) -> None:
    opened = _find(builder.state, command.effect)
    builder.set(open_effects=tuple(each for each in builder.state.open_effects if each is not opened))
    builder.say("fs.chore_done", who=opened.by)
