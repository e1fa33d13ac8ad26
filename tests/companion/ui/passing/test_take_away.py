import re

import pytest

from companion.ui.passing import card_link, card_page
from tests.support.one_device import start_pass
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


def test_every_code_at_a_table_is_one_size_and_whole(local, monkeypatch, cards):
    phone = start_pass(local, monkeypatch, "A 欧阳娜娜😀 丙")
    box = local.table.history.state.box
    by_length = sorted(box.characters, key=lambda each: len(each.model_dump_json()))
    sizes = set()
    for character in (by_length[0], by_length[-1], by_length[5]):
        sizes.add(code_size(phone.tap("i-am", character.id, "take-away")))
        fields, _ = cards[-1]
        assert character.mission.text.zh in fields[-1]
        phone.tap("pass-on")
    assert len(sizes) == len({len(digits) for _, digits in cards}) == 1
    assert all(card_link.room_for([fields]) < len(digits) for fields, digits in cards)


def test_a_borrower_in_mid_game_takes_a_card_in_either_language(local, monkeypatch, cards):
    phone = start_pass(local, monkeypatch, characters="none").tap("leave-pass", "lend", "lend-s2")
    phone.tap("take-away", "language")
    assert [(fields[0], fields[2]) for fields, _ in cards] == [("zh", "乙"), ("en", "乙")]
    assert cards[1][0][4].startswith("Your identity") and {"veil": "slow"} in phone.signals


def test_neither_the_text_nor_its_padding_shows_in_the_digits():
    one, other = (card_link.fragment(["军情处"], 2000) for _ in range(2))
    assert one != other and all(150 < one.count(digit) < 260 for digit in "0123456789")


def test_the_page_is_small_and_needs_nothing_else_or_new():
    files = card_page.files()
    assert sum(map(len, files.values())) < 50_000 and not re.search(rb"https?:", b"".join(files.values()))
    assert not re.search(rb"=>|`|\b(let|const|class|fetch|crypto|innerHTML)\b", files["card.js"])
