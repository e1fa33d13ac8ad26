"""What a card says and what the app checks agree, in every script."""

import pytest

from companion.games.intel.house_rules import mission_words
from companion.games.intel.house_rules.edited import condition_text, disagrees
from companion.games.intel.house_rules.stored import Edits, MissionEdit, NewCharacter, SkillEdit
from companion.games.intel.pack import pack_of
from companion.house.file import from_toml, summary, to_toml
from companion.house.model import House
from companion.text import LANGUAGES, Text, traditional
from tests.support.house_example import refusal

BOXES = ("fengsheng", "zailin", "diezhan")
COLLECT = {"condition": "collect", "red": 2, "blue": 1}


def judged(condition, count=3):
    return {"condition": condition, "count": count}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", BOXES)
def test_printed_words_are_no_edit(game, language):
    t, editing, edits = Text(language), pack_of(game).editing, Edits()
    for character in editing.editable.printed().characters:
        for skill in character.skills:
            edits = editing.set_skill(edits, skill.id, t.of(skill.text))
        if character.mission:
            edits = editing.set_mission(edits, character.id, t.of(character.mission.text))
    for card in editing.editable.cards():
        edits = editing.reword_card(edits, card, t.of(card.text))
    assert edits == Edits()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", BOXES[:2])
def test_printed_missions_and_the_apps_sentences_agree_with_their_conditions(game, language):
    t, design = Text(language), pack_of(game).editing.editable
    for mission in (each.mission for each in design.printed().characters):
        assert not disagrees(design.as_edit(mission).but(text=t.of(mission.text))), mission
    for mission in (MissionEdit(condition=each, count=4, red=2) for each in design.conditions):
        assert not disagrees(mission.but(text=condition_text(t, mission))), mission


@pytest.mark.parametrize(
    ("mission", "agreeing", "disagreeing"),
    [
        (
            judged("red"),
            "三张红的|紅色情報３張|Three reds|集齐红色|三张红，蓝色不算|红色×3|先到先得|3红，或 13 点",
            "两张红的|三張藍色|3 or more blue|集齐黑色|三张真情报|十三张|三个蓝情报|Collect four.",
        ),
        (
            judged("true", 2),
            "两张真情报（红色或蓝色）|两张红色或蓝色情报|two true intel",
            "两张红的或两张蓝的|三张真情报|集齐红色情报",
        ),
        (judged("intel", 6), "六张情报，红蓝黑都算|Any six cards", "六张红色情报|五张情报"),
        (
            COLLECT,
            "两红一蓝|一張藍色和兩張紅色|红色两张蓝色一张|集齐红蓝情报|2 red and 1 blue|三张情报：两红一蓝",
            "一红两蓝|两张红色情报|One red, two blue|红1蓝2",
        ),
        (judged("die_informed", 2), "三张黑色死亡时有两张真情报", "死亡时有三张真情报"),
        (judged("kill_informed"), "杀死一名有三张情报的人", "杀死两名有三张情报的人|杀死有两张真情报的人"),
        (judged("kill_uninformed"), "杀死一张真情报都没有的人|杀死只有黑色情报的人", "杀死有两张真情报的人"),
        (judged("informed_deaths"), "两名有真情报的玩家死亡", "三名有真情报的玩家死亡"),
        (judged("die_later"), "第 2 个或更晚死亡|Die second, with no one to blame", "集齐三张红色情报"),
    ],
)
def test_own_words_are_compared_by_count_and_colour(mission, agreeing, disagreeing):
    texts = [*agreeing.split("|"), *disagreeing.split("|")]
    assert [text for text in texts if disagrees(MissionEdit(text=text, **mission))] == disagreeing.split("|")


@pytest.mark.parametrize(
    ("text", "recounted"),
    [
        ("拿到三张红的", "拿到2张红的"),
        ("拿到３张，或 13 点", "拿到2张，或 13 点"),
        ("杀死三名有三张情报的人", "杀死三名有2张情报的人"),
        ("Three reds for someone", "2 reds for someone"),
        ("集齐红色情报", "集齐红色情报"),
        ("三张红的或三张蓝的", "三张红的或三张蓝的"),
        ("十三张", "十三张"),
    ],
)
def test_own_words_follow_the_count(text, recounted):
    assert mission_words.recounted(text, 3, 2) == recounted


def test_words_that_disagree_are_not_saved():
    editing = pack_of("fengsheng").editing
    assert "Collect 2 or more blue intel." in refusal(
        editing.set_mission, Edits(), "old_gun", "三张蓝的", "blue", 2
    )
    new = NewCharacter(name="报童", mission=MissionEdit(text="一红两蓝", **COLLECT))
    assert "Collect 2 red and 1 blue intel." in refusal(pack_of("zailin").editing.add_character, Edits(), new)


def test_a_file_whose_words_disagree_opens_whole_and_its_card_shows_what_is_checked():
    house = from_toml('[[fengsheng.missions]]\ncharacter="老枪"\ntext="三张红的"\ncondition="blue"'.encode())
    mission = house.box("fengsheng").character("old_gun").mission
    assert (mission.condition, mission.text.zh) == ("blue", "集齐 3 张或更多蓝色情报。")
    assert "三张红的" in Text("zh").note(summary(house)["fengsheng"][1], {})
    assert "三张红的" in to_toml(house) and from_toml(to_toml(house).encode()) == house


def test_printed_words_that_were_stored_in_traditional_are_read_as_printed():
    printed = House().box("fengsheng").character("old_gun")
    skill = printed.skills[0]
    edits = Edits(
        missions={"old_gun": MissionEdit(text=traditional(printed.mission.text.zh), condition="blue")},
        skills={skill.id: SkillEdit(text=traditional(skill.text.zh))},
    )
    house = House().with_edits("fengsheng", edits)
    character = house.box("fengsheng").character("old_gun")
    assert character.skills == printed.skills and character.mission.text.en == "Collect 3 or more blue intel."
    assert [each.code for each in summary(house)["fengsheng"]] == ["edits.mission_counted"]


def test_a_file_may_name_things_in_traditional():
    file = """
        ["风声再临"]
        left_out = ["译电员", "贝雷帽"]
        [["风声再临".missions]]
        character = "老枪"
        condition = "集齐蓝色情报"
        [[rulings]]
        game = "风声再临"
        title = "a"
        text = "b"
    """
    assert "老槍" in traditional(file)
    assert from_toml(traditional(file).encode()) == from_toml(file.encode()) != House()


@pytest.mark.parametrize("game", BOXES)
def test_every_character_is_found_by_its_traditional_name(game):
    characters = House().box(game).characters
    names = ", ".join(f'"{traditional(each.name.zh)}"' for each in characters)
    left_out = from_toml(f"[{game}]\nleft_out = [{names}]".encode()).edits(game).left_out
    assert set(left_out) == {each.id for each in characters}


def test_a_printed_name_in_traditional_is_taken_except_in_a_file_that_has_it():
    new = NewCharacter(name="老槍", gender="man", mission=MissionEdit(condition="red"))
    assert "A printed character" in refusal(pack_of("fengsheng").editing.add_character, Edits(), new)
    house = House().with_edits("fengsheng", Edits(added=(new,)))
    assert from_toml(to_toml(house).encode()) == house
