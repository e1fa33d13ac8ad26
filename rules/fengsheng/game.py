"""风声再临 as the app meets it."""

import functools

from rules.core.game import Command
from rules.core.model import SeatId
from rules.fengsheng import effects, victory
from rules.fengsheng.builder import FengshengBuilder
from rules.fengsheng.model import commands as c
from rules.fengsheng.model.box import Box
from rules.fengsheng.model.state import Options, State
from rules.fengsheng.referee import skills, stack, travel
from rules.fengsheng.view import View, view
from rules.intel.game import RECORD_RULES, Rule
from rules.intel.referee.game import RefereedGame, adopting
from rules.intel.referee.steps import place
from rules.intel.referee.timing import set_guide_and_sends

PLAYING: dict[type[Command], Rule] = {
    **RECORD_RULES["playing"],
    c.Record: effects.record,
    c.Place: place,
    c.Accept: effects.accept,
    c.DoChore: effects.do_chore,
    c.TurnCharacter: effects.uncover,
    c.Reveal: effects.uncover,
    c.SetGuide: set_guide_and_sends,
    c.UseSkill: skills.use_skill,
    c.DropChore: skills.drop_chore,
    c.Declare: stack.declare,
    c.Pass: stack.pass_priority,
    c.Resolve: stack.resolve,
    c.Send: travel.send,
    c.PutIntel: travel.put_intel,
    c.Decline: travel.decline,
}
PLAYING[c.Adopt] = adopting(PLAYING, functools.partial(stack.declare, on_word=True))
DECLARED: dict[type[Command], Rule] = {**RECORD_RULES["declared"], c.ShareWin: victory.share_win}


class Fengsheng(RefereedGame[Box, Options, State]):
    id = "fengsheng"
    box_type = Box
    options_type = Options
    state_type = State
    builder_type = FengshengBuilder
    rules = {**RECORD_RULES, "playing": PLAYING, "declared": DECLARED}
    burning = (c.Refereed, c.DoChore)

    def view(self, state: State, viewer: SeatId | None) -> View:
        return view(state, viewer)
