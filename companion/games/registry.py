"""The games on offer. The first is the one that a new table starts with."""

from companion.games.diezhan import box as diezhan_box
from companion.games.diezhan import editing as diezhan_editing
from companion.games.diezhan import entries as diezhan_entries
from companion.games.fengsheng import box as fengsheng_box
from companion.games.fengsheng import editing as fengsheng_editing
from companion.games.fengsheng import entries as fengsheng_entries
from companion.games.shenling import box as shenling_box
from companion.games.zailin import box as zailin_box
from companion.games.zailin import editing as zailin_editing
from companion.games.zailin import entries as zailin_entries
from companion.packs.pack import PACKS, Pack
from rules.diezhan.game import Diezhan
from rules.fengsheng.game import Fengsheng
from rules.shenling.game import Shenling
from rules.zailin.game import Zailin

__all__ = ["PACKS", "Pack"]

PACKS.update(
    (pack.rules.id, pack)
    for pack in [
        Pack(Fengsheng(), fengsheng_box.printed_box, fengsheng_entries.entries, fengsheng_editing.EDITOR),
        Pack(Shenling(), shenling_box.printed_box, lambda box: ()),
        Pack(Zailin(), zailin_box.printed_box, zailin_entries.entries, zailin_editing.EDITOR, "fengsheng"),
        Pack(
            Diezhan(), diezhan_box.printed_box, diezhan_entries.entries, diezhan_editing.EDITOR, "fengsheng"
        ),
    ]
)
