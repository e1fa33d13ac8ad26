"""A box with a referee: taps that come too late are refused, and a ruling from Ask can be applied."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, ClassVar

from rules.core.game import Command, Step
from rules.core.model import Actor, Refusal
from rules.intel.builder import StepBuilder
from rules.intel.commands import Burn, SetTurn
from rules.intel.game import BoxT, OptionsT, RecordGame, Rule
from rules.intel.referee import commands as c
from rules.intel.referee.model import RefereedState
from rules.intel.referee.timing import RefereedT

ADOPTED = (c.Resolve, SetTurn, c.PutIntel, c.Send, c.Decline, c.SayAccept, c.Accept)


def adopting(rules: Mapping[type[Command], Rule], declare_on_word: Rule) -> Callable[[Any, c.Adopt], None]:
    """Ask has judged the steps on the players' word, so `declare_on_word` checks and uncovers no secret."""

    def adopt(builder: StepBuilder[RefereedState], command: c.Adopt) -> None:
        builder.say("adopted")
        for step in command.steps:
            if isinstance(step, c.Declare):
                declare_on_word(builder, step.but(overrule=True))
            elif isinstance(step, c.Resolve) and not builder.state.stack:
                continue
            elif isinstance(step, ADOPTED) and type(step) in rules:
                rules[type(step)](builder, step)
            else:
                raise Refusal("fs.cannot_adopt")

    return adopt


class RefereedGame(RecordGame[BoxT, OptionsT, RefereedT]):
    burning: ClassVar[tuple[type[Command], ...]] = (c.Refereed,)  # the commands that may burn intel

    def run_rule(self, state: RefereedT, command: Command, actor: Actor) -> Step[RefereedT]:
        aimed_at = command.moment if isinstance(command, c.Refereed) else None
        if state.stage == "playing" and aimed_at not in (None, state.moment):
            raise Refusal("moved_on")
        step = super().run_rule(state, command, actor)
        return replace(step, echoes=_burnt(state, step.state)) if isinstance(command, self.burning) else step


def _burnt(before: RefereedState, after: RefereedState) -> tuple[str, ...]:
    """What a card or a skill has burnt, which someone may also enter by hand."""
    return tuple(
        Burn(seat=player.seat, intel=intel).echo()
        for player in before.players
        for intel in Counter(player.intel) - Counter(after.player(player.seat).intel)
    )
