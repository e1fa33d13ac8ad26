"""A community entry names its sources, in the data, on a screen and in the terminal."""

import json

import pytest
from typer.testing import CliRunner

from companion.cli import app
from companion.games.fengsheng.pack import PACK, entries
from companion.games.intel.house_rules.stored import Edits, MissionEdit
from companion.games.registry import PACKS
from companion.house.model import House
from companion.lookup.library import library_for
from companion.lookup.sources import citation_of, sources_of

W, A, Z = "wdzeng/The-Message-v0.x", "asdzx5812/The-Message-Server", "Zhuo6405/fengsheng-v2"
H = "HuanqingN/The-Message-Emissary-Crisis"


def cited(id):
    return citation_of(library_for(House()).entry("fengsheng", id))


def rule(*args):
    return CliRunner().invoke(app, ["rule", *args]).stdout


@pytest.mark.parametrize("game", PACKS)
def test_the_data_covers_every_community_entry_and_no_other(game):
    community = [e for e in library_for(House()).entries if (e.game, e.source) == (game, "community")]
    known = sources_of(game)
    listed = {id for each in (*known.grounds, *known.differences) for id in each.entries}
    assert listed == {each.id for each in community}
    assert all(map(citation_of, community))


def test_whatever_the_box_marks_as_disputed_says_who_differs():
    for character in PACK.printed_box().characters:
        subjects = {each.subject.zh for each in cited(character.id).differences}
        disputed = {skill.name.zh for skill in character.skills if skill.disputed}
        assert subjects >= disputed | ({"任务"} if character.mission.disputed else set())


def test_a_single_or_unrecorded_source_is_admitted_and_none_is_named_for_it():
    for id, words in [("death-or-win", "one source"), ("killer", "Which ones isn't recorded")]:
        (ground,) = cited(id).grounds
        assert words in ground.says.en and cited(id).sources == {}


def test_a_card_that_the_table_has_edited_has_no_sources():
    box = PACK.editor.box(Edits(missions={"thief": MissionEdit(text="十张手牌")}))
    found = {each.id: citation_of(each) for each in entries(box)}
    assert found["thief"] is None and found["beret"] == cited("beret")


def test_the_terminal_gives_them_and_json_has_the_key_only_where_there_are_some():
    mission = json.loads(rule("钢铁特工", "--json", "--lang", "en"))[0]["sources"]["differences"][1]
    assert mission == {
        "subject": "The mission",
        "ours": {"says": "Four Counters in hand", "by": [A, H]},
        "others": [{"says": "Three or more red intel", "by": [W]}],
    }
    answers = json.loads(rule("优先权", "--json"))
    assert answers[0]["source"] == "rules"
    assert all(("sources" in each) == (each["source"] == "community") for each in answers)
    assert f"其他：给三张（{Z}）" in rule("小白")


def test_they_are_one_tap_below_the_answer(local):
    guest = local.wire().open("/rules").type("怪盗九九").see("手里有九张")
    assert W not in guest.text
    guest.tap("sources").see("本应用：至少九张手牌", "至少十张", W, A, Z, H, "以你手里的牌为准")
