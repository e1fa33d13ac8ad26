"""The games on offer. The first is the one that a new table starts with."""

from companion.games.diezhan.pack import PACK as DIEZHAN
from companion.games.fengsheng.pack import PACK as FENGSHENG
from companion.games.shenling import box as shenling_box
from companion.games.zailin.pack import PACK as ZAILIN
from companion.packs.pack import PACKS, Pack
from rules.shenling.game import Shenling

__all__ = ["PACKS"]

PACKS.update(
    (pack.rules.id, pack)
    for pack in [
        FENGSHENG,
        Pack(Shenling(), shenling_box.printed_box, lambda box: ()),
        ZAILIN,
        DIEZHAN,
    ]
)
