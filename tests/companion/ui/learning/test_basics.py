"""The three cards that teach a game."""

import gzip
import html

import pytest

from companion import seating
from companion.games.registry import PACKS
from companion.text import LANGUAGES, Text
from companion.ui.learning import basics
from tests.support.one_device import BOXES
from tests.support.rounds import HOST
from tests.support.visitors import ZH

GAMES = [*BOXES, "shenling"]


def sentences(game, language="zh"):
    return [
        words
        for card in basics.cards(Text(language), game)
        for words in (card.title, *(each.caption for each in card.figures), card.text)
    ]


def has_in_order(text, wanted):
    for words in wanted:
        _, found, text = text.partition(words)
        if not found:
            return False
    return True


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_three_short_cards_with_pictures(game, language):
    cards = basics.cards(Text(language), game)
    assert [len(each.figures) for each in cards] == [3, 3, 3]
    assert max(len(each.text) for each in cards) <= (130 if language == "en" else 44)


@pytest.mark.parametrize("game", BOXES)
def test_the_cards_agree_with_the_box(game):
    t, (win, turn, _) = ZH.at(game), basics.cards(ZH, game)
    red, blue, _ = (each.caption for each in win.figures)
    assert t.term("underground") in red and t.term("bureau") in blue and t.term("drifter") in win.text
    assert turn.figures[0].caption[-2:] in PACKS[game].printed_box().phase("draw").prompt.zh


@pytest.mark.parametrize("game", GAMES)
def test_the_door_the_lobby_and_the_lesson_open_on_the_same_three(local, game):
    local.run(seating.pick_game, local.table, HOST, game)
    [guest] = local.seat(1)
    door = guest.http.get(guest.route).text
    assert has_in_order(html.unescape(door), sentences(game))
    assert len(gzip.compress(door.partition('<ol class="basics">')[2].partition("</ol>")[0].encode())) < 1500
    assert has_in_order(guest.text, sentences(game)) and ZH("invite.qr") not in guest.text
    assert has_in_order(guest.tap("how").text, sentences(game))


def test_the_app_shows_the_box_that_was_picked_while_the_door_page_waited(local):
    guest = local.wire()
    door = guest.http.post(f"/j/{local.code}", data={"name": "甲"})
    assert "密电" in door.text
    local.run(seating.pick_game, local.table, HOST, "diezhan")
    assert has_in_order(guest.enter(door.url.path).text, sentences("diezhan")) and "密电" not in guest.text
