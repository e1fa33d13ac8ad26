"""Skills outside Guide, each seat's own answers in Guide, and the host's way to the deal."""

import pytest

from rules.intel import commands as c
from rules.intel.play import Play
from tests.support.paced import Paced
from tests.support.wire import walk, words

pytestmark = pytest.mark.slow

GUIDE, SEND = c.SetGuide(on=True), c.Send(method="cipher")
PLAIN = ("holmes", "flash", "old_gun", "decoder")


@pytest.fixture
def table(local, monkeypatch):
    return Paced(local, monkeypatch, players=4)


def own_answers(phone):
    keys = (str(button["key"]).partition("#")[0] for button in phone.buttons())
    return [key for key in keys if key.startswith("own-")]


@pytest.mark.parametrize(
    ("character", "skill", "taps", "held"),
    [
        ("flash", "snipe", ["from-s3 > red"], ()),
        ("oriole", "ambush", ["from-s3 > red"], ()),
        ("xiaobai", "bribe", ["from-s3 > red"], ()),
        ("black_rose", "blood_rose", ["s3", "black", "done"], ("red", "black")),
        ("duckweed", "head_start", [], ("red",)),
    ],
)
def test_a_skill_goes_straight_to_its_cards_and_back_to_the_table(table, character, skill, taps, held):
    phone = table.dealt("holmes", character, "old_gun", "decoder").phones["s2"]
    before = table.given(c.RecordIntel(seat="s3", intel="red")).state
    table.tap(phone, "skills", skill)
    assert table.state == before
    table.tap(phone, "fs.use", *taps)
    assert table.state.player("s2").face_up and table.state.player("s3").intel == held
    assert phone.find("skills") and not (table.state.open_effects or table.waited or table.questions)


def test_a_skill_that_is_being_aimed_covers_itself(table):
    phone = table.dealt(*PLAIN).given(c.TurnCharacter(seat="s3", face_up=True)).phones["s3"]
    table.tap(phone, "skills", "collude", "fs.use")
    phone.see("对谁用合谋").signal("cover", True)
    assert "对谁用合谋" not in phone.text and not table.state.player("s3").revealed
    table.tap(phone, "skills", "collude", "fs.use", "s1")
    assert table.state.player("s3").revealed and not table.state.player("s1").face_up


def test_a_skill_that_was_set_off_goes_on_to_its_card(table):
    phone = table.dealt("dai_li", *PLAIN[1:]).given(c.RecordIntel(seat="s3", intel="red")).phones["s1"]
    table.tap(phone, "notice", "s1hidden_dagger", "black")
    assert table.state.player("s3").intel == ("red", "black") and phone.find("skills")


def test_outside_guide_a_stack_resolves_with_no_countdown(table):
    table.dealt(*PLAIN).given(c.Declare(plays=(Play(by="s1", card="probe", target="s2"),)))
    table.tap(table.phones["s1"], "nobody")
    assert not (table.state.stack or table.waited)


def test_each_seat_answers_for_itself_and_is_never_asked_whether_it_meant_to(table):
    one, two, three, four = table.dealt(*PLAIN).given(GUIDE).phones.values()
    table.tap(one, "send", "term.cipher")
    assert [own_answers(each) for each in (table.laptop, one, two)] == [[], [], ["own-decline", "own-accept"]]
    table.tap(two, "own-decline").tap(three, "own-decline").tap(two, "play", "intercept")
    table.pause()  # a seat whose own answers the card took away is rightly asked, for a few seconds
    table.tap(three, "own-pass").tap(four, "own-pass").tap(one, "own-pass").tap(two, "own-pass")
    table.tap(two, "own-accept", "blue").tap(one, "own-end")
    assert (table.state.turn, table.state.player("s2").intel, table.questions) == ("s2", ("blue",), 0)


def test_the_docks_buttons_still_ask_a_late_scorekeeper(table):
    table.dealt(*PLAIN).given(GUIDE, SEND).tap(table.phones["s2"], "own-decline").tap(table.laptop, "decline")
    assert (table.questions, table.taps) == (1, 3)


def test_a_resolved_card_does_not_look_like_a_waiting_one(table):
    def card():
        return next(each for each in table.laptop.buttons() if "试探 →" in "".join(words(each)))

    table.dealt(*PLAIN).given(GUIDE, c.Declare(plays=(Play(by="s1", card="probe", target="s2"),)))
    waiting = card()["style"]
    assert "已结算" not in table.laptop.text
    table.given(c.Resolve())
    assert card()["style"] != waiting and "已结算" in table.laptop.text


def test_a_card_is_offered_as_someone_elses_only_by_name_and_until_a_seat_is_tapped(table):
    phone = table.dealt(*PLAIN).given(GUIDE, SEND).phones["s3"]
    assert words(table.tap(phone, "play") and phone.find("lock")) == [table.phones["s1"].name, "锁定"]
    assert words(table.tap(phone, "s3") and phone.find("lock")) == ["锁定"]


def test_only_a_host_screen_offers_its_rights_and_only_until_a_phone_has_them(table):
    def offers(screen):
        return any(each.get("key") == "own-phone" for each in walk(screen.sync().page))

    wide_guest = table.local.wire(size=(1280, 720)).sit(table.local.code, "Guest")
    assert offers(table.laptop) and not offers(wide_guest)
    table.tap(table.laptop, "host-s2")
    assert table.phones["s2"].find("start") and not offers(table.laptop)


def test_starting_a_game_never_shows_the_starters_offers_unasked(table):
    phone = table.phones["s1"]
    table.tap(table.laptop, "host-s1").tap(
        phone, "lobby.settings", "fs.options.characters_offer", "done", "start", "any"
    )
    assert phone.find("choose") and not any(each.get("secret_shown") for each in phone.signals)
