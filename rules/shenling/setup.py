"""The start of a game, and what players write down. None of it holds up play."""

from collections.abc import Sequence

from rules.core.game import Step
from rules.core.model import Actor, Refusal, SeatId, note
from rules.core.turn_count import TurnCount
from rules.core.typed import typed
from rules.shenling.box import Box
from rules.shenling.commands import SetName, SetNote, Tick
from rules.shenling.state import MAX_NAME, MAX_NOTE, OPTION_BOUNDS, Options, Player, State

SEATS = range(2, 7)


def check_options(options: Options) -> None:
    for name, (least, most) in OPTION_BOUNDS.items():
        if not least <= getattr(options, name) <= most:
            raise Refusal("sl.out_of_bounds", field=f"sl.{name}", least=least, most=most)
    if options.race and options.race_energy <= options.god_energy:
        raise Refusal("sl.race_too_low", entry="energy", energy=options.god_energy)


def start(
    box: Box, options: Options, seats: Sequence[SeatId], first: SeatId, draws: Sequence[int]
) -> Step[State]:
    if len(seats) not in SEATS:
        raise Refusal("sl.table_size", least=SEATS[0], most=SEATS[-1])
    check_options(options)
    players = tuple(Player(seat=seat, god=options.god_energy, temple=options.temple_energy) for seat in seats)
    state = State(box=box, options=options, players=players, turn=first, turn_count=TurnCount())
    return Step(state, (note("sl.started", entry="setup", who=state.player(first).seat),), final=True)


def tick(state: State, command: Tick, actor: Actor) -> Step[State]:
    item = next((each for each in state.box.setup if each.id == command.item), None)
    if item is None:
        raise Refusal("sl.unknown_item")
    if command.done == (item.id in state.ticked):
        raise Refusal("already_so")
    ticked = tuple(sorted(set(state.ticked) ^ {item.id}))
    said = note("sl.ticked" if command.done else "sl.unticked", entry="setup", name=item.name)
    return Step(state.but(ticked=ticked), (said,))


def set_name(state: State, command: SetName, actor: Actor) -> Step[State]:
    field = f"{command.counter}_name"
    text = typed(command.text, f"sl.{field}", MAX_NAME, optional=True)
    return _write(state, command.seat, field, text, "sl.named")


def set_note(state: State, command: SetNote, actor: Actor) -> Step[State]:
    actor.require_owner(command.seat, or_host=True)
    field = f"{command.skill}_note"
    text = typed(command.text, f"sl.{field}", MAX_NOTE, lines=True, optional=True)
    return _write(state, command.seat, field, text, "sl.noted")


def _write(state: State, seat: SeatId, field: str, text: str, code: str) -> Step[State]:
    if getattr(state.player(seat), field) == text:
        raise Refusal("already_so")
    said = note(code if text else "sl.erased", who=seat, field=f"sl.{field}", text=text)
    return Step(state.edited(seat, **{field: text}), (said,))
