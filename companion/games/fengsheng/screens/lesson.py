"""The sheet and diagrams, as the table's options have the cards and the turn."""

from companion.games.intel.paper.lesson import Teacher
from companion.text import Text
from rules.fengsheng.model.box import Box, Card, Usage
from rules.fengsheng.model.state import Options
from rules.fengsheng.referee.usage import card_levels, merged
from rules.intel.box import Phase


class FengshengTeacher(Teacher):
    def usage(self, box: Box, options: Options, card: Card) -> Usage:
        return merged(card_levels(box, options, card.id))

    def prompt(self, t: Text, phase: Phase, options: Options) -> str:
        if phase.id == "send":
            return t(f"teach.fengsheng.sends_{options.sends}", prompt=phase.prompt)
        return t.of(phase.prompt)
