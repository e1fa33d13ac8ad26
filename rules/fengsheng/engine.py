"""The one way a game changes: `apply`."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules.core.game import Command, Step
from rules.core.model import Actor, Refusal
from rules.fengsheng import commands as c
from rules.fengsheng import dealing, recording, skills, stack, travel, turns, victory
from rules.fengsheng.draft import Draft
from rules.fengsheng.state import State

Rule = Callable[[Draft, Any], None]


def _adopt(draft: Draft, command: c.Adopt) -> None:
    """Ask has judged these steps on the players' word, so no secret is checked or uncovered here."""
    draft.say("adopted")
    for step in command.steps:
        if isinstance(step, c.Declare):
            stack.declare(draft, step.but(overrule=True), on_word=True)
        elif isinstance(step, c.Resolve) and not draft.state.stack:
            continue
        elif isinstance(step, c.Resolve | c.SetTurn | c.PutIntel | c.Send | c.Decline):
            PLAYING[type(step)](draft, step)
        else:
            raise Refusal("fs.cannot_adopt")


CHOOSING: dict[type[Command], Rule] = {
    c.Choose: dealing.choose,
    c.MarkDifferent: dealing.mark_different,
    c.Deal: dealing.deal,
}
OVER: dict[type[Command], Rule] = {c.EndByHand: victory.end_by_hand}
CLAIMS: dict[type[Command], Rule] = {**OVER, c.Claim: victory.claim, c.JudgeClaim: victory.judge_claim}
DECLARED: dict[type[Command], Rule] = {**CLAIMS, c.ShareWin: victory.share_win, c.OpenAll: victory.open_all}
PLAYING: dict[type[Command], Rule] = {
    **CLAIMS,
    c.EndTurn: turns.end_turn,
    c.SetTurn: turns.set_turn,
    c.SetPhase: turns.set_phase,
    c.SetGuide: turns.set_guide,
    c.Record: recording.record,
    c.Place: recording.place,
    c.Accept: recording.accept,
    c.Burn: recording.burn,
    c.Move: recording.move,
    c.Correct: recording.correct,
    c.SetStatus: recording.set_status,
    c.Recast: recording.recast,
    c.Choose: recording.choose_late,
    c.DoChore: recording.do_chore,
    c.Confirm: recording.confirm,
    c.Reject: recording.reject,
    c.AnswerOffer: recording.answer_offer,
    c.TurnCharacter: recording.uncover,
    c.Reveal: recording.uncover,
    c.UseSkill: skills.use_skill,
    c.DropChore: skills.drop_chore,
    c.Declare: stack.declare,
    c.Pass: stack.pass_priority,
    c.Resolve: stack.resolve,
    c.Send: travel.send,
    c.PutIntel: travel.put_intel,
    c.Decline: travel.decline,
    c.Adopt: _adopt,
}
RULES = {"choosing": CHOOSING, "playing": PLAYING, "declared": DECLARED, "over": OVER}


def apply(state: State, command: Command, actor: Actor) -> Step[State]:
    rule = RULES[state.stage].get(type(command))
    if rule is None:
        raise Refusal(f"fs.not_while_{state.stage}")
    if isinstance(command, c.Refereed) and command.moment not in (None, state.moment):
        raise Refusal("moved_on")
    draft = Draft(state, actor)
    rule(draft, command)
    burns = isinstance(command, c.Refereed | c.DoChore)
    return replace(draft.step(), echoes=_burnt(state, draft.state)) if burns else draft.step()


def _burnt(before: State, after: State) -> tuple[str, ...]:
    """What a card or a skill has burnt, which someone may also enter by hand."""
    return tuple(
        c.Burn(seat=player.seat, intel=intel).echo()
        for player in before.players
        for intel in Counter(player.intel) - Counter(after.player(player.seat).intel)
    )
