"""What a phone shows just after the deal, and what the card says."""

from dataclasses import replace

import pytest

from companion.games.intel.screens import first_look
from companion.games.intel.screens.shared import own_card
from companion.games.registry import PACKS
from companion.text import LANGUAGES, Text
from companion.ui import kit
from rules.core.model import Actor
from rules.intel import commands as c
from rules.intel.box import IDENTITIES
from rules.intel.teammates import teammates
from tests.support import later_boxes, rounds
from tests.support.visitors import ZH
from tests.support.wire import walk

COVER = ZH("fs.first_look.hold")
CAST = "holmes flash old_gun decoder viper"  # two of each faction, and then the 打酱油的


@pytest.fixture
def phones(local, monkeypatch):
    monkeypatch.setattr(first_look, "LOOK_SECONDS", 0)
    seated = local.seat(5, stops_to_look=True)
    return later_boxes.dealt(local, monkeypatch, "fengsheng", CAST, phones=seated)


def view_of(hall, game, players, seat="s1", **options):
    table = rounds.seat_people(hall.open(None), "ABCDEFGHI"[:players])
    rounds.begin(table, game, characters="none", **options)
    return PACKS[game].rules.view(table.history.state, seat)


def test_a_phone_has_one_thing_on_it_until_its_player_has_looked(local, phones):
    phone, other = phones[1], phones[2]
    assert COVER in phone.text and not phone.find("seat-s1") and COVER not in local.host().text
    before = local.table.store.db.total_changes
    held = phone.hold().text
    assert ZH("fs.goal.underground") in held and not phone.find("seat-s1")
    assert phone.hold(False).find("seat-s1") and phone.enter(phone.route).find("seat-s1")
    assert local.table.store.db.total_changes == before
    assert COVER in other.enter(other.route).text


def test_looking_sends_nothing_to_another_screen(phones):
    heard = len(phones[2].sync().frames)
    phones[1].hold().hold(False)
    phones[3].tap("to-table")
    assert len(phones[2].sync().frames) == heard


def test_a_mere_tap_is_no_look(phones, monkeypatch):
    monkeypatch.setattr(first_look, "LOOK_SECONDS", 60)
    assert ZH("fs.first_look.keep_holding") in phones[1].hold().hold(False).text


def test_nobody_is_stuck_behind_it(local, phones):
    keeper, holder, asleep, *_ = phones
    assert keeper.tap("to-table").find("seat-s2")
    holder.hold()
    asleep.hang_up()
    keeper.tap("seat-s4", "red")
    assert asleep.enter(asleep.route).find("take-red") and phones[3].find("take-red")
    assert ZH("fs.identity.title") in holder.text and holder.hold(False).find("take-red")


def test_an_undo_back_to_the_deal_leaves_the_board_where_it_is(local, phones):
    phones[0].tap("to-table", "seat-s4", "red")
    assert phones[1].find("take-red")
    local.run(local.table.undo_or_redo, later_boxes.HOST, local.table.history.undo)
    assert phones[1].find("take-red")


def test_a_question_from_the_table_comes_first(local, phones):
    later_boxes.play(local, c.SetStatus(seat="s5", status="leave"), by=Actor(seat="s5"))
    assert local.table.history.state.pending and COVER not in phones[0].text


@pytest.mark.parametrize(
    ("game", "players", "options", "faction", "third"),
    [
        ("fengsheng", 3, {}, (0, 0), (0, 0)),
        ("fengsheng", 9, {}, (2, 2), (0, 0)),
        ("fengsheng", 9, {"drifters": "together"}, (2, 2), (2, 2)),
        ("fengsheng", 6, {"split": (3, 3, 0)}, (2, 2), (0, 0)),
        ("zailin", 3, {}, (0, 0), (0, 0)),
        ("zailin", 4, {}, (0, 1), (0, 0)),
        ("diezhan", 2, {}, (0, 0), (0, 0)),
        ("diezhan", 4, {}, (1, 1), (0, 0)),
        ("diezhan", 4, {"alliance": False}, (0, 0), (0, 0)),
    ],
)
def test_teammates_are_counted_from_the_public_split(hall, game, players, options, faction, third):
    public = view_of(hall, game, players, **options).public
    assert [teammates(public, each) for each in IDENTITIES] == [faction, faction, third]


def test_the_card_and_the_simple_page_say_the_same_and_a_mission_comes_last(local, phones):
    for phone, count, mission in (
        (phones[0], ZH("fs.teammates.some", most=1), "与你无关"),
        (phones[4], ZH("fs.teammates.none"), "这是你的机密任务"),
    ):
        held = phone.hold().text
        (_, text), *_ = phone.http.post(f"/t/{local.code}/simple/secret").json()["lines"]
        goal, said, small_print = text.splitlines()
        assert said == count and small_print.startswith(mission)
        assert held.index(goal) < held.index(said) < held.index(small_print)


def test_all_cards_look_alike(phones):
    def look(phone):
        card = next(each for each in walk(phone.hold().page) if each.get("key") == "held")
        fields = ("_c", "size", "color", "bgcolor", "width", "height", "weight", "max_lines")
        return [[each.get(name) for name in fields] for each in walk(card)]

    assert all(look(each) == look(phones[0]) for each in phones)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", ["fengsheng", "zailin", "diezhan"])
def test_every_identity_has_about_as_much_to_read(hall, game, language):
    view, t = view_of(hall, game, 6), Text(language, game)
    cards = [own_card.words(t, view.public, replace(view.secret, identity=each)) for each in IDENTITIES]
    for lengths in ([kit.ems(each.goal) for each in cards], [kit.ems(each.teammates) for each in cards]):
        assert max(lengths) < 1.3 * min(lengths)
