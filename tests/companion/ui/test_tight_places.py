"""Places with little room, where being readable takes more than the walk of every screen checks."""

import pytest

from tests.support.labels import Label
from tests.support.reading import checks
from tests.support.reading.layout import Layout
from tests.support.reading.routes import Route
from tests.support.reading.visit import LAPTOP, Club
from tests.support.scenes import SCENES
from tests.support.wire import walk


@pytest.fixture
def club(tmp_path, monkeypatch):
    club = Club(tmp_path, monkeypatch)
    yield club
    club.close()


def keyed(tree, key):
    return next(each for each in walk(tree) if each.get("key") == key)


def test_the_banner_has_its_room_to_itself_on_a_small_phones_side(club):
    drawn = Route("counting", "host", ()).follow(club, "zh").drawn_at((568, 320))
    sizes, dock = Layout(drawn).sizes, keyed(drawn, "dock")
    above, banner = dock["content"]["controls"][0], keyed(dock, "turn")
    assert [each["key"] for each in walk(above) if each.get("key") in ("log", "turn")] == ["turn"]
    assert sizes[banner["_i"]][1] <= sizes[above["_i"]][1]


def test_a_stage_draws_the_stack_large(club):
    drawn = Route("a stack", "stage", ()).follow(club, "zh").drawn_at(LAPTOP)
    (card,) = (each for each in walk(drawn) if str(each.get("value")).endswith("· 截获"))
    assert card["size"] >= 20


@pytest.mark.parametrize("language", ["zh", "en"])
def test_two_victims_and_every_name_fit_between_the_tiles(club, language):
    third_black = SCENES["naming the killers"][1]
    two_more = [each.but(seat="s4") for each in third_black[:2]]
    screen = club.set("zailin", [*two_more, *third_black]).screen("stage", language)
    screen.tap("fs.first.open", "s4", Label("fs.first.gain", intel="black"), "fs.first.add")
    assert not list(checks.faults(screen, LAPTOP))
    drawn = screen.drawn_at(LAPTOP)
    sizes, question = Layout(drawn).sizes, keyed(drawn, "question")
    columns = (each for each in walk(question) if each["_c"] == "Column")
    assert keyed(question, "victims")
    assert max(sizes[each["_i"]][1] for each in columns) <= sizes[question["_i"]][1] - 8


def test_the_table_screens_box_bar_gives_each_count_once(club):
    drawn = Route("再临 lobby", "stage", ()).follow(club, "zh").drawn_at(LAPTOP)
    said = [each["value"] for each in walk(keyed(drawn, "games")) if each["_c"] == "Text"]
    assert "".join(said).count("87") == 1
