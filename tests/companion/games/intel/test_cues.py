"""What a screen is told to play. tests/browser/test_motion.py watches a page play it."""

import json

import pytest

from companion.games.intel.screens.table_screen import geometry
from rules.core.model import Actor
from rules.diezhan.settling import NoRescue
from rules.intel import commands as c
from rules.intel.play import Play
from tests.support.later_boxes import HOST, dealt, give, play
from tests.support.motion import cues, show_ruling

CHARACTERS = {
    "fengsheng": "sixth_sister holmes masked_man dai_li old_gun",
    "zailin": "old_gun holmes old_ghost viper perfume",
    "diezhan": "old_han aurora han_mei xiaojiu li_xing",
}


class Game:
    """Five players, with s1 to play, and a table screen. s1 and s2 are 潜伏战线."""

    def __init__(self, local, monkeypatch, box="fengsheng", **options):
        self.local, self.phones = local, dealt(local, monkeypatch, box, CHARACTERS[box], **options)
        self.screen = local.host()
        self.seen()

    def seen(self):
        """What the table screen has been sent, less each show's plan."""
        self.shows = cues(self.screen)
        return [cue for show in self.shows for cue in show if cue["kind"] != "plan"]

    def after(self, *commands):
        """What the last of them plays."""
        for command in commands:
            self.seen()
            play(self.local, command)
        return self.seen()

    def confirm(self, **more):
        state = self.local.table.history.state
        confirmation = c.Confirm(pending=state.pending[0].id, turn=state.turn, **more)
        self.seen()
        play(self.local, confirmation, by=Actor(seat="s1", host=True))
        return self.seen()

    def undo(self, way="undo"):
        table = self.local.table
        self.local.run(table.undo_or_redo, HOST, getattr(table.history, way))


@pytest.fixture
def game(local, monkeypatch):
    return Game(local, monkeypatch)


def kinds(played):
    return [cue["kind"] for cue in played]


def route(cue):
    """The tiles that it goes between. They are numbered from 0, and seats from 1."""
    return cue["from"] and cue["from"]["tile"], cue["to"]["tile"]


def test_intel_flies_from_its_sender_to_the_next_slot_and_then_the_light_moves_on(game):
    flight, light = game.after(c.RecordIntel(seat="s4", intel="red"))
    assert (flight["kind"], route(flight), flight["to"]["slots"]) == ("fly", (0, 3), {"red": 0})
    assert (light["kind"], route(light)) == ("light", (0, 1))
    plan = geometry.plan(5, geometry.below_bar(1280, 720))
    assert game.shows[0][0]["tiles"][3] == pytest.approx(plan.tiles[3], abs=0.1)
    assert len(json.dumps(game.shows)) < 1000

    flight, _ = game.after(c.RecordIntel(seat="s4", intel="red", sender="s3"))
    assert (route(flight), flight["to"]["slots"]) == ((2, 3), {"red": 1})
    (placed,) = game.after(c.RecordIntel(seat="s2", intel="blue", how="placed"))
    assert route(placed) == (None, 1)


def test_intel_flies_at_a_table_that_keeps_no_history(local, monkeypatch):
    game = Game(local, monkeypatch, history=False)
    assert route(game.after(c.RecordIntel(seat="s4", intel="red"))[0]) == (0, 3)


def test_a_card_of_two_colours_fills_both_rows(local, monkeypatch):
    game = Game(local, monkeypatch, "diezhan")
    give(local, "s3", "black")
    flight = game.after(c.RecordIntel(seat="s3", intel="red_black"))[0]
    assert flight["to"]["slots"] == {"red": 0, "black": 1}


def test_intel_burns_and_moves_from_the_slot_that_it_leaves(game):
    give(game.local, "s3", "black", "black")
    (moved,) = game.after(c.Move(seat="s3", intel="black", to="s5"))
    assert (route(moved), moved["from"]["slots"], moved["to"]["slots"]) == (
        (2, 4),
        {"black": 1},
        {"black": 0},
    )
    (burnt,) = game.after(c.Burn(seat="s3", intel="black"))
    assert (burnt["kind"], burnt["at"]["tile"], burnt["at"]["slots"]) == ("burn", 2, {"black": 0})


def test_guided_intel_goes_round_face_down(game):
    (sent,) = game.after(c.SetGuide(on=True), c.Send(method="cipher"))
    (passed,) = game.after(c.Decline())
    assert [route(sent), route(passed)] == [(0, 1), (1, 2)] and "slots" not in sent["to"]


def test_a_fatal_card_waits_for_its_confirmation_and_then_the_identity_turns_over(game):
    give(game.local, "s4", "black", "black")
    assert not game.after(c.RecordIntel(seat="s4", intel="black"))
    assert game.shows[0][0]["is_asking"]
    flight, death, *_ = game.confirm(killer="s1")
    assert (route(flight), flight["to"]["slots"]) == ((0, 3), {"black": 2})
    assert (death["kind"], death["card"]["name"], death["card"]["identity"]) == (
        "death",
        "Alexandra",
        "军情处",
    )
    assert "来自 喆堃" in death["why"] and not game.shows[0][0]["is_asking"]


def test_a_death_shows_no_identity_in_a_box_that_hides_it(local, monkeypatch):
    game = Game(local, monkeypatch, "diezhan")
    give(local, "s4", "black", "black", "black")
    assert kinds(game.confirm()) == ["fly"]
    played = []
    while local.table.history.state.dying:
        played += game.after(NoRescue())
    assert kinds(played) == ["death"]
    assert (played[0]["card"]["identity"], played[0]["card"]["fill"]) == (None, None)


def test_an_identity_that_is_shown_later_turns_over_then(local, monkeypatch):
    game = Game(local, monkeypatch, "zailin")
    give(local, "s3", "black", "black", "black")
    _, death = game.confirm(killer="s1", killers={"s3": ()})
    assert death["card"]["identity"] is None
    (shown,) = game.after(c.Reveal(seat="s3"))
    assert shown["kind"] == "reveal" and shown["card"]["identity"]


def test_a_win_gives_its_reason_and_only_the_host_opens_the_seats(game):
    give(game.local, "s2", "red", "red", "red")
    flight, declared = game.confirm()
    assert (flight["kind"], declared["kind"], declared["why"]) == (
        "fly",
        "declare",
        "陳曉東 集齐了三张红色情报",
    )
    assert not any(word in json.dumps(game.shows, ensure_ascii=False) for word in ("军情处", "打酱油"))
    (opened,) = game.after(c.OpenAll())
    assert [(card["tile"], card["is_known"], card["has_won"]) for card in opened["cards"]] == [
        (1, True, True),
        (2, False, False),
        (3, False, False),
        (4, False, False),
        (0, False, True),
    ]
    assert all(card["identity"] for card in opened["cards"]) and opened["stamp"] == "潜伏战线胜利"


def test_a_shown_ruling_resolves_newest_first_and_only_once(game):
    show_ruling(game.local, Play(by="s3", card="intercept"), Play(by="s4", card="counter"))
    (ruling,) = game.seen()
    resolved = [ruling["cards"][place] for place in ruling["order"]]
    assert [(each["name"], each["outcome"]) for each in resolved] == [("识破", "生效"), ("截获", "被识破")]
    assert ruling["headline"] in game.screen.text and not cues(game.phones[0])
    game.screen.enter(game.screen.route)
    assert not game.seen()


def test_nothing_is_played_for_an_undo_a_redo_or_a_reload(game):
    assert game.after(c.RecordIntel(seat="s4", intel="red"))
    game.undo()
    assert cues(game.screen) == [[]]
    game.undo("redo")
    assert not cues(game.screen)
    game.screen.hang_up()
    give(game.local, "s2", "blue")
    assert not cues(game.screen.enter(game.screen.route))


def test_an_undo_and_a_step_that_are_seen_at_once_play_nothing(game):
    game.after(c.RecordIntel(seat="s4", intel="red"))
    table = game.local.table

    def both():
        table.undo_or_redo(HOST, table.history.undo)
        table.play(HOST, c.RecordIntel(seat="s3", intel="blue"), insist=True)

    game.local.run(both)
    assert not game.seen()


def test_a_sheet_ends_a_show_and_none_plays_over_it(game):
    game.after(c.RecordIntel(seat="s4", intel="red"))
    assert cues(game.screen.tap("menu")) == [[]]
    assert not game.after(c.RecordIntel(seat="s3", intel="red"))
    game.screen.signal("back")
    assert not game.seen()


def test_only_the_phones_that_a_step_reaches_are_sent_anything(game):
    for phone in game.phones:
        cues(phone)
    game.after(c.RecordIntel(seat="s4", intel="red"))
    sent = [[kinds(show) for show in cues(phone)] for phone in game.phones]
    assert sent == [[], [["glow"]], [], [["glow"]], []]
    assert not [each for phone in game.phones for each in phone.signals if "stage" in each]


def test_a_redraw_with_nothing_new_in_the_log_sends_no_cue(game):
    give(game.local, "s4", "black", "black", "black")
    game.seen()
    game.screen.signal("sound", True)
    assert not cues(game.screen.see("声音：开"))
    assert {"sound": False} in game.screen.tap("sound").signals
