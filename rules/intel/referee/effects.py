"""The verbs that skills are made of. Those that move real intel cards wait to be told which."""

from collections.abc import Sequence

from rules.core.model import SeatId
from rules.intel.box import Effect, Intel, makes_three
from rules.intel.play import Moved, OpenEffect, Play, effects_of, entry_for
from rules.intel.referee import travel
from rules.intel.state import Change, State
from rules.intel.step import StepBuilder
from rules.intel.tracking import open_effects, recording

MAX_OPEN = 12
LIMITS = {
    "cards": "no_cards",
    "skills": "no_skills",
    "accepting": "barred",
    "card": "banned",
}  # of `ThisTurn`


def carry_out(builder: StepBuilder, play: Play, effect: Effect, among: Sequence[SeatId] = ()) -> None:
    flight, seat = builder.state.flight, play.by if effect.at == "self" else play.target
    match effect.do:
        case _ if effect.moves_intel:
            _open(builder, open_effects.parts_of(builder.state, play, effect, among))
        case "move_travelling" if flight and seat:
            moved = flight.but(at=seat) if not builder.edition.has_stack else flight.moved_to(seat)
            travel.arrive(builder, moved.but(face_up=flight.face_up or effect.face_up))
        case "show_travelling" if flight:
            builder.set(flight=flight.but(face_up=True))
        case "show_travelling" if not builder.edition.has_stack:
            builder.mark(face_up=True)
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


def _open(builder: StepBuilder, parts: Sequence[OpenEffect]) -> None:
    new = [each.but(id=builder.next_serial()) for each in parts if each.seats]
    builder.set(open_effects=(*builder.state.open_effects, *new)[-MAX_OPEN:])


def await_cards(builder: StepBuilder, play: Play, effects: Sequence[Effect] | None = None) -> None:
    """For a handler, which does the rest of the play itself."""
    for effect in effects_of(builder.state.box, play) if effects is None else effects:
        if effect.moves_intel:
            carry_out(builder, play, effect)


def placing(state: State, seat: SeatId, intel: Intel) -> OpenEffect | None:
    """An effect that Guide is waiting on, and that would put just this card on this seat."""
    card = Moved(intel=intel, taker=seat)
    waiting = state.open_effects if state.guided else ()
    return next((each for each in waiting if card in open_effects.next_cards(state, each)), None)


def change_for(opened: OpenEffect, card: Moved) -> Change:
    intel = (card.intel,)
    if card.giver is None:
        return Change(kind="gain", seat=card.seat, add=intel, sender=opened.by, effect=opened.id)
    if card.taker is None:
        return Change(kind="burn", seat=card.giver, remove=intel, effect=opened.id)
    return Change(kind="move", seat=card.taker, giver=card.giver, add=intel, remove=intel, effect=opened.id)


def as_it_lands(state: State, opened: OpenEffect, card: Moved) -> Moved:
    """A card that may not make three of a colour gets no further than its player's hand."""
    is_third = card.taker and makes_three(state.player(card.taker).intel, card.intel)
    return card.but(taker=None) if is_third and opened.effect.cap == "third_to_hand" else card


def say_kept(builder: StepBuilder, play: Play, card: Moved) -> None:
    entry = entry_for(builder.state.box, play)
    builder.say("dz.capped", "community", entry, who=play.by, whom=card.taker or play.by, intel=card.intel)


def place(builder: StepBuilder, opened: OpenEffect, card: Moved) -> None:
    """One card of an open effect, recorded on its seat."""
    if as_it_lands(builder.state, opened, card) == card:
        recording.enter(builder, change_for(opened, card))
    else:
        say_kept(builder, opened.play, card)
        open_effects.tick_off(builder, opened.id, card.seat)
