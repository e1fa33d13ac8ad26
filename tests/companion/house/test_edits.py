import pytest

from companion.games.fengsheng.pack import PACK
from companion.games.intel.house_rules.edits import MAX_COUNT
from companion.games.intel.house_rules.stored import MissionEdit, NewCharacter, NewSkill
from companion.games.registry import PACKS
from companion.house import file, rulings
from companion.house.model import House
from rules.core.model import Actor, Refusal
from rules.fengsheng.edition import Fengsheng
from rules.fengsheng.victory import allows_dead
from rules.intel import commands as c
from rules.intel.box import Box
from rules.intel.state import Options
from tests.support.house_example import refusal

GAME = PACKS["fengsheng"].rules
PRINTED = PACKS["fengsheng"].printed_box()
HOST = Actor(host=True, alone=True)
NEWSBOY = NewCharacter(
    name="报童",
    gender="man",
    skills=(NewSkill(name="号外", text="看三张牌"),),
    mission=MissionEdit(condition="intel", count=1),
)


def edited(change, *args, house=None, **kwargs):
    return (house or House()).edit("fengsheng", change, *args, **kwargs)


def character(house, id):
    return house.box("fengsheng").character(id)


def after_receiving(house, drifter, *cards):
    """A real deal in which C, the 打酱油的, plays this character and receives these cards."""
    state = GAME.start(house.box("fengsheng"), Options(), "ABC", "A", range(128)).state
    state = GAME.apply(state, c.Choose(seat="C", character=drifter), Actor(seat="C")).state
    state = GAME.apply(state, c.Deal(draws=(0, 1, 2)), HOST).state
    assert state.player("C").identity == "drifter"
    for card in cards:
        state = GAME.apply(state, c.RecordIntel(seat="C", intel=card), Actor(seat="A")).state
        if state.pending:
            state = GAME.apply(state, c.Confirm(pending=state.pending[0].id, killer="A"), HOST).state
    return state


def winners(state):
    if state.stage == "playing":
        return None
    return GAME.result(GAME.apply(state, c.OpenAll(), HOST).state).winners


def test_an_edited_mission_decides_a_game():
    house = edited(PACK.editing.set_mission, "old_gun", condition="blue", count=2)
    assert winners(after_receiving(House(), "old_gun", "blue", "blue")) is None
    assert winners(after_receiving(house, "old_gun", "blue", "blue")) == ("C",)
    assert winners(after_receiving(house, "old_gun", "red", "red", "red")) is None
    assert character(house, "old_gun").mission.text.en == "Collect 2 or more blue intel."


def test_new_words_alone_make_a_mission_one_to_claim_by_hand():
    house = edited(PACK.editing.set_mission, "old_gun", "手里有五张红")
    assert winners(after_receiving(House(), "old_gun", "red", "red", "red")) == ("C",)
    state = after_receiving(house, "old_gun", "red", "red", "red")
    assert winners(state) is None
    state = GAME.apply(state, c.Claim(seat="C"), Actor(seat="C")).state
    assert winners(GAME.apply(state, c.JudgeClaim(seat="C", upheld=True), HOST).state) == ("C",)
    old_gun = character(house, "old_gun")
    assert (old_gun.source, old_gun.mission.text) == ("table", ("手里有五张红", "手里有五张红"))


def test_an_added_character_can_win():
    house = edited(PACK.editing.add_character, NEWSBOY)
    assert winners(after_receiving(house, NEWSBOY.id, "black")) == ("C",)
    assert character(house, NEWSBOY.id).source == "table"


def test_a_rewritten_skill_is_no_longer_applied_unless_its_effect_is_the_same():
    six = ["red", "blue", "red", "blue", "black", "black"]
    for same_effect, status in (False, "alive"), (True, "dead"):
        house = edited(PACK.editing.set_skill, "blown", "情报太多就出局", same_effect)
        assert after_receiving(house, "xiaobai", *six).player("C").status == status
        assert house.box("fengsheng").skill("blown").text.en == "情报太多就出局"


@pytest.mark.parametrize("condition", Fengsheng.conditions)
def test_every_condition_makes_a_valid_box(condition):
    box = edited(PACK.editing.set_mission, "holmes", condition=condition, count=MAX_COUNT).box("fengsheng")
    assert Box.model_validate_json(box.model_dump_json()).character("holmes").mission.condition == condition


def test_saving_a_card_as_it_is_printed_is_no_edit():
    house = House()
    for each in PRINTED.characters:
        mission = each.mission
        house = edited(
            PACK.editing.set_mission, each.id, mission.text.en, mission.condition, mission.count, house=house
        )
        for skill in each.skills:
            house = edited(PACK.editing.set_skill, skill.id, skill.text.zh, house=house)
    assert house == House()
    assert house.box("fengsheng") is PRINTED


def test_every_edit_can_be_taken_back():
    house = edited(
        PACK.editing.set_skill, "collude", "别的", house=edited(PACK.editing.set_mission, "old_gun", "别的")
    )
    house = edited(
        PACK.editing.leave_out, "viper", house=edited(PACK.editing.add_character, NEWSBOY, house=house)
    )
    assert refusal(character, house, "viper") == "This game has no such character"
    undoing = {
        PACK.editing.reset_character: "old_gun",
        PACK.editing.put_back: "viper",
        PACK.editing.remove_character: NEWSBOY.id,
    }
    for change, id in undoing.items():
        house = edited(change, id, house=house)
    assert house == House()
    assert refusal(edited, PACK.editing.remove_character, NEWSBOY.id) == "There is no such added character"


def test_equal_edits_give_one_box_in_whatever_order_they_were_made():
    one = edited(
        PACK.editing.set_mission, "flash", "甲", house=edited(PACK.editing.set_mission, "viper", "乙")
    )
    other = edited(
        PACK.editing.set_mission, "viper", "乙", house=edited(PACK.editing.set_mission, "flash", "甲")
    )
    assert len({one, other}) == 1
    assert one.box("fengsheng") is rulings.add_ruling(other, "shenling", "题", "文").box("fengsheng")


def test_an_added_character_may_stand_in_for_one_left_out():
    twin = NEWSBOY.but(name="old gun")
    assert "leave that one out first" in refusal(edited, PACK.editing.add_character, twin)
    house = edited(PACK.editing.add_character, twin, house=edited(PACK.editing.leave_out, "old_gun"))
    assert "Rename or remove it first" in refusal(edited, PACK.editing.put_back, "old_gun", house=house)
    house = edited(PACK.editing.change_character, twin.id, NEWSBOY, house=house)
    names = [
        each.name.zh
        for each in edited(PACK.editing.put_back, "old_gun", house=house).box("fengsheng").characters
    ]
    assert names == [*(each.name.zh for each in PRINTED.characters), "报童"]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"name": " \u200b\u3000"}, "The character's name can't be empty"),
        ({"name": "长" * 21}, "The character's name may have 20 characters, and has 21"),
        ({"name": "a\x1b[0m"}, "The character's name has a character that can't be shown (U+001B)"),
        ({"name": "报 童"}, "“报 童” is there twice"),
        ({"gender": "x"}, "Unknown gender “x”. Choose from: man, woman, both"),
        ({"skills": NEWSBOY.skills * 2}, "“号外” is there twice"),
        ({"skills": NEWSBOY.skills * 6}, "There can be at most 5 skills on a character"),
        ({"skills": (NewSkill(name="甲", text=""),)}, "The skill text can't be empty"),
        ({"mission": MissionEdit()}, "The mission text can't be empty"),
        ({"mission": MissionEdit(condition="red", count=0)}, "The count must be between 1 and 20"),
    ],
)
def test_a_bad_character_is_refused_with_the_cause(change, why):
    new = NEWSBOY.but(**{"name": "报女"} | change)
    assert (
        refusal(edited, PACK.editing.add_character, new, house=edited(PACK.editing.add_character, NEWSBOY))
        == why
    )


def test_rulings_are_added_changed_and_removed():
    house = rulings.add_ruling(House(), "fengsheng", " 悔牌\n", "不行\r\n绝对不行")
    house = rulings.add_ruling(house, "shenling", "悔牌", "可以")
    first, second = house.rulings
    assert (first.title, first.text) == ("悔牌", "不行\n绝对不行")
    assert refusal(rulings.add_ruling, house, "shenling", "悔牌", "再说") == "“悔牌” is there twice"
    house = rulings.change_ruling(house, first, "悔牌", "一次")
    assert [each.text for each in house.rulings] == ["一次", "可以"]
    assert rulings.remove_ruling(house, first) == house
    assert [each.game for each in rulings.remove_ruling(house, second).rulings] == ["fengsheng"]


def test_a_game_without_cards_has_none_to_edit():
    assert refusal(House().edits, "shenling") == "Kamigami Battles has no cards to edit"


def test_the_stored_format_opens_with_parts_that_this_version_does_not_know():
    house = House.model_validate_json("""{
        "format": 1, "later": 1, "rulings": [{"game": "gone", "title": "题", "text": "文", "later": 1}],
        "cards": {"gone": {"x": 1}, "fengsheng": {
            "missions": {"old_gun": {"text": "", "condition": "blue", "count": 2}, "nobody": {},
                         "flash": {"text": "新", "condition": "later", "count": 3}},
            "skills": {"snipe": {"text": "改", "same_effect": true}}, "left_out": ["viper", "nobody"],
            "added": [{"name": "报童", "gender": "both", "face_down": true,
                       "skills": [{"name": "号外", "text": "看"}], "mission": {"text": "活着"}}]}}}""")
    box = house.box("fengsheng")
    assert len(box.characters) == len(PRINTED.characters)
    assert [box.character(id).mission.condition for id in ("old_gun", "flash")] == ["blue", "by_hand"]
    assert (box.skill("snipe").kind, box.characters[-1].genders) == ("declared", ("man", "woman"))
    assert edited(PACK.editing.put_back, "viper", house=house).cards["gone"] == {"x": 1}


def test_a_character_that_is_renamed_while_players_choose_is_dealt_under_its_new_name():
    house = edited(PACK.editing.add_character, NEWSBOY)
    state = GAME.start(house.box("fengsheng"), Options(), "ABC", "A", range(128)).state
    state = GAME.apply(state, c.Choose(seat="C", character=NEWSBOY.id), Actor(seat="C")).state
    for name in ("报贩", "报人"):
        house = edited(PACK.editing.change_character, NEWSBOY.id, NEWSBOY.but(name=name), house=house)
        state = GAME.rebox(state, house.box("fengsheng"))
    state = GAME.apply(state, c.Deal(draws=(0, 1, 2)), HOST).state
    assert GAME.view(state, None).public.seat("C").character.name.zh == "报人"
    assert len(state.box.characters) == len(PRINTED.characters) + 1


def test_a_printed_mission_that_is_claimed_by_hand_still_says_whether_the_dead_may_meet_it():
    for printed in PRINTED.characters:
        house = edited(PACK.editing.set_mission, printed.id, condition="by_hand")
        assert allows_dead(character(house, printed.id).mission) == allows_dead(printed.mission)


def test_a_name_that_was_given_up_makes_a_different_character():
    house = edited(PACK.editing.add_character, NEWSBOY)
    house = edited(PACK.editing.change_character, NEWSBOY.id, NEWSBOY.but(name="报贩"), house=house)
    renamed, new = edited(PACK.editing.add_character, NEWSBOY, house=house).box("fengsheng").characters[-2:]
    assert (renamed.name.zh, new.name.zh) == ("报贩", "报童")
    assert renamed.id == NEWSBOY.id != new.id


def test_a_changed_skill_keeps_its_printed_kind_unless_the_host_gives_another():
    def kind(*args, **more):
        return edited(PACK.editing.set_skill, "snipe", *args, **more).box("fengsheng").skill("snipe").kind

    assert (kind("烧两张"), kind("烧两张", kind="自动")) == ("declared", "automatic")
    assert kind(PRINTED.skill("snipe").text.zh, kind="passive") == "passive"
    with pytest.raises(Refusal, match="kind_is_an_effect"):
        kind("烧两张", same_effect=True, kind="passive")


def test_kinds_of_skill_go_through_the_file():
    house = edited(PACK.editing.set_skill, "snipe", "烧两张", kind="automatic")
    skills = (NewSkill(name="号外", text="看三张牌", kind="declared"), NewSkill(name="快腿", text="多抽一张"))
    saved = edited(PACK.editing.add_character, NEWSBOY.but(skills=skills), house=house).edits("fengsheng")
    added = character(House().with_edits("fengsheng", saved), NEWSBOY.id)
    assert [each.kind for each in added.skills] == ["declared", "unstated"]
    assert (
        file.from_toml(file.to_toml(House().with_edits("fengsheng", saved)).encode()).edits("fengsheng")
        == saved
    )
