import pytest

from companion.games.registry import PACKS
from companion.house.file import from_toml
from companion.house.model import House, HouseRuling
from companion.jobs import finished
from companion.lookup import content
from companion.lookup.library import Library, library_for
from rules.core.model import Words
from rules.intel.box import Character, Mission

BOX = PACKS["fengsheng"].printed_box()
MISSION = Mission(text=Words("集齐四张蓝色情报。", "Collect four blue intel."), condition="blue", count=4)


def library_with(characters):
    class Edited(House):
        def box(self, game):
            return BOX.but(characters=tuple(characters))

    return Library(content.entries_of("fengsheng", Edited()))


def with_new_mission(id):
    return library_with(
        each.but(mission=MISSION, source="table") if each.id == id else each for each in BOX.characters
    )


def house_with(title):
    return House(rulings=(HouseRuling(game="fengsheng", title=title, text="输的人请大家喝{奶茶}。"),))


def test_equal_houses_share_a_library():
    assert library_for(house_with("惩罚")) is library_for(house_with("惩罚"))
    assert library_for(house_with("惩罚")) is not library_for(House())


def test_a_house_ruling_is_found_and_leads_the_index():
    library = library_for(house_with("输了的惩罚"))
    ruling = library.search("惩罚")[0]
    assert (ruling.source, ruling.text.zh) == ("table", "输的人请大家喝{奶茶}。")
    assert library.search("奶茶") == [ruling]
    assert library.index("fengsheng")[0][1] == [ruling]
    assert library.entry("fengsheng", ruling.id) == ruling
    assert library.entry("shenling", ruling.id) is None


def test_a_house_ruling_comes_before_the_printed_answer():
    answers = library_for(house_with("被锁定了还能退回吗")).search("锁了能退回吗")
    assert (answers[0].source, answers[1].id) == ("table", "lock-return")


def test_an_edited_character_shows_only_the_tables_text():
    entry = with_new_mission("thief").search("怪盗九九的任务")[0]
    assert (entry.id, entry.source, entry.disputed) == ("thief", "table", False)
    assert MISSION.text.zh in entry.text.zh
    assert "十张" not in entry.text.zh


def test_rulings_that_rest_on_a_printed_character_go_with_it():
    assert library_for(House()).entry("fengsheng", "viper-steals")
    assert with_new_mission("viper").entry("fengsheng", "viper-steals") is None
    without = library_with(each for each in BOX.characters if each.id != "qibai")
    assert without.entry("fengsheng", "qibai-lock") is None
    assert "qibai" not in [entry.id for entry in without.links(without.entry("fengsheng", "golden-rule"))]


def test_an_added_character_is_found_like_a_printed_one():
    added = Character(
        id="new", name=Words("顾晓梦", "Gu Xiaomeng"), genders=(), mission=MISSION, source="table"
    )
    library = library_with([*BOX.characters, added])
    for query in "顾晓梦的任务", "顧曉夢", "guxiaomeng", "gxm", "顾笑梦", "顾晓":
        assert library.search(query)[0].id == "new", query


def test_links_run_both_ways():
    library = library_for(House())
    linked = [entry.id for entry in library.links(library.entry("diezhan", "face-down"))]
    assert linked[0] == "skills"
    assert "aurora" in linked


def test_an_imported_files_edits_reach_the_lookup():
    house = from_toml('[[fengsheng.missions]]\ncharacter = "怪盗九九"\ntext = "手牌达到十二张。"'.encode())
    entry = library_for(house).search("怪盗的任务")[0]
    assert entry.source == "table" and "手牌达到十二张。" in entry.text.zh


@pytest.mark.parametrize(
    ("title", "words"),
    [
        ("死人不许说话", ["死人", "不许", "说话", "能说话吗"]),
        ("迟到的人怎么办", ["迟到", "怎么办", "我迟到了"]),
        ("挨打要喊出来", ["挨打", "喊", "出来"]),
        ("可以随便问问题", ["可以", "随便", "问题"]),
        ("锁定以后请喝咖啡", ["锁定", "以后", "咖啡"]),
        ("No phones at the table", ["phone", "the table", "no", "are phones allowed"]),
    ],
)
def test_a_house_ruling_is_found_by_any_word_of_its_title(title, words):
    library = library_for(house_with(title))
    for word in words:
        assert title in [entry.title.zh for entry in library.search(word)[:3]], word
    assert library.search(title)[0].title.zh == title
    assert library.search("识破能识破技能吗")[0].id == "counter-skill"


def test_a_character_that_is_left_out_is_said_to_be():
    library = library_for(from_toml('[fengsheng]\nleft_out = ["老鬼"]'.encode()))
    for query in "老鬼", "老鬼的任务", "城府", "Old Ghost":
        entry = library.search(query)[0]
        assert entry.id == "old_ghost" and entry.text.zh.startswith("本桌不用这个角色"), query
    assert "本桌不用" not in library.search("老枪")[0].text.zh


def test_two_searches_can_take_turns_at_a_first_index_and_one_can_be_dropped():
    library = library_for(house_with("迟到的人发牌"))
    dropped, kept = library.finding("迟到"), library.finding("迟到")
    for _ in range(40):
        next(dropped), next(kept)
    dropped.close()
    assert finished(kept).entries[0].title.zh == "迟到的人发牌"
    with pytest.raises(StopIteration):
        next(library.finding("迟到"))  # once indexed, a search never pauses


def test_a_term_of_another_box_that_the_table_has_adopted_is_the_tables():
    assert library_for(house_with("调包怎么用")).search("调包")[0].source == "table"
