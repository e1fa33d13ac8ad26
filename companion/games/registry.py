"""The games on offer. The first is the one that a new table starts with."""

from companion.games.fengsheng import box as fengsheng_box
from companion.games.fengsheng import editing as fengsheng_editing
from companion.games.fengsheng import entries as fengsheng_entries
from companion.games.shenling import box as shenling_box
from companion.packs.pack import PACKS, Pack
from rules.fengsheng.game import Fengsheng
from rules.shenling.game import Shenling

__all__ = ["PACKS", "Pack"]

PACKS.update(
    (pack.rules.id, pack)
    for pack in [
        Pack(Fengsheng(), fengsheng_box.printed_box, fengsheng_entries.entries, fengsheng_editing.EDITOR),
        Pack(Shenling(), shenling_box.printed_box, lambda box: ()),
    ]
)
