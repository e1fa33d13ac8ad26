import re

import pytest

from companion.games.intel.pack import pack_of
from companion.games.registry import PACKS
from companion.house.model import House
from companion.lookup import content
from companion.lookup.library import library_for
from companion.packs.boxes import boxes_of
from companion.text import Text

LIBRARY = library_for(House())
BOX = PACKS["fengsheng"].printed_box()
WITH_CASES = [each for each in LIBRARY.entries if each.case]
HAN = re.compile("[\u4e00-\u9fff]")
REQUIRED = {
    "fengsheng": [
        *(each.id for each in (*BOX.cards, *BOX.characters)),
        *(f"phase-{phase.id}" for phase in BOX.phases),
        *("underground", "bureau", "drifter", "cipher", "text", "direct", "death", "response", "sending"),
        *("sends-per-turn", "golden-rule", "automatic-skills", "unwanted-intel", "simultaneous"),
        *("last-in-first-out", "victory", "how-to-play", "editions", "identity-split"),
    ],
    "shenling": [
        *("how-to-play", "setup", "energy", "cost", "recruit"),
        *(f"phase-{phase}" for phase in ("prepare", "draw", "play", "recruit", "discard", "end")),
    ],
}


def ids(entries):
    return [f"{entry.game}/{entry.id}" for entry in entries]


@pytest.mark.parametrize("game", REQUIRED)
def test_the_entries_that_the_app_opens_exist(game):
    assert [id for id in REQUIRED[game] if LIBRARY.entry(game, id) is None] == []


@pytest.mark.parametrize("game", ["zailin", "diezhan"])
def test_every_card_mission_character_and_phase_has_an_entry_with_its_printed_words(game):
    box = PACKS[game].printed_box()
    for card in (*box.cards, *getattr(box, "missions", ())):
        assert card.text.en in LIBRARY.entry(game, card.id).text.en
    for character in box.characters:
        for part in filter(None, (*character.skills, character.mission)):
            assert part.text.zh in LIBRARY.entry(game, character.id).text.zh
    assert all(LIBRARY.entry(game, f"phase-{phase.id}") for phase in box.phases)


def test_ids_are_unique():
    assert len(set(ids(LIBRARY.entries))) == len(LIBRARY.entries)


def test_entries_are_short():
    assert ids(entry for entry in LIBRARY.entries if len(entry.title.zh + entry.text.zh) >= 300) == []


def test_entries_are_in_both_languages():
    for entry in LIBRARY.entries:
        for words in entry.title, entry.text:
            assert HAN.search(words.zh), entry.id
            assert len(HAN.findall(words.en)) * 10 < len(words.en), entry.id


def test_every_entry_links_to_neighbours_that_exist():
    for entry in LIBRARY.entries:
        assert (entry.links or entry.about) and entry.id not in entry.links, entry.id
        assert [id for id in entry.links + entry.assumes if not LIBRARY.entry(entry.game, id)] == []
        assert all(LIBRARY.entry(entry.game, id).is_card for id in entry.subjects), entry.id


@pytest.mark.parametrize("game", PACKS)
def test_supplements_belong_to_entries_of_the_box(game):
    boxed = {entry.id for entry in PACKS[game].entries(PACKS[game].printed_box())}
    assert {id for section in content.sections(game).values() for id in section.supplements} <= boxed


def test_the_index_lists_every_entry_once():
    listed = [entry for game in PACKS for _, entries in LIBRARY.index(game) for entry in entries]
    assert sorted(ids(listed)) == sorted(ids(LIBRARY.entries))


def test_nothing_printed_claims_to_be_the_tables():
    assert {entry.source for entry in LIBRARY.entries} == {"rules", "community", "reading"}


def test_a_character_shows_its_skills_mission_and_what_is_disputed():
    agent, entry = BOX.character("steel_agent"), LIBRARY.entry("fengsheng", "steel_agent")
    for part in [*(skill.text.zh for skill in agent.skills), agent.mission.text.zh, "男性", "潜伏角色"]:
        assert part in entry.text.zh
    assert entry.disputed and "掩护、任务说法不一" in entry.text.zh


@pytest.mark.parametrize("entry", WITH_CASES, ids=ids(WITH_CASES))
def test_the_referee_agrees_with_the_entry(entry):
    cases = pack_of(entry.game).cases
    ruling = cases.rule(entry.case, cases.printed_box(), Text("zh", entry.game))
    expected = {"refused": None} | entry.case["expect"]
    assert {key: ruling[key] for key in expected} == expected
    assert len(entry.case["seats"]) <= 5 and len(entry.case["steps"]) <= 8


@pytest.mark.parametrize("game", PACKS)
def test_asks_belong_to_entries(game):
    assert [id for id in content.asks(game) if LIBRARY.entry(game, id) is None] == []


def test_shared_asks_belong_to_an_entry_of_two_boxes_or_more():
    for id in content.asks("intel"):
        assert sum(bool(LIBRARY.entry(box, id)) for box in boxes_of("fengsheng")) > 1, id


def test_every_entry_can_be_asked_for_in_both_languages():
    for entry in LIBRARY.entries:
        assert {ask.isascii() for ask in entry.asks} == {True, False}, entry.id


BARE_ZH = re.compile(
    r"(一般|默认|通常|都|也)?[不没]?(能|可以|行|是|算|会|要|用|必|必须|有|对|知道|来[得不]及|有效|无效)(的|了)?[。，：；！]"
)
BARE_EN = re.compile(
    r"(yes|no|nope|not|never|neither|nothing|usually not|you (can|may|must)(n?'t| not)?)[.,:;!]|not ", re.I
)


def test_no_answer_opens_with_a_bare_yes_or_no():
    """Both "Must I accept?" and "May I refuse?" reach one entry, and a yes to one is a no to the other."""
    assert all(map(BARE_ZH.match, ["能。", "不可以，", "默认不能，"])) and BARE_EN.match("Yes: if")
    assert (
        ids(each for each in LIBRARY.entries if BARE_ZH.match(each.text.zh) or BARE_EN.match(each.text.en))
        == []
    )


def test_a_case_has_a_story_for_what_the_referee_does_not_show():
    for entry in LIBRARY.entries:
        if entry.case:
            has_cast = any(len(seat) > 1 for seat in entry.case["seats"])
            decides = any(step["do"] in ("pass", "accept", "gain") for step in entry.case["steps"])
            assert entry.story or not (has_cast or decides), entry.id
