"""The rules that such a box has during play, before its own."""

from collections.abc import Callable
from typing import Any

from rules.core.game import Command
from rules.intel.by_hand import entries, identities
from rules.intel.by_hand.model import ShowTo, SkillFirst
from rules.intel.commands import Confirm, Reveal
from rules.intel.game import RECORD_RULES

BoxRule = Callable[[Any, Any], None]  # takes the box's own builder

BY_HAND_PLAYING: dict[type[Command], BoxRule] = {
    **RECORD_RULES["playing"],
    Confirm: entries.confirm,
    SkillFirst: entries.skill_first,
    ShowTo: identities.show_to,
    Reveal: identities.reveal,
}
