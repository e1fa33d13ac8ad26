"""An edition of 风声 as the app meets it, with the rule for each command at each stage."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rules.core.game import Command, Result, Step
from rules.core.model import Actor, Refusal, SeatId
from rules.intel import commands as c
from rules.intel.box import Box
from rules.intel.edition import Edition, Rule
from rules.intel.notebook.writing import IntelNotebook
from rules.intel.recap import Recap, recap
from rules.intel.referee import moving, plays, skills, travel
from rules.intel.state import Options, State
from rules.intel.step import StepBuilder
from rules.intel.tracking import corrections, dealing, identities, recording, turns, victory
from rules.intel.view import View, view

ADOPTED = (c.Resolve, c.SetTurn, c.ResumeTurn, c.PutIntel, c.Send, c.Decline, c.SayAccept, c.Accept)


def _adopt(builder: StepBuilder, command: c.Adopt) -> None:
    builder.say("fs.adopted")
    for step in command.steps:
        if isinstance(step, c.Declare):
            plays.declare(builder, step.but(overrule=True), on_word=True)
        elif not isinstance(step, ADOPTED):
            raise Refusal("fs.cannot_adopt")
        elif builder.state.stack or not isinstance(step, c.Resolve):
            RULES["playing"][type(step)](builder, step)


_OVER: dict[type[Command], Rule] = {c.EndByHand: victory.end_by_hand}
_UNTIL_OPENED: dict[type[Command], Rule] = {
    **_OVER,
    c.Claim: victory.claim,
    c.JudgeClaim: victory.judge_claim,
    **corrections.UNTIL_OPENED,
    c.TurnCharacter: recording.turn_character,  # who shares a win can turn on a face that nobody entered
}
RULES: dict[str, dict[type[Command], Rule]] = {
    "choosing": {
        c.Choose: dealing.choose,
        c.MarkDifferent: dealing.mark_different,
        c.Deal: dealing.deal,
        c.KeepCharacter: dealing.keep_character,
        c.PassOn: dealing.pass_on,
    },
    "playing": {
        **_UNTIL_OPENED,
        c.PassOn: dealing.pass_on,
        c.EndTurn: turns.end_turn,
        c.ResumeTurn: turns.resume_turn,
        c.SetSeveralSends: turns.set_several_sends,
        c.SetTurn: turns.set_turn,
        c.SetPhase: turns.set_phase,
        c.RecordIntel: plays.record,
        **corrections.IN_PLAY,
        c.SetStatus: recording.set_status,
        c.CorrectCharacter: recording.correct_character,
        c.Choose: recording.choose_late,
        c.SkillFirst: recording.skill_first,
        c.Confirm: recording.confirm,
        c.Reject: recording.reject,
        c.AnswerOffer: recording.answer_offer,
        c.Reveal: identities.reveal,
        c.ShowTo: identities.show_to,
        c.UseSkill: skills.use_skill,
        moving.MoveIntel: moving.move_intel,
        c.SetGuide: travel.set_guide,
        c.Send: travel.send,
        c.PutIntel: travel.put_intel,
        c.Decline: travel.decline,
        c.SayAccept: travel.say_accept,
        c.Accept: travel.receive,
        c.Discard: travel.discard,
        c.Declare: plays.declare,
        c.Pass: plays.pass_priority,
        c.Resolve: plays.resolve,
        c.Place: plays.place,
        c.Adopt: _adopt,
    },
    "declared": {**_UNTIL_OPENED, c.OpenAll: victory.open_all},
    "over": _OVER,
}


def _burnt(before: State, after: State) -> tuple[str, ...]:
    """What a card or a skill has burnt, which someone may also enter by hand."""
    return tuple(
        c.Burn(seat=player.seat, intel=intel).echo()
        for player in before.players
        for intel in Counter(player.intel) - Counter(after.player(player.seat).intel)
    )


def run_rule(state: State, command: Command, actor: Actor) -> Step[State]:
    own = {"playing": state.edition.rules, "declared": state.edition.rules_once_declared}.get(state.stage, {})
    rule = own.get(type(command)) or RULES[state.stage].get(type(command))
    if rule is None:
        raise Refusal(f"fs.not_while_{state.stage}")
    if isinstance(command, c.Refereed) and command.moment not in (None, state.moment):
        raise Refusal("moved_on")
    builder = StepBuilder(state, actor)
    rule(builder, command)
    turns.move_on_if_due(builder, state)
    step = builder.step()
    may_burn = isinstance(command, c.Refereed | moving.MoveIntel)
    return replace(step, echoes=(*step.echoes, *_burnt(state, step.state))) if may_burn else step


class IntelGame:
    box_type = Box
    options_type = Options
    notebook = IntelNotebook()

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.id, self.seats, self.state_type = edition.id, edition.seats, edition.state_type

    def start(
        self, box: Box, options: Options, seats: Sequence[SeatId], first: SeatId, draws: Sequence[int]
    ) -> Step[State]:
        box = box.with_packs(options.expansions)
        players = dealing.seated(box, options, seats, draws, self.edition.offered)
        builder = StepBuilder(self.state_type(box=box, options=options, players=players, turn=first), Actor())
        dealing.start(builder, draws)
        return builder.step()

    def apply(self, state: State, command: Command, actor: Actor) -> Step[State]:
        return run_rule(state, command, actor)

    def view(self, state: State, viewer: SeatId | None) -> View:
        return view(state, viewer)

    def rebox(self, state: State, box: Box) -> State:
        return dealing.rebox(state, box.with_packs(state.options.expansions))

    def recap(self, states: Sequence[State]) -> Recap:
        return recap(states, view(states[-1], None).public)

    def reseat(self, state: State, order: Sequence[SeatId]) -> State:
        return state.but(players=tuple(sorted(state.players, key=lambda player: order.index(player.seat))))

    def gone_home(self, state: State) -> set[SeatId]:
        return {player.seat for player in state.players if player.status == "left"}

    def result(self, state: State) -> Result | None:
        if state.stage != "over":
            return None
        sides = {player.seat: state.term(player.identity) for player in state.players if player.identity}
        winners = tuple(win.seat for win in state.wins)
        won = tuple(map(state.term, victory.winning_sides(state)))
        names = {each.seat: card.name for each in state.players if (card := state.character_of(each))}
        return Result(winners=winners, sides=sides, winning_sides=won, characters=names)
