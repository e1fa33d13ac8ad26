"""Which box do you have?"""

import pytest

from companion.games.registry import PACKS
from companion.packs import boxes
from companion.packs.names import folded, match
from companion.text import LANGUAGES, Text

BOXES = ["fengsheng", "zailin", "diezhan"]


def test_the_first_box_stays_the_default_and_keeps_its_name():
    assert boxes.boxes_of("diezhan") == BOXES and next(iter(PACKS)) == "fengsheng"
    typed = {"风声再临": "fengsheng", "The Message": "fengsheng", "再临": "zailin", "谍战篇": "diezhan"}
    assert {name: match(name, boxes.game_names(), "house.game") for name in typed} == typed


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_two_games_have_the_same_name_at_any_table(language):
    for table in PACKS:
        assert len({Text(language, table).term(game) for game in PACKS}) == len(PACKS)
    typed = [name for names in boxes.game_names().values() for name in set(map(folded, names))]
    assert len(set(typed)) == len(typed)


@pytest.mark.parametrize(("game", "count"), [("fengsheng", 81), ("zailin", 87), ("diezhan", 100)])
def test_a_telltale_card_is_in_its_own_box_alone(game, count):
    telltale = Text("zh")(f"boxes.telltale.{game}")
    holders = [
        each for each in BOXES if any(f"「{c.name.zh}」" in telltale for c in PACKS[each].printed_box().cards)
    ]
    assert holders == [game] and str(count) in telltale


@pytest.mark.slow
def test_the_host_picks_a_box_and_everyone_sees_it(local):
    host, (guest,) = local.host(), local.seat(1)
    host.tap("lobby.settings", "box").see("真伪莫辨", "81", "秘密下达", "87", "澄清", "100")
    host.tap("box_diezhan", "done")
    guest.see("谍战篇").tap("lobby.settings", "box", "box_zailin")
    assert local.table.roster.game == "diezhan"


@pytest.mark.slow
def test_the_first_start_offers_the_box_and_the_club_remembers_it(local):
    host, _ = local.host(), local.seat(3)
    host.tap("lobby.start").see("真伪莫辨").tap("box", "box_zailin")
    assert not host.find("fs.options.sends_any") and local.table.history is None
    host.tap("lobby.start")
    assert local.table.history.state.edition.id == "zailin"
    assert local.run(local.hall.open, None).roster.game == "zailin"
