"""Scripts for `table_time` in which a skill or a card moves intel."""

from companion import seating
from rules.intel import commands as c
from tests.support.paced import Paced
from tests.support.scenes import HOST

FIRST_BOX = ("holmes", "flash", "old_gun", "decoder", "steel_agent", "viper")
DIEZHAN = ("wang_kui", "han_mei", "li_xing", "pei_ling", "old_han", "shao_xiu")


def graft(table: Paced) -> None:
    """韩梅 is face down, and does it all on her own phone."""
    table.local.run(seating.pick_game, table.table, HOST, "diezhan")
    table.dealt(*DIEZHAN).given(
        *(c.RecordIntel(seat=seat, intel="red", how="placed") for seat in ("s3", "s4"))
    )
    table.tap(table.phones["s2"], "seat-s2", "used", "use-graft", "from-s3 > red", "to > s5")
    state = table.state
    assert [state.player(seat).intel for seat in ("s3", "s4", "s5")] == [(), ("red",), ("red",)]
    assert state.player("s2").face_up and (state.deliveries[-1].sender, state.turn) == ("s3", "s1")


def scatter(table: Paced) -> None:
    colours = ("red", "red", "black", "blue", "black", "blue")
    table.dealt(*FIRST_BOX).tap(table.phones["s1"], "seat-s1", "used", "use-scatter", *colours)
    state = table.state
    assert [each.intel for each in state.players] == [(each,) for each in colours]
    assert {each.sender for each in state.deliveries} == {"s1"} and state.turn == "s1"
