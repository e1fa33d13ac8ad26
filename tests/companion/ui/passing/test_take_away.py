import re

import pytest

from companion.games.registry import PACKS
from companion.text import Text
from companion.ui.passing import card_link, card_page
from tests.support.one_device import BOXES, HOST, start_pass, wordy_house
from tests.support.wire import walk


def code_size(phone):
    picture = next(each["src"] for each in walk(phone.sync().page) if each["_c"] == "Image")
    return re.search(r'viewBox="0 0 (\d+)', picture)[1]


@pytest.fixture
def cards(monkeypatch):
    """The fields and the fragment of each card that is made."""
    made, fragment = [], card_link.fragment

    def noted(fields, room):
        made.append((fields, fragment(fields, room)))
        return made[-1][1]

    monkeypatch.setattr(card_link, "fragment", noted)
    return made


@pytest.mark.parametrize("game", BOXES)
def test_every_code_at_a_table_is_one_size_and_whole(local, monkeypatch, cards, game):
    phone = start_pass(local, monkeypatch, "A 欧阳娜娜😀 丙 丁 戊", game)
    by_length = sorted(local.table.history.state.box.characters, key=lambda each: len(each.model_dump_json()))
    sizes = set()
    for seat, place in zip(local.table.roster.players, (0, -1, 5, -2, 9), strict=True):
        character = by_length[place]
        sizes.add(code_size(phone.tap("i-am", character.id, "take-away")))
        state, said = local.table.history.state, "\n".join(cards[-1][0])
        mission = PACKS[game].rules.view(state, seat).secret.held_mission or character.mission
        wanted = [*character.skills, *filter(None, [mission])]
        assert all(each.text.zh in said for each in wanted)
        assert Text("zh", game).term(state.player(seat).identity) in said
        phone.tap("pass-on")
    assert len(sizes) == len({len(digits) for _, digits in cards}) == 1
    assert all(card_link.room_for([fields]) < len(digits) for fields, digits in cards)


@pytest.mark.parametrize("length", [40, 300], ids=["whole", "cut"])
def test_a_wordy_house_character_makes_every_code_larger_alike(local, monkeypatch, cards, length):
    local.run(local.hall.set_house, local.table, HOST, wordy_house(length))
    phone = start_pass(local, monkeypatch)
    sizes = set()
    for character in ("话痨", "flash", "holmes"):
        sizes.add(code_size(phone.tap("i-am", character, "take-away")))
        phone.tap("pass-on")
    assert len(sizes) == len({len(digits) for _, digits in cards}) == 1
    assert (card_link.room_for([cards[0][0]]) < card_link.MOST_DIGITS) == (length == 40)


def test_a_traditional_phone_offers_english_and_then_its_own_chinese(local, monkeypatch, cards):
    start_pass(local, monkeypatch, characters="none")
    phone = local.host(language="zh-TW", size=(360, 640)).tap("i-am", "take-away", "language")
    assert [fields[0] for fields, _ in cards] == ["zh-Hant", "en"]
    assert "Card in English" in phone.tap("language").text and len(cards) == 2


def test_a_borrower_in_mid_game_takes_a_card_in_either_language(local, monkeypatch, cards):
    phone = start_pass(local, monkeypatch, characters="none").tap("leave-pass", "lend", "lend-s2")
    phone.tap("take-away", "language")
    assert [(fields[0], fields[2]) for fields, _ in cards] == [("zh", "乙"), ("en", "乙")]
    assert cards[1][0][4].startswith("Your identity") and {"secret_shown": "slow"} in phone.signals


def test_neither_the_text_nor_its_padding_shows_in_the_digits():
    one, other = (card_link.fragment(["军情处"], 2000) for _ in range(2))
    assert one != other and all(150 < one.count(digit) < 260 for digit in "0123456789")


def test_the_page_is_small_and_needs_nothing_else_or_new():
    files = card_page.files()
    assert sum(map(len, files.values())) < 50_000 and not re.search(rb"https?:", b"".join(files.values()))
    assert not re.search(rb"=>|`|\b(let|const|class|fetch|crypto|innerHTML)\b", files["card.js"])


def test_a_mission_drawn_after_the_deal_is_on_a_new_card_of_the_same_size(local, monkeypatch, cards):
    phone = start_pass(local, monkeypatch, game="zailin")
    for character in ("致命香水", "老枪", "老鬼"):
        phone.tap("i-am", character, "take-away", "pass-on")
    phone.tap("lend", "lend-s1", "fs.skills", re.compile("绝密任务"), "fs.use", "draw", "take-away")
    spare = PACKS["zailin"].rules.view(local.table.history.state, "s1").secret.held_mission
    assert spare.text.zh in "\n".join(cards[-1][0]) and len({len(digits) for _, digits in cards}) == 1


def test_one_phone_says_beside_the_code_that_an_iphone_needs_a_network(local, monkeypatch):
    phone = start_pass(local, monkeypatch, characters="none").tap("i-am", "take-away")
    assert Text("zh")("card.needs_network") in phone.text
