import contextlib
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.fengsheng.pack import PACK
from companion.games.intel.house_rules.edited import GENDERS
from companion.games.intel.house_rules.edits import MAX_ADDED, MAX_NAME, MAX_SKILLS, MAX_TEXT
from companion.games.intel.house_rules.stored import MissionEdit, NewCharacter, NewSkill
from companion.house import rulings
from companion.house.file import MAX_BYTES, from_toml, to_toml
from companion.house.model import House
from companion.text import Text
from rules.core.model import Refusal
from rules.fengsheng.edition import Fengsheng
from rules.intel.box import Box
from tests.support.house_example import EXAMPLE, MANUAL, refusal

PIECES = [
    *"\"'\\#=[]{}.\n\t 　ＡaZ＂＇＃。红é😀\u200d\u2028",
    '"""',
    "'''",
    "\r\n",
    "\\n",
    "{text}",
    "True",
    "[[rulings]]",
]


def read(text):
    return from_toml(text.encode())


def changed(old, new):
    assert old in EXAMPLE
    return EXAMPLE.replace(old, new, 1)


def test_the_manuals_example_means_what_it_says():
    house = read(EXAMPLE)
    box = house.box("fengsheng")
    newsboy = box.characters[-1]
    assert (newsboy.name.en, newsboy.genders, newsboy.face_down) == ("报童", ("man",), True)
    assert (newsboy.skills[0].name.zh, box.character("thief").mission.text.en) == ("号外", "手牌达到十张。")
    assert house.rulings[0].text == "伤害先扣神殿的能量。\n扣完了再扣神灵的。"


def test_the_manual_lists_every_condition_by_its_labels():
    assert all(
        f"| `{id}` | {zh} | {en} |" in MANUAL for id, zh, en in PACK.editing.condition_names().values()
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("format = 1", "\ufeffformat = 1"),
        ("format = 1", ""),
        ("format = 1", "```toml\nformat = 1\n```"),
        ("format = 1", "\u3000Ｆormat\u00a0＝ １  # it's 一"),
        ("[[fengsheng.added.skills]]", "  [[ FengSheng . Added.SKILLS ]]  "),
        ("[[rulings]]", "[rulings]"),
        ('["小白", "Viper"]', '[" 小白 "，"VIPER", "蝮蛇",]'),
        ('"老枪"', "'old gun'"),
        ('"老枪"', '"old_gun"'),
        ('"老枪"', "＂老枪＂ ＃ ＂＂＂"),
        ('"老枪"', '＂老枪"'),
        ('"老枪"', "＇老枪＇"),
        ("[[fengsheng.missions]]", "[[fengsheng。missions]]"),
        ("[[fengsheng.added.skills]]", "【【fengsheng。added。skills】】"),
        ('"小白", ', '"小白"、'),
        ('"怪盗九九"', '"九九"'),
        ('"狙击"', '"Snipe"'),
        ('"blue"', '" Blue "'),
        ('"blue"', '"集齐蓝色情报"'),
        ('"man"', '"男"'),
        ('"shenling"', '"神灵战歌"'),
        ("count = 2", '"Count" = "2"'),
        ("face_down = true", "Face-Down = True"),
        ("face_down = true", 'facedown = "是"'),
        ('十张。"', '十张。 "\ncondition = "claimed by hand"'),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "  \r\n"])
def test_a_hand_typed_file_reads_like_a_clean_one(old, new, line_end):
    assert read(changed(old, new).replace("\n", line_end)) == read(EXAMPLE)


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ('"老枪"', "老枪", "line 7: The value after = is unreadable"),
        ('"老枪"', "“老枪”", "line 7: The value after = is unreadable"),
        ('"老枪"', '"老枪', "line 7: A quote is left open"),
        ('"老枪"', "'老枪", "line 7: A quote is left open"),
        ('神灵的。"""', "神灵的。", "line 34: A quote is left open"),
        ('"老枪"', '"老"枪"', "line 7: Something extra ends this line"),
        ('"老枪"', '"C:\\老枪"', "line 7: Inside text, write \\ as \\\\"),
        ('"老枪"', '"\x1b老枪"', "line 7: This line has a character that can't be shown"),
        ('"小白",', '"小白"', "line 4: A bracket is left open, or a comma is missing"),
        ("count = 2", "count = 2\nCount = 3", "line 10: This key or heading has appeared before"),
        ('"老枪"', "＂老枪", "line 7: A quote is left open"),
        ("[[fengsheng.missions]]", "[[fengsheng missions]]", "line 6: This heading is mistyped"),
        ("[[fengsheng.missions]]", "[fengsheng/missions]", "line 6: This heading is mistyped"),
        ("[[fengsheng.missions]]", "[[fengsheng.missions]", "line 6: This heading is mistyped"),
        ("[[fengsheng.missions]]", "[fengsheng]", "line 6: This key or heading has appeared before"),
        ('"Viper"]', '"Viper"', "line 6: A bracket is left open"),
        (
            '"Viper"',
            "Viper",
            "line 4: A bracket is left open, or a comma is missing, or an item has no quotes",
        ),
        ('"老枪"', '"C:\\"', "line 7: A quote is left open"),
        ('"老枪"', '"\\u老枪"', "line 7: Inside text, write"),
        ('神灵的。"""', '神灵的。"', "line 34: A quote is left open"),
        ('text = """', 'text = ""\ntext = """', "line 37: This key or heading has appeared before"),
        ("count = 2", "count =", "line 9: The value after = is unreadable"),
        ("count = 2", "count: 2", 'line 9: A line should be key = "value"'),
        ("count = 2", "a." * 5000 + "a = 2", 'line 9: A line should be key = "value"'),
        ("count = 2", "count = " + "[" * 5000, "Its brackets are too deep"),
        ("count = 2", "count = " + "9" * 5000, "Its brackets are too deep or a number too long"),
        ("format = 1", "format = 2\nlater = 1", "format: The file has format 2, and this app reads up to 1"),
        ("format = 1", "format = 0", "format: This should be 1"),
        ("[[rulings]]", "[[ruling]]", "Unknown key “ruling”. Did you mean “rulings”?"),
        (
            "count = 2",
            "cuont = 2",
            "fengsheng › missions no. 1 (老枪): Unknown key “cuont”. Did you mean “count”?",
        ),
        ("count = 2", "x = 2", "Unknown key “x”. Choose from: character, text, condition, count"),
        ("face_down = true", "face_down = true\nface-down = false", "(报童): “face-down” is there twice"),
        ("count = 2", "count = 2.5", "(老枪) › count: This needs a whole number"),
        ("count = 2", "count = true", "(老枪) › count: This needs a whole number"),
        ("count = 2", "count = 21", "(老枪): The count must be between 1 and 20"),
        ('"blue"', '"die_later"', "(老枪) › count: The condition “Die but not first” takes no count"),
        ('"Viper"', '"老抢"', "fengsheng › left_out: Unknown character “老抢”. Did you mean"),
        ('"怪盗九九"', '"Old Gun"', "missions no. 2 (Old Gun): “Old Gun” is there twice"),
        ('"狙击"', '"合谋"', "skills no. 1 (闪灵) › name: Unknown skill “合谋”. Choose from: 狙击"),
        ('"手牌达到十张。"', '" "', "missions no. 2 (怪盗九九): Give at least one of text"),
        ('gender = "man"', "", "added no. 1 (报童) › gender: This key is missing"),
        ('"号外"', '""', "added no. 1 (报童) › skills no. 1: The skill's name can't be empty"),
        ('"神殿先挨打"', "[1]", "rulings no. 1 › title: This needs text in double quotes"),
        (
            '"神殿先挨打"',
            '"\\u001b[2J"',
            "rulings no. 1 (?[2J): The title has a character that can't be shown",
        ),
        (EXAMPLE, "fengsheng = 1", "fengsheng: This must be a section"),
        (EXAMPLE, 'rulings = ["a"]', "rulings: Each of these must be a section"),
        (EXAMPLE, "# nothing\n", "The file has nothing in it"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_file_names_the_place_and_the_cause(old, new, why):
    assert why in refusal(read, changed(old, new))


@pytest.mark.parametrize("quote", ["＂", "＇", "＂＂＂", "＇＇＇", '""＂'])
def test_text_between_full_width_quotes_is_kept_as_typed(quote):
    text = "手牌达到十张，ＯＫ！Viper：赢。#1【注】"
    house = read(changed('"手牌达到十张。"', f"{quote}{text}{quote}"))
    assert house.box("fengsheng").character("thief").mission.text.zh == text


@pytest.mark.parametrize(("encoding", "line"), [("gbk", 4), ("utf-16", 1)])
def test_another_encoding_is_named_as_the_cause(encoding, line):
    assert refusal(from_toml, EXAMPLE.encode(encoding), language="zh").startswith(f"第 {line} 行：不是 UTF-8")


def test_a_file_is_refused_from_one_byte_over_the_limit():
    full = EXAMPLE.encode().ljust(MAX_BYTES)
    assert from_toml(full) == read(EXAMPLE)
    assert refusal(from_toml, full + b" ") == "The file is over 1 MB"


@pytest.mark.parametrize("line", ['a = "b"\n', "\n", "# note\n", "[[rulings]]\n"])
def test_a_file_that_would_keep_the_parser_busy_is_refused_before_it_starts(line):
    assert "far more items" in refusal(from_toml, (line * (MAX_BYTES // len(line))).encode())


def test_the_fullest_house_still_fits_in_a_file():
    house, long = House(), "😀" * MAX_TEXT
    skills = tuple(NewSkill(name=f"{n}" * MAX_NAME, text=long) for n in range(MAX_SKILLS))
    new = NewCharacter(name="多", gender="both", skills=skills, mission=MissionEdit(text=long))
    for each in PACK.printed_box().characters:
        house = house.edit("fengsheng", PACK.editing.set_mission, each.id, long)
        for skill in each.skills:
            house = house.edit("fengsheng", PACK.editing.set_skill, skill.id, long)
    for number in range(MAX_ADDED):
        house = house.edit("fengsheng", PACK.editing.add_character, new.but(name=f"新{number}"))
    for number in range(rulings.MAX_RULINGS):
        house = rulings.add_ruling(house, "shenling", f"{number}".ljust(60, "😀"), "😀" * rulings.MAX_TEXT)
    assert read(to_toml(house)) == house
    assert Box.model_validate_json(house.box("fengsheng").model_dump_json()) == house.box("fengsheng")
    assert "at most 30" in refusal(house.edit, "fengsheng", PACK.editing.add_character, new)
    assert "at most 100" in refusal(rulings.add_ruling, house, "fengsheng", "多", "多")


@st.composite
def houses(draw):
    words = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
    conditions, counts, house = st.sampled_from(Fengsheng.conditions), st.integers(1, 20), House()
    for printed in draw(st.lists(st.sampled_from(PACK.printed_box().characters), min_size=5, max_size=40)):
        new = st.builds(
            NewCharacter,
            name=words | st.just(printed.name.zh),
            gender=st.sampled_from(list(GENDERS)),
            face_down=st.booleans(),
            skills=st.lists(st.builds(NewSkill, name=words, text=words), max_size=2).map(tuple),
            mission=st.builds(MissionEdit, text=words, condition=conditions, count=counts),
        )
        who, skills = st.just(printed.id), st.sampled_from([skill.id for skill in printed.skills])
        arguments = {
            PACK.editing.set_mission: (who, words, st.none() | conditions, st.none() | counts),
            PACK.editing.set_skill: (skills, words, st.booleans()),
            PACK.editing.leave_out: (who,),
            PACK.editing.put_back: (who,),
            PACK.editing.add_character: (new,),
            rulings.add_ruling: (st.sampled_from(["fengsheng", "shenling"]), words, words),
        }
        edit = draw(st.sampled_from(list(arguments)))
        values = map(draw, arguments[edit])
        with contextlib.suppress(Refusal):
            house = (
                edit(house, *values) if edit is rulings.add_ruling else house.edit("fengsheng", edit, *values)
            )
    return house


@given(houses())
@pytest.mark.slow
def test_any_house_survives_export_and_storage(house):
    assert read(to_toml(house)) == house
    assert House.model_validate_json(house.model_dump_json()) == house


def test_more_can_be_typed_at_the_end_of_an_export():
    more = '\n[[fengsheng.missions]]\ncharacter = "七百"\ncount = 4\n'
    mission = read(to_toml(read(EXAMPLE)) + more).box("fengsheng").character("qibai").mission
    assert (mission.condition, mission.count) == ("true", 4)


def test_a_damaged_file_is_read_or_refused_in_words():
    rng, refused = random.Random(1), 0
    for _ in range(500):
        start = rng.randrange(len(EXAMPLE))
        try:
            read(EXAMPLE[:start] + rng.choice(PIECES) + EXAMPLE[start + rng.randrange(12) :]).box("fengsheng")
        except Refusal as error:
            refused += 1
            assert all(Text(language).note(error.note, {}).isprintable() for language in ("zh", "en"))
    assert refused > 250
