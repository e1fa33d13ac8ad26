"""This box's rules, as Ask, Guide and the judge meet them."""

import functools
from collections.abc import Sequence

from rules.core.model import Note, SeatId
from rules.fengsheng.ask.receipt import receipt_of
from rules.fengsheng.game import Fengsheng
from rules.fengsheng.model.box import METHODS, Box, Usage
from rules.fengsheng.model.state import State
from rules.fengsheng.referee import resolution, stack, usage
from rules.intel.ask import question
from rules.intel.ask.judging import judge
from rules.intel.ask.receipt import Receipt
from rules.intel.ask.referee import OtherPlay, Referee
from rules.intel.box import Intel
from rules.intel.referee.model import Cue, Play, Resolved


def _usage(state: State, play: Play) -> Usage:
    return usage.merged(usage.levels(state, play))


class FengshengReferee(Referee[State]):
    game = Fengsheng()
    methods = METHODS
    seen = (*Referee.seen, "lured")

    def priority(self, state: State) -> list[SeatId]:
        return stack.priority(state)

    def priority_note(self, state: State) -> Note | None:
        return stack.priority_note(state)

    def is_timely(self, state: State, play: Play) -> bool:
        return usage.is_timely(state, play)

    def needs_target(self, state: State, play: Play) -> bool:
        return usage.needs_target(state, play)

    def usual_player(self, state: State, play: Play) -> SeatId | None:
        return usage.usual_player(state, play)

    def other_plays(self, state: State, by: SeatId) -> list[OtherPlay]:
        older = (index for index, aimed in enumerate(state.stack[:-1]) if not aimed.skill)
        found = [OtherPlay(Play(by=by, card="counter", aim=index)) for index in older]
        found += super().other_plays(state, by)
        known = state.character_of(state.player(by))
        for skill in (
            skill for each in ([known] if known else state.box.characters) for skill in each.skills
        ):
            if skill.kind == "declared":
                found.append(OtherPlay(Play(by=by, skill=skill.id), skill))
            for real in skill.stand_ins if known and skill.changes else ():
                found.append(OtherPlay(Play(by=by, card=skill.changes, stand_in=real), skill))
        return found

    def resolution_order(self, stack: Sequence[Play]) -> list[int]:
        return resolution.resolution_order(stack)

    def beaten(self, box: Box, resolved: Sequence[Resolved]) -> set[int]:
        return resolution.beaten(box, resolved)

    def set_off(self, before: State, after: State) -> list[Cue]:
        triggers = ((cue, after.box.skill(cue.skill).trigger) for cue in super().set_off(before, after))
        return [cue for cue, trigger in triggers if trigger and trigger.on in ("card", "countered")]

    def receipt_of(self, state: State, intel: Intel) -> Receipt | None:
        return receipt_of(functools.partial(judge, self), state, intel)

    def needs_intel(self, state: State, play: Play) -> bool:
        return _usage(state, play).moment in ("travelling", "holding")

    def precedes_intel(self, state: State, play: Play) -> bool:
        return _usage(state, play).moment == "play_phase"

    def takes_intel(self, state: State, play: Play) -> bool:
        return usage.effect_of(state.box, play) == "intercept"

    def target_needs(self, state: State, play: Play) -> str | None:
        wanted = _usage(state, play).target_has
        return None if wanted == "anything" else wanted

    def answers_newest(self, state: State, play: Play) -> bool:
        return usage.effect_of(state.box, play) == "counter"


REFEREE = FengshengReferee()


class Question(question.Question):
    referee = REFEREE

    scene: State
