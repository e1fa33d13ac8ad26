"""A box as the app meets it, with the rule for each of the record's commands at each stage."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

from rules.core.game import Command, Result, Step
from rules.core.model import Actor, Refusal, SeatId
from rules.core.turn_count import advanced, count_of
from rules.intel import commands as c
from rules.intel import dealing, recording, turns, victory
from rules.intel.box import BaseBox
from rules.intel.builder import StepBuilder
from rules.intel.notebook.writing import RecordNotebook
from rules.intel.recap import Recap, recap
from rules.intel.state import BaseOptions, StateT
from rules.intel.view import RecordView, view

BoxT = TypeVar("BoxT", bound=BaseBox)
OptionsT = TypeVar("OptionsT", bound=BaseOptions)
Rule = Callable[[StepBuilder[Any], Any], None]

_OVER: dict[type[Command], Rule] = {c.EndByHand: victory.end_by_hand}
_CLAIMS: dict[type[Command], Rule] = {**_OVER, c.Claim: victory.claim, c.JudgeClaim: victory.judge_claim}
RECORD_RULES: dict[str, dict[type[Command], Rule]] = {
    "choosing": {
        c.Choose: dealing.choose,
        c.MarkDifferent: dealing.mark_different,
        c.Deal: dealing.deal,
        c.Seal: dealing.seal,
        c.PassOn: dealing.pass_on,
    },
    "playing": {
        **_CLAIMS,
        c.PassOn: dealing.pass_on,
        c.EndTurn: turns.end_turn,
        c.SetTurn: turns.set_turn,
        c.SetPhase: turns.set_phase,
        c.Record: recording.record,
        c.Burn: recording.burn,
        c.Move: recording.move,
        c.Correct: recording.correct,
        c.SetSender: recording.set_sender,
        c.SetStatus: recording.set_status,
        c.Recast: recording.recast,
        c.Choose: recording.choose_late,
        c.Confirm: recording.confirm,
        c.Reject: recording.reject,
        c.AnswerOffer: recording.answer_offer,
        c.TurnCharacter: recording.turn_character,
        c.Reveal: recording.reveal,
    },
    "declared": {
        **_CLAIMS,
        c.OpenAll: victory.open_all,
        c.SetSender: recording.set_sender,
        # Who shares a win can turn on a face that the app was never told of.
        c.TurnCharacter: recording.turn_character,
    },
    "over": _OVER,
}


class RecordGame(Generic[BoxT, OptionsT, StateT]):
    id: str
    seats = range(3, 10)
    offered = 2  # characters that a seat chooses between
    box_type: type[BoxT]
    options_type: type[OptionsT]
    state_type: type[StateT]
    builder_type: type[StepBuilder[StateT]]
    rules = RECORD_RULES  # a box adds its own commands, and may replace a rule
    notebook = RecordNotebook()

    def start(
        self, box: BoxT, options: OptionsT, seats: Sequence[SeatId], first: SeatId, draws: Sequence[int]
    ) -> Step[StateT]:
        players = dealing.seated(box, options, seats, draws, self.offered)
        state = self.state_type(box=box, options=options, players=players, turn=first)
        builder = self.builder_type(state, Actor())
        dealing.start(builder, draws)
        return builder.step()

    def run_rule(self, state: StateT, command: Command, actor: Actor) -> Step[StateT]:
        """`apply` without counting turns, which a what-if has no use for."""
        rule = self.rules[state.stage].get(type(command))
        if rule is None:
            raise Refusal(f"fs.not_while_{state.stage}")
        builder = self.builder_type(state, actor)
        rule(builder, command)
        return builder.step()

    def apply(self, state: StateT, command: Command, actor: Actor) -> Step[StateT]:
        step = self.run_rule(state, command, actor)
        if step.state.turn_count != state.turn_count:  # intel that passes the turn has counted it
            return step
        recorded, by_hand = turns.records_play(state, step.state), isinstance(command, c.SetTurn)
        count = advanced(count_of(state), state, step.state, recorded=recorded, by_hand=by_hand)
        return replace(step, state=step.state.but(turn_count=count))

    def view(self, state: StateT, viewer: SeatId | None) -> RecordView:
        return view(state, viewer)

    def rebox(self, state: StateT, box: BoxT) -> StateT:
        return dealing.rebox(state, box)

    def recap(self, states: Sequence[StateT]) -> Recap:
        return recap(states, self.view(states[-1], None).public)

    def reseat(self, state: StateT, order: Sequence[SeatId]) -> StateT:
        return state.but(players=tuple(sorted(state.players, key=lambda player: order.index(player.seat))))

    def gone_home(self, state: StateT) -> set[SeatId]:
        return {player.seat for player in state.players if player.status == "left"}

    def result(self, state: StateT) -> Result | None:
        if state.stage != "over":
            return None
        sides = {player.seat: state.term(player.identity) for player in state.players if player.identity}
        winners = tuple(win.seat for win in state.wins)
        won = tuple(map(state.term, victory.winning_sides(state)))
        names = {each.seat: card.name for each in state.players if (card := state.character_of(each))}
        return Result(winners=winners, sides=sides, winning_sides=won, characters=names)
