"""风声·谍战篇 as the app meets it."""

from collections.abc import Sequence

from rules.core.game import Command, Step
from rules.core.model import Refusal, SeatId
from rules.diezhan import legacies, settling, victory
from rules.diezhan.builder import DiezhanBuilder
from rules.diezhan.model.box import Box
from rules.diezhan.model.state import AnswerLegacy, NoRescue, Options, PairUp, PassRescue, Rescue, State
from rules.diezhan.referee.table import REFEREED
from rules.diezhan.view import View, view
from rules.intel import recording
from rules.intel.builder import StepBuilder
from rules.intel.by_hand import entries
from rules.intel.by_hand.model import DrawSpare
from rules.intel.by_hand.table import BY_HAND_PLAYING, BoxRule
from rules.intel.commands import OpenAll, SetStatus, TurnCharacter
from rules.intel.dealing import split_for
from rules.intel.game import RECORD_RULES
from rules.intel.referee.game import RefereedGame


def _turn_character(builder: StepBuilder[State], command: TurnCharacter) -> None:
    couples = victory.couples(builder.state)
    recording.turn_character(builder, command)
    legacies.leave_to_heirs(builder, only=command.seat)  # she may be turned up a moment late
    if set(victory.couples(builder.state)) - set(couples):
        entries.check_again(builder, command.seat)


def _set_status(builder: StepBuilder[State], command: SetStatus) -> None:
    """Nothing but black intel kills here, so any other way out is a forfeit."""
    recording.set_status(builder, command.but(status="forfeit") if command.status == "out" else command)


PLAYING: dict[type[Command], BoxRule] = {
    **BY_HAND_PLAYING,
    **REFEREED,
    TurnCharacter: _turn_character,
    SetStatus: _set_status,
    Rescue: settling.rescue,
    PassRescue: settling.pass_rescue,
    NoRescue: settling.no_rescue,
    AnswerLegacy: legacies.answer,
    DrawSpare: legacies.draw_characters,
}
DECLARED: dict[type[Command], BoxRule] = {
    **RECORD_RULES["declared"],
    PairUp: victory.pair_up,
    OpenAll: victory.open_all,
}


class Diezhan(RefereedGame[Box, Options, State]):
    id = "diezhan"
    seats = range(2, 10)
    box_type = Box
    options_type = Options
    state_type = State
    builder_type = DiezhanBuilder
    rules = {**RECORD_RULES, "playing": PLAYING, "declared": DECLARED}

    def start(
        self, box: Box, options: Options, seats: Sequence[SeatId], first: SeatId, draws: Sequence[int]
    ) -> Step[State]:
        box = box.with_packs(options.expansions)
        if (needed := split_for(box, options, len(seats))[-1]) > len(box.missions):
            raise Refusal("fs.too_few_missions", needed=needed, has=len(box.missions))
        return super().start(box, options, seats, first, draws)

    def rebox(self, state: State, box: Box) -> State:
        return super().rebox(state, box.with_packs(state.options.expansions))

    def view(self, state: State, viewer: SeatId | None) -> View:
        return view(state, viewer)
