"""风声再临 as the app meets it."""

from collections import Counter
from dataclasses import replace

from rules.core.game import Command, Step
from rules.core.model import Actor, Refusal, SeatId
from rules.fengsheng import effects, victory
from rules.fengsheng.builder import FengshengBuilder
from rules.fengsheng.model import commands as c
from rules.fengsheng.model.box import Box
from rules.fengsheng.model.state import Options, State
from rules.fengsheng.referee import skills, stack, travel
from rules.fengsheng.referee.timing import set_guide
from rules.fengsheng.view import View, view
from rules.intel.builder import StepBuilder
from rules.intel.game import RECORD_RULES, RecordGame, Rule


def _adopt(builder: StepBuilder[State], command: c.Adopt) -> None:
    """Ask has judged these steps on the players' word, so no secret is checked or uncovered here."""
    builder.say("adopted")
    for step in command.steps:
        if isinstance(step, c.Declare):
            stack.declare(builder, step.but(overrule=True), on_word=True)
        elif isinstance(step, c.Resolve) and not builder.state.stack:
            continue
        elif isinstance(step, c.Resolve | c.SetTurn | c.PutIntel | c.Send | c.Decline | c.Accept):
            PLAYING[type(step)](builder, step)
        else:
            raise Refusal("fs.cannot_adopt")


PLAYING: dict[type[Command], Rule] = {
    **RECORD_RULES["playing"],
    c.Record: effects.record,
    c.Place: effects.place,
    c.Accept: effects.accept,
    c.DoChore: effects.do_chore,
    c.TurnCharacter: effects.uncover,
    c.Reveal: effects.uncover,
    c.SetGuide: set_guide,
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
DECLARED: dict[type[Command], Rule] = {**RECORD_RULES["declared"], c.ShareWin: victory.share_win}


class Fengsheng(RecordGame[Box, Options, State]):
    id = "fengsheng"
    box_type = Box
    options_type = Options
    state_type = State
    builder_type = FengshengBuilder
    rules = {**RECORD_RULES, "playing": PLAYING, "declared": DECLARED}

    def view(self, state: State, viewer: SeatId | None) -> View:
        return view(state, viewer)

    def run_rule(self, state: State, command: Command, actor: Actor) -> Step[State]:
        aimed_at = command.moment if isinstance(command, c.Refereed) else None
        if state.stage == "playing" and aimed_at not in (None, state.moment):
            raise Refusal("moved_on")
        step = super().run_rule(state, command, actor)
        burns = isinstance(command, c.Refereed | c.DoChore)
        return replace(step, echoes=_burnt(state, step.state)) if burns else step


def _burnt(before: State, after: State) -> tuple[str, ...]:
    """What a card or a skill has burnt, which someone may also enter by hand."""
    return tuple(
        c.Burn(seat=player.seat, intel=intel).echo()
        for player in before.players
        for intel in Counter(player.intel) - Counter(after.player(player.seat).intel)
    )
