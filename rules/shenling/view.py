"""What a screen shows. Nothing is secret, so every viewer gets the same."""

from typing import NamedTuple

from rules.core.model import SeatId, Words
from rules.core.turn_count import count_of
from rules.core.waiting import Call, Waiting
from rules.shenling.box import PHASES, PhaseId
from rules.shenling.cost import recruit_reminders
from rules.shenling.state import MAX_ENERGY, Counter, Ending, Exit, Options, Player, Recruited, State, Status


class SeatView(NamedTuple):
    seat: SeatId
    status: Status
    god: int
    temple: int
    god_name: str
    temple_name: str
    spirit_note: str
    temple_note: str
    falling: bool  # ask for ConfirmOut
    ascending: bool  # ask for ConfirmWin


class SetupView(NamedTuple):
    id: str
    name: Words
    text: Words
    done: bool


class PhaseView(NamedTuple):
    id: PhaseId
    name: Words
    prompt: Words


class Reminder(NamedTuple):
    """A note without its dict, so that it can be hashed: the sentence is `note.<code>`."""

    code: str
    text: str = ""


class View(NamedTuple):
    options: Options
    seats: tuple[SeatView, ...]
    setup: tuple[SetupView, ...]
    setting_up: bool  # the list is worth showing unasked
    turn: SeatId
    turn_number: int  # for a command to name
    turn_shown: int  # for people to read: corrections don't count
    phases: tuple[PhaseView, ...]
    phase: PhaseId
    next_phase: PhaseId | None  # None where the next step is EndTurn
    prompt: Words
    reminders: tuple[Reminder, ...]
    cost: int | None  # None where the table doesn't track it
    recruited: tuple[Recruited, ...]
    exits: tuple[Exit, ...]
    ending: Ending | None
    winners: tuple[SeatId, ...]

    def seat(self, seat: SeatId) -> SeatView:
        return next(each for each in self.seats if each.seat == seat)

    def waiting(self) -> Waiting:
        if self.ending:
            return Waiting()
        asked = (Call(each.seat, "confirm") for each in self.seats if each.falling or each.ascending)
        return Waiting(Call(self.turn, f"turn {self.turn_number}"), tuple(asked))

    def reach(self, seat: SeatId, counter: Counter, way: int) -> int:
        """How far a counter can go up (1) or down (-1) before it meets a bound, a death or a win."""
        value: int = next((getattr(each, counter) for each in self.seats if each.seat == seat), 0)
        if way < 0:
            return value
        races = counter == "god" and self.options.race
        return max(0, (self.options.race_energy if races else MAX_ENERGY) - value)


def _seat(state: State, player: Player) -> SeatView:
    return SeatView(
        seat=player.seat,
        status=player.status,
        god=player.god,
        temple=player.temple,
        god_name=player.god_name,
        temple_name=player.temple_name,
        spirit_note=player.spirit_note,
        temple_note=player.temple_note,
        falling=state.is_falling(player),
        ascending=state.is_ascending(player),
    )


def _phases(state: State) -> tuple[PhaseView, ...]:
    twice = state.options.draw_twice
    return tuple(PhaseView(each.id, each.name, each.prompt_when(twice)) for each in state.box.phases)


def _reminders(state: State) -> tuple[Reminder, ...]:
    if state.ending:
        return ()
    if state.phase == "prepare":
        player = state.player(state.turn)
        notes = {"sl.remind_spirit": player.spirit_note, "sl.remind_temple": player.temple_note}
        return tuple(Reminder(code, text) for code, text in notes.items() if text)
    if state.phase == "recruit":
        kind = state.recruited[-1].kind if state.recruited else "warrior"
        return tuple(Reminder(each.code) for each in recruit_reminders(kind))
    return ()


def _is_untouched(state: State) -> bool:
    fresh = (state.options.god_energy, state.options.temple_energy)
    begun = count_of(state).number > 1 or state.phase != PHASES[0] or state.ending
    return not begun and all((player.god, player.temple) == fresh for player in state.players)


def view(state: State, viewer: SeatId | None) -> View:
    phases, place = _phases(state), PHASES.index(state.phase)
    setup = tuple(
        SetupView(each.id, each.name, each.text, each.id in state.ticked) for each in state.box.setup
    )
    return View(
        options=state.options,
        seats=tuple(_seat(state, player) for player in state.players),
        setup=setup,
        setting_up=_is_untouched(state) and not all(each.done for each in setup),
        turn=state.turn,
        turn_number=state.turn_number,
        turn_shown=count_of(state).number,
        phases=phases,
        phase=state.phase,
        next_phase=next(iter(PHASES[place + 1 :]), None),
        prompt=phases[place].prompt,
        reminders=_reminders(state),
        cost=state.cost if state.options.track_cost else None,
        recruited=state.recruited,
        exits=state.exits,
        ending=state.ending,
        winners=state.winners,
    )
