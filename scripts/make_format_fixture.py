"""Write tests/data/format-N.sqlite3, which every later version must open.

Run it once, when a format is first released: `python -m scripts.make_format_fixture`.
"""

import asyncio
import sys
from contextlib import closing
from pathlib import Path

import companion.games.registry  # noqa: F401
from companion import seating
from companion.access import house_rules, repeats
from companion.access.drafts import Kept
from companion.access.table_access import TableAccess
from companion.games.fengsheng.pack import PACK
from companion.games.intel.house_rules.stored import MissionEdit, NewCharacter, NewSkill
from companion.house.file import from_toml
from companion.house.model import House
from companion.house.rulings import add_ruling
from companion.storage import packing
from companion.storage.database import FORMAT
from companion.storage.store import Store
from companion.tables import evening, notebooks
from companion.tables.club import merging
from companion.tables.hall import Hall
from companion.tables.recent_commands import AlreadyEntered
from companion.tables.table import Table
from companion.ui.forms.house import KeptRuling
from rules.core.model import Actor
from rules.intel import commands as intel
from rules.intel.notebook.model import Mark
from rules.intel.play import Play
from rules.intel.state import State
from rules.intel.tracking.corrections import AddForgotten, CorrectIntel
from rules.shenling import commands as sl

TARGET = Path(__file__).parents[1] / "tests" / "data" / f"format-{FORMAT}.sqlite3"
HOST = Actor(host=True, device="laptop")
A, B = Actor(seat="s1"), Actor(seat="s2")
IMPORTED = """
[[zailin.missions]]
character = "老枪"
condition = "collect"
red = 1
blue = 2

[[diezhan.skills]]
character = "鬼脚"
name = "急送"
text = "弃三张手牌，把待收情报移给任何人。"
same_effect = true

[[diezhan.cards]]
name = "利诱"
text = "把牌堆顶的牌置入另一名玩家的情报区。"

[[diezhan.added_cards]]
name = "密报"
text = "看牌堆顶的两张牌。"
"""


def seated(hall: Hall, opener: str | None, game: str, names: list[str]) -> Table:
    table = hall.open(opener, game)
    seating.enter_as_host(table, opener or "laptop")
    for number, name in enumerate(names, 1):
        seating.join(table, f"phone{number}", name)
    seating.pick_first(table, HOST, "s1")
    return table


def edited_house(house: House) -> House:
    house = add_ruling(house, "fengsheng", "迟到", "迟到的人先得一张黑色情报。")
    first, second = house.box("fengsheng").characters[:2]
    added = NewCharacter(
        name="掌柜",
        gender="man",
        skills=(NewSkill(name="算账", text="看一张手牌。"),),
        mission=MissionEdit(text="集齐四张红色情报", condition="red", count=4),
    )
    house = house.edit("fengsheng", PACK.editing.add_character, added)
    house = house.edit("fengsheng", PACK.editing.set_mission, first.id, "手里有五张牌")
    return house.edit("fengsheng", PACK.editing.leave_out, second.id)


def fengsheng(hall: Hall) -> None:
    """One game won; then one with characters, two cards on the stack, a pending entry and a step to redo."""
    table = seated(hall, None, "fengsheng", ["喆堃", "陳曉東", "小美😀", "Bo"])
    seating.add_phoneless(table, HOST, "小明")
    hall.set_house(table, HOST, edited_house(table.house), whole=True)
    seating.set_options(table, HOST, table.options().but(characters="none", sends="one"))
    table.start(HOST, None)

    def state() -> State:
        assert table.history
        return table.history.state

    side = {player.identity: player.seat for player in state().players}
    for seat, card in ((side["drifter"], "black"), (side["underground"], "red")):
        for _ in range(3):
            table.play(A, intel.RecordIntel(seat=seat, intel=card))
        table.play(HOST, intel.Confirm(pending=state().pending[0].id, killer="nobody"))
    table.play(HOST, intel.OpenAll())
    table.to_lobby(HOST, table.roster.round)

    seating.set_options(table, HOST, table.options().but(characters="own", split=(2, 2, 1)))
    table.start(HOST, None)
    characters = state().box.characters
    for seat, character in zip(table.roster.players, (*characters[:4], characters[-1]), strict=True):
        table.play(Actor(seat=seat), intel.Choose(seat=seat, character=character.id))
    table.play(HOST, intel.Deal())
    laptop = TableAccess(hall, table, "laptop")
    unsaved = KeptRuling(game="fengsheng", replaces=None, title="早退", text="还没写完")
    laptop.keep_draft("ruling fengsheng ", Kept(kind="ruling", data=unsaved.model_dump(mode="json")))
    laptop.lend("s5")
    seating.set_pin(table, laptop.actor, "s5", "2468")
    seating.watch(table, "watcher")
    seating.ask_for_seat(table, "new phone", "s4")
    for command in (
        intel.RecordIntel(seat="s3", intel="red_black"),
        intel.RecordIntel(seat="s3", intel="black"),
        intel.SetGuide(on=True),
        intel.Send(method="cipher", overrule=True),
        intel.Declare(plays=(Play(by="s4", card="intercept"),)),
        intel.Declare(plays=(Play(by="s2", card="counter"),)),
        intel.RecordIntel(seat="s3", intel="black"),
        intel.RecordIntel(seat="s2", intel="blue"),
    ):
        table.play(A, command)
    assert table.history and table.history.undo
    table.undo_or_redo(B, table.history.undo)


def shenling(hall: Hall) -> None:
    """In another club: one game won, and one under way. That club's first table has been closed."""
    table = seated(hall, "guest", "shenling", ["奥丁", "Zeus"])
    table.start(HOST, None)
    table.play(A, sl.ChangeEnergy(seat="s2", counter="god", by=-15))
    table.play(B, sl.ConfirmOut(seat="s2"))
    hall.close(table, HOST)
    table = seated(hall, "guest", "shenling", ["奥丁", "Zeus", "女娲"])
    seating.set_options(table, HOST, table.options().but(track_cost=True))
    table.start(HOST, None)
    for command in (
        sl.SetName(seat="s1", counter="god", text="雷神"),
        sl.Leave(seat="s3"),
        sl.AddCost(by=5),
        sl.Recruit(kind="warrior", price=3),
        sl.ChangeEnergy(seat="s2", counter="god", by=-4),
    ):
        table.play(HOST, command)


def other_box(hall: Hall, game: str, first_name: str) -> Table:
    """One game ended by hand; then one that is long enough to be partly packed, with a notebook."""
    table = seated(hall, None, game, [first_name, "陳曉東", "小美😀", "Bo", "小明"])
    hall.set_house(table, HOST, from_toml(IMPORTED.encode()), whole=True)
    seating.set_options(table, HOST, table.options().but(characters="own"))
    for finishes in (True, False):
        table.start(HOST, table.roster.round)
        assert table.history
        for seat, character in zip(table.roster.players, table.history.state.box.characters, strict=False):
            table.play(Actor(seat=seat), intel.Choose(seat=seat, character=character.id))
        table.play(HOST, intel.Deal())
        table.play(A, intel.RecordIntel(seat="s2", intel="red"), insist=True)
        notebooks.write(table, A, table.roster.round, Mark(seat="s2", identity="bureau"))
        if finishes:
            table.play(HOST, intel.EndByHand(winners=("s1", "s2")))
    for _ in range(packing.RUN):
        table.play(HOST, intel.EndTurn(overrule=True))
    return table


async def untidy(hall: Hall, table: Table) -> None:
    """A corrected result; and in play, mended intel, an open question, a held edit and a latecomer."""
    [past] = hall.store.past_games(table.roster.club)
    evening.correct(table, HOST, past.id, ("s1", "s3"), left_out=False)
    assert table.history
    first = table.history.state.deliveries[0]
    table.play(B, CorrectIntel(was=first, now=first.but(intel="blue")))
    table.play(B, AddForgotten(seat="s4", intel="black", turn=2, sender="s2"))
    table.play(A, intel.RecordIntel(seat="s3", intel="red"))
    try:
        table.play(B, intel.RecordIntel(seat="s3", intel="red"))
    except AlreadyEntered as entered:
        repeats.ask(table, B, entered)
    laptop = TableAccess(hall, table, "laptop")
    reworded = from_toml(IMPORTED.replace("blue = 2", "blue = 3").encode())
    house_rules.change(laptop, "laptop", lambda _: reworded)
    seating.add_phoneless(table, HOST, "迟到的")


def write(path: Path) -> None:
    with closing(Store(path)) as store:
        hall = Hall(store)
        asyncio.run(untidy(hall, other_box(hall, "zailin", "阿喆")))
        table = other_box(hall, "diezhan", "Zhekun")
        fengsheng(hall)
        shenling(hall)
        for name, kept in (("Zhekun", "阿喆"), ("阿喆", "喆堃")):
            merging.merge(hall.standings, table, HOST, name, kept)
        store.db.execute("VACUUM")


def main() -> None:
    if TARGET.exists():
        sys.exit(f"{TARGET} exists, and a format's fixture is never made again.")
    write(TARGET)


if __name__ == "__main__":
    main()
