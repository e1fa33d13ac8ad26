"""A borrower who taps "Hand back" and keeps the phone has its owner's secrets. The owner finds out."""

import time
from types import SimpleNamespace

import pytest

from companion import seating
from companion.seating.loans import LOAN_SECONDS
from tests.support.later_boxes import HOST, dealt

TOLD = "手机还回来以后"


@pytest.fixture
def phones(local, monkeypatch):
    phones = dealt(local, monkeypatch, "fengsheng", "old_ghost holmes masked_man dai_li")
    local.run(seating.free_seat, local.table, HOST, "s4")
    return phones


@pytest.fixture
def lender(phones):
    """Just handed back."""
    phone = phones[1].tap("menu", "people.title", "s4", "lend-s4")
    phone.identity()
    return phone.tap("loan.give_back")


def look(phone):
    """After a reload, which clears the last message."""
    text = phone.enter(phone.route).hold().text
    phone.hold(False)
    return text


def test_the_owner_is_told_however_often_the_borrower_looks(lender, monkeypatch):
    assert TOLD not in look(lender)
    assert all(TOLD in look(lender) for _ in range(3))
    later = SimpleNamespace(time=lambda: time.time() + LOAN_SECONDS + 1, monotonic=time.monotonic)
    monkeypatch.setattr("companion.seating.loans.time", later)
    assert TOLD in look(lender)
    assert TOLD not in look(lender)


def test_a_secret_page_is_a_look_and_nobody_else_can_tell(phones, lender):
    frames = len(phones[2].sync().frames)
    lender.tap("skills", "fs.cover")
    assert len(phones[2].sync().frames) == frames
    assert TOLD in look(lender)
    assert all(TOLD not in look(phones[2]) for _ in range(2))


def test_the_simple_page_is_no_way_round(local, lender):
    path = f"/t/{local.code}/simple/secret"
    assert TOLD not in lender.http.post(path).text
    assert TOLD in lender.http.post(path).text and TOLD in look(lender)
