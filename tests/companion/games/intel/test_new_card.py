"""A borrower whose secrets change in play is offered a new card to take away."""

import pytest

from companion import seating
from companion.text import Text
from companion.ui.passing import card_link
from rules.intel import commands as c
from tests.support.later_boxes import HOST, IN_ORDER, give, play, start
from tests.support.one_device import one_device

ZH = Text("zh")
OUTDATED, ASKED = ZH("fs.new_card.outdated"), ZH("fs.new_card.ask", name="甲")


@pytest.fixture
def dealt(local, monkeypatch):
    def deal(game, characters):
        phone = one_device(local, monkeypatch)
        local.run(seating.add_names, local.table, HOST, "甲 乙 丙 丁 戊")
        monkeypatch.setattr("companion.tables.table.fresh_draws", lambda: IN_ORDER)
        start(local, game)
        for character in characters.split():
            phone.tap("i-am", character).hold().hold(False).tap("pass-on")
        return phone

    return deal


@pytest.fixture
def cards(monkeypatch):
    """The identity's heading on each card that is made."""
    made, fragment = [], card_link.fragment

    def noted(fields, room):
        made.append(fields[4])
        return fragment(fields, room)

    monkeypatch.setattr(card_link, "fragment", noted)
    return made


def state(local):
    return local.table.history.state


def step_in(local, phone):
    """致命香水 takes 丙's identity. Gives the identity."""
    identity = state(local).player("s3").identity
    give(local, "s3", "black", "black", "black")
    phone.tap("s2", "fs.pending.confirm_death", "fs.use")
    assert state(local).player("s1").identity == identity
    return identity


def test_an_heir_is_handed_the_screen_and_takes_the_new_card(local, dealt, cards):
    phone = dealt("fengsheng", "perfume holmes old_ghost flash 六姐")
    before, identity = state(local).player("s1").identity, step_in(local, phone)
    assert before != identity
    phone.see(ASKED).tap("lend-s1").see(OUTDATED).tap("fs.new_card.take")
    assert ZH.term(identity) in cards[-1]
    assert OUTDATED not in phone.tap("cover").text and ASKED not in phone.tap("loan.give_back").text
    assert OUTDATED not in phone.tap("lend", "lend-s2").text


@pytest.mark.parametrize("way_out", ["later", "undo"])
def test_the_question_goes_when_it_is_put_off_or_the_step_is_undone(local, dealt, way_out):
    phone = dealt("fengsheng", "perfume holmes old_ghost flash 六姐")
    step_in(local, phone)
    phone.see(ASKED).tap(way_out)
    if phone.find("log.undo_anyway"):
        phone.tap("log.undo_anyway")
    assert ASKED not in phone.text


def test_the_offer_on_a_borrowed_screen_is_the_same_whichever_identity_was_taken(local, dealt, cards):
    phone = dealt("diezhan", "gu_xiaomeng old_han aurora hihara han_mei")
    play(local, c.TurnCharacter(seat="s1", face_up=True))
    pages = set()
    for dead in ("s3", "s5"):
        identity = state(local).player(dead).identity
        give(local, dead, "black", "black", "black")
        phone.tap("fs.pending.confirm", "no-rescue", "notice", "people.lend")
        page = phone.tap("fs.skills", "carry_on", "fs.use", "take").see(OUTDATED).text
        pages.add(page[page.index(OUTDATED) :])  # above it, the list of earlier looks grows
        phone.tap("fs.new_card.take")
        assert Text("zh", "diezhan").term(identity) in cards[-1]
        assert ASKED not in phone.tap("cover", "loan.give_back").text
    assert len(pages) == 1 and len(set(cards)) == 2
