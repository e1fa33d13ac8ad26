from fractions import Fraction

import pytest

from companion import seating
from companion.games.intel.screens.notebook.reading import percent
from rules.intel.commands import EndByHand
from tests.support.parlour import HOST, start
from tests.support.wire import WORDS, walk

# Undealt, the cards lie as 潜伏战线 twice, 军情处 twice, 打酱油的.
IN_ORDER = tuple(range(128))


@pytest.fixture
def dealt(local, monkeypatch):
    """Gives four phones. `s5` has none."""
    monkeypatch.setattr("companion.tables.table.fresh_draws", lambda: IN_ORDER)

    def deal(**options):
        phones, table = local.seat(4), local.table
        local.run(seating.add_phoneless, table, HOST, "小明")
        local.run(seating.set_options, table, HOST, table.options().but(**options))
        local.run(start, table)
        return phones

    return deal


def test_a_seat_is_marked_probed_and_written_about_and_nobody_else_gets_a_frame(local, dealt):
    me, *others = dealt()
    others = [*others[1:], others[0].tap("skills", "notebook"), local.host()]
    counts = [len(each.sync().frames) for each in others]
    me.tap("skills", "notebook").see("是军情处、50%")
    assert me.signals[-1] == {"secret_shown": "page"}
    me.tap_once("mark-s5-drifter").see("小明 是打酱油的、25%，已选")
    me.tap("about-s5", "probe", "obeyed").see("请先选").tap("discard", "underground", "obeyed")
    me.see("小明 是潜伏战线", "弃了一张", "潜伏战线 1、军情处 0").tap("words").type("{话}多").tap(
        "确定", "unmark"
    )
    me.see("{话}多").tap("back", "about-s2", "probe", "underground", "obeyed", "back").see("有矛盾")
    assert "%" not in me.text and "已选" not in me.text
    me.tap("notebook-more").see("不可能都是真的").tap("aside-1").see("老鬼可以说谎").tap("back")
    me.see("小明 是军情处、67%").tap("about-s2", "drop-2", "删除").see("还没有记什么")
    me.signal("cover", True)
    assert me.sync().signals[-1] == {"secret_shown": None} and me.find("skills")
    assert [len(each.sync().frames) for each in others] == counts


def test_the_page_differs_between_identities_only_in_its_words(dealt):
    def look(phone):
        controls = walk(phone.tap("skills", "notebook").page)
        drawn = [(each["_c"], each.get("color"), each.get("bgcolor"), each.get("style")) for each in controls]
        return drawn, [each.get(WORDS[0]) for each in walk(phone.page) if "%" in str(each.get(WORDS[0]))]

    underground, _, bureau, _ = map(look, dealt())
    assert underground[0] == bureau[0] and underground[1] != bureau[1]


def test_a_table_without_odds_or_notebooks_is_shown_none(local, dealt):
    me = dealt(notebook="notes")[0].tap("skills", "notebook", "mark-s2-bureau").see("已选")
    assert "%" not in me.text and "精确" not in me.tap("about-s2").text
    table = local.table
    local.run(table.to_lobby, HOST, table.roster.round)
    local.run(seating.set_options, table, HOST, table.options().but(notebook="off"))
    local.run(start, table)
    assert not me.tap("skills").find("notebook")
    local.run(table.play, HOST, EndByHand(winners=()))
    assert "谁猜得最准" not in me.tap("back", "recap").text


def test_the_recap_ranks_those_who_agree_with_or_without_a_phone(local, dealt):
    me, shy, reader, _ = dealt()
    me.tap("skills", "notebook", "mark-s2-underground", "mark-s3-drifter", "cover")
    shy.tap("skills", "notebook", "mark-s1-underground", "mark-s3-bureau", "mark-s4-bureau", "cover")
    me.tap("seat-s5", "lend-s5", "notebook")
    assert "已选" not in me.text
    me.tap("mark-s3-bureau", "mark-s4-bureau", "cover", "还回去")
    local.run(local.table.play, HOST, EndByHand(winners=()))
    assert not reader.tap("recap").see("还没有人亮出").find("show-marks")
    me.tap("recap", "show-marks")
    reader.see(f"{me.name}、最准、对 1 错 1")
    me.tap("lend-s5", "show-marks", "还回去")
    reader.see("小明、最准、对 2 错 0", f"{me.name}、对 1 错 1")
    assert "对 3" not in reader.text
    me.tap("recap", "show-marks")
    assert "对 1 错 1" not in reader.text


def test_someone_who_leaves_early_can_still_be_the_best_guesser(local, dealt):
    me, reader, *_ = dealt()
    me.tap("skills", "notebook", "mark-s2-underground", "notebook-more", "show-later")
    local.run(seating.move_seat, local.table, HOST, "s1", "another phone", "替补")
    local.run(local.table.play, HOST, EndByHand(winners=()))
    reader.tap("recap").see(f"{me.name}、最准、对 1 错 0")


def test_only_a_certainty_reads_as_none_or_all():
    chances = (0, Fraction(1, 560), Fraction(1, 8), Fraction(559, 560), 1)
    assert [percent(Fraction(each)) for each in chances] == ["0%", "<1%", "13%", ">99%", "100%"]
