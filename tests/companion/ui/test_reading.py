"""Every screen, in every script and at every size, as it is drawn."""

import re

import flet as ft
import pytest

from companion.text import LANGUAGES, Text, catalogue
from companion.ui import kit, theme
from companion.ui.ui import Panel
from tests.support.reading import checks, panels
from tests.support.reading.layout import Layout
from tests.support.reading.lines import Style, width_of
from tests.support.reading.routes import ROUTES, Route
from tests.support.reading.visit import Club
from tests.support.wire import walk

LONGEST_NAMES = [
    *("MOHAMMADREZA", "一二三四五六七八九十百千", "Wolfgang Amm", "Maximilianne", "Christabella"),
    *("欧阳娜娜欧阳娜娜欧阳娜娜", "WOLFGANGWONG", "Montgomery W", "😀" * 12),
]
WITH_NAMES = {"recap", "seat-s4", "delivery-1", "delete", "fill-gap", "forgotten", "names", "leave-pass"}


@pytest.fixture
def club(tmp_path, monkeypatch, caplog):
    club = Club(tmp_path, monkeypatch)
    yield club
    club.close()
    assert not [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"]


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_screen_can_be_read(club, monkeypatch, language):
    visited, found = panels.watch(monkeypatch), {}
    for route in ROUTES:
        screen = route.follow(club, language)
        for size in checks.SIZES:
            for large, fault in checks.faults(screen, size):
                found.setdefault(fault[:2], f"{fault.detail} at {size}{' large' * large}, by {route}")
    assert not found
    assert not panels.in_source() - visited, "these need a route in tests/support/reading/routes.py"


@pytest.mark.slow
def test_the_longest_names_leave_the_board_and_the_recap_whole_on_the_narrowest_phone(club):
    club.names = LONGEST_NAMES
    found = {
        fault[:2]: f"{fault.detail}{' large' * large}, by {route}"
        for route in ROUTES
        if route.who != "stage" and set(route.steps) <= WITH_NAMES
        for large, fault in checks.faults(route.follow(club, "en"), checks.SIZES[0])
        if not (fault.kind == "ellipsis" and "→" in fault.words)  # a card's target is whole a tap away
    }
    assert not found


def laid_out(screen, size=(360, 640), large=False):
    return Layout(screen.drawn_at(size, large), theme.LARGE_TEXT if large else 1)


def faults_of(club, draw):
    screen = club.set("fengsheng", None).screen()
    screen.ui.open(lambda ui: Panel("", [draw(ui)], page=True))
    return {(large, fault.kind) for large, fault in checks.faults(screen, (320, 568))}


@pytest.mark.parametrize(
    ("draw", "found"),
    [
        (lambda ui: kit.text("Notebook " * 30), set()),
        (lambda ui: ft.Container(kit.text("a", theme.LABEL), scale=0.8), {(False, "small"), (True, "small")}),
        (lambda ui: kit.text("a", theme.SMALL if ui.large_text else theme.BODY), {(True, "shrunk")}),
        (lambda ui: kit.row(kit.button("Notebook", list, width=92)), {(True, "split")}),
        (lambda ui: kit.row(kit.button("游戏设置", list, width=70)), {(False, "split"), (True, "split")}),
        (lambda ui: kit.line("The deciding move " * 3), {(False, "ellipsis"), (True, "ellipsis")}),
        (lambda ui: kit.column(kit.text("a"), kit.text("b"), height=56), {(True, "overflow")}),
    ],
)
def test_each_kind_of_fault_is_found(club, draw, found):
    assert faults_of(club, draw) == found


@pytest.mark.parametrize("large", [False, True])
def test_nine_seats_fit_a_phone_with_no_scrolling(club, large):
    screen = Route("a turn", "host", ()).follow(club, "en")
    layout, controls = laid_out(screen, large=large), list(screen.controls())
    seats = [each for each in controls if each["_c"] == "TextButton" and each["key"].startswith("seat-")]
    assert len(seats) == 9 and all(min(layout.sizes[each["_i"]]) >= theme.TOUCH for each in seats)
    assert not any(seat in list(walk(each)) for each in controls if each.get("scroll") for seat in seats)


def test_large_text_reaches_the_board(club):
    screen = Route("a turn", "host", ()).follow(club, "zh")
    plain, large = (
        {each.value: each.size for each in laid_out(screen, large=on).texts} for on in (False, True)
    )
    assert large["老王"] > plain["老王"] and {"text_scale": theme.LARGE_TEXT} in screen.signals


@pytest.mark.parametrize("size", checks.SIZES)
@pytest.mark.parametrize(
    "words", ["小李来了", "A latecomer sits down, and is dealt in at the next game. " * 2]
)
def test_a_toast_covers_none_of_the_top_bars_buttons(club, size, words):
    screen = Route("a turn", "host", ()).follow(club, "zh")
    screen.do(screen.ui.say, words)
    layout, touch = laid_out(screen, size, large=True), theme.TOUCH * theme.zoom(*size)
    toast = next(each for each in screen.controls() if each.get("key") == "toast")
    [slip] = toast["content"]["controls"]
    left, right = slip["left"], slip["left"] + layout.sizes[slip["_i"]][0]
    assert slip["top"] >= touch or touch <= left < right <= size[0] - 2 * touch


@pytest.mark.parametrize(
    ("name", "size", "lines"),
    [
        ("欧阳娜娜", theme.LABEL, 2),
        ("一二三四五六七八九十百千", theme.SMALL, 2),
        ("Wolfgang Amm", theme.LABEL, 2),
        ("WWWWWWWWWWWW", theme.SMALL, 1),
    ],
)
def test_a_long_name_steps_down_the_scale_and_is_cut_sooner_than_split(name, size, lines):
    drawn = kit.name(name, theme.LABEL, theme.TEXT, 88, 2)
    assert (drawn.size, drawn.max_lines) == (size, lines)


def test_the_kits_estimate_is_never_narrower_than_the_font():
    for word in re.findall(r"[A-Za-z]{4,}", " ".join(Text("en").of(each) for each in catalogue().values())):
        real = width_of(word, Style(1, spacing=0))
        assert real - 0.05 <= kit.ems(word) <= real * 1.2, word
