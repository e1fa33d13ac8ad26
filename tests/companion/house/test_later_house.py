"""House rules for 再临 and 谍战篇."""

import re
from pathlib import Path

import pytest

from companion.games.diezhan.pack import PACK
from companion.games.registry import PACKS
from companion.house.file import from_toml, summary, to_toml
from companion.text import Text
from rules.core.model import Actor, Refusal
from rules.intel import commands as c
from rules.intel.ask.scenes import blank_scene
from rules.intel.play import Play
from tests.rules.intel.by_hand.table import Diezhan
from tests.support.later_boxes import dealt, give, play

GUIDE = (Path(__file__).parents[3] / "docs/house-rules.md").read_text("utf-8")
FIRST, LATER = re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)


def read(text):
    return from_toml(text.encode())


def test_the_guides_file_changes_each_box_and_only_that_box():
    house = read(LATER)
    zailin, diezhan = house.box("zailin"), house.box("diezhan")
    mission = zailin.character("old_gun").mission
    assert (mission.condition, mission.red, mission.blue) == ("collect", 1, 2) and "2" in mission.text.zh
    assert zailin.character("holmes").mission.condition == "by_hand"
    assert diezhan.card("bribe").source == "table" and diezhan.own_cards[0].name.zh == "密报"
    assert len(diezhan.characters) == len(PACKS["diezhan"].printed_box().characters) - 1
    assert house.box("fengsheng") is PACKS["fengsheng"].printed_box()
    assert [each.game for each in house.rulings] == ["diezhan"]


def test_an_export_reads_back_the_same_and_is_summed_up_in_both_languages():
    house = read(LATER)
    assert read(to_toml(house)) == house
    notes = summary(house)
    assert list(notes) == ["zailin", "diezhan"]
    assert all(
        Text(language).note(each, {}) for language in ("zh", "en") for game in notes for each in notes[game]
    )


def test_a_file_for_the_first_box_is_exported_with_no_key_that_is_new_to_it():
    exported = to_toml(read(FIRST))
    assert not re.search(r"zailin|diezhan|cards|^(red|blue) =", exported, re.MULTILINE)


def test_a_rewritten_skill_is_played_by_hand_unless_its_effect_is_the_same():
    def effect(same):
        box = read(f'[[diezhan.skills]]\ncharacter="鬼脚"\nname="急送"\ntext="新的"\nsame_effect={same}').box(
            "diezhan"
        )
        return PACK.rules.edition.needs_target(
            blank_scene(PACK.rules.edition, box, "ABC"), Play(by="A", skill="express")
        )

    assert effect("true") and not effect("false")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[diezhan.missions]]\ncharacter="老鳖"\ntext="x"', "missions"),
        ('[[diezhan.cards]]\nname="识破"\ntext="x"', "识破"),
        ('[[diezhan.added_cards]]\nname="澄清"\ntext="x"', "澄清"),
        ('[[diezhan.added]]\nname="报童"', "gender"),
        ('[[zailin.added]]\nname="报童"\ngender="man"\nmission="x"', "gender"),
        ('[[zailin.missions]]\ncharacter="老枪"\ncondition="collect"', "at least"),
        ('[[zailin.missions]]\ncharacter="老枪"\ncondition="collect"\ncount=2', "red, blue"),
        ('[[zailin.missions]]\ncharacter="老枪"\ncondition="collect"\nred=-1', "20"),
        ('[[zailin.missions]]\ncharacter="老枪"\ncondition="spare"', "character"),
    ],
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(Refusal) as refused:
        read(text)
    assert cause in Text("en").note(refused.value.note, {}) and Text("zh").note(refused.value.note, {})


@pytest.mark.slow
def test_the_host_types_in_an_unknown_mission_and_the_app_then_checks_it(local, monkeypatch):
    host = local.host()
    host.tap("lobby.settings", "box", "box_zailin", "done", "menu", "house.title", "cards")
    host.tap("老枪", "mission", "condition", "collect", "save").see("2 红 1 蓝")
    dealt(local, monkeypatch, "zailin", "beauty holmes viper thief old_gun")
    give(local, "s5", "red", "red", "blue")
    state = local.table.history.state
    play(local, c.Confirm(pending=state.pending[0].id), by=Actor(seat="s5"))
    assert [(each.seat, each.reason) for each in local.table.history.state.declarations] == [
        ("s5", "mission")
    ]


@pytest.mark.slow
def test_a_strangers_mission_that_the_host_types_in_is_claimed_and_never_checked(local, monkeypatch):
    host = local.host()
    host.tap("lobby.settings", "box", "box_diezhan", "done", "menu", "house.title", "cards", "game_cards")
    host.tap("usurper").see("不再判定").type("集齐四张蓝色情报。").tap("save")
    first, *_, stranger = dealt(local, monkeypatch, "diezhan", "old_han aurora xiaojiu hihara han_mei")
    assert "篡夺者：集齐四张蓝色情报" in stranger.hold().text
    give(local, "s1", "red", "red", "red")
    first.tap("change-turn", "s5", "fs.pending.confirm", "fs.open_all").see("潜伏战线胜利")


def test_no_reworded_mission_is_checked_and_the_summary_says_so():
    house = read('[[diezhan.cards]]\nname="双面间谍"\ntext="集齐四张蓝色情报。"')
    table = Diezhan(E=":double_agent")
    table.state = table.state.but(box=house.box("diezhan"))
    assert table.give("E", "blue", "blue", "blue").winners is None and not table.shown
    assert table.claim("E", turn="A").winners == "E"
    assert "自己宣告" in Text("zh").note(summary(house)["diezhan"][0], {})
