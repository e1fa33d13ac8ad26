"""The sheet and diagrams, with the table's expansions."""

from typing import ClassVar

from companion.games.intel.paper.lesson import Teacher
from rules.diezhan.model.box import Box
from rules.diezhan.model.state import Options
from rules.intel.box import BaseCard


class DiezhanTeacher(Teacher):
    routes: ClassVar = {"right": ("right", False), "left": ("left", False), "up": ("across", False)}

    def cards(self, box: Box, options: Options) -> tuple[BaseCard, ...]:
        return (*box.with_packs(options.expansions).cards, *box.own_cards)
