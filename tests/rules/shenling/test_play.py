import pytest

from companion.games.registry import PACKS
from companion.text import Text
from rules.core.game import Command
from rules.core.model import Actor, Refusal
from rules.shenling import commands as c
from rules.shenling.state import MAX_NAME, MAX_NOTE, Options
from tests.rules.shenling.random_play import GAME, HOST

NAMES = {seat: seat for seat in "ABCDEFG"}


class Battle:
    def __init__(self, seats="ABC", **options):
        self.steps = [GAME.start(PACKS["shenling"].printed_box(), Options(**options), seats, "A", ())]

    @property
    def state(self):
        return self.steps[-1].state

    @property
    def view(self):
        return GAME.view(self.state, None)

    @property
    def said(self):
        return [Text("en").note(each, NAMES) for each in self.steps[-1].notes]

    def do(self, *commands, by="A"):
        for command in commands:
            self.steps.append(GAME.apply(self.state, command, HOST if by is HOST else Actor(seat=by)))
        return self

    def refuses(self, command, by="A"):
        return refusal(lambda: self.do(command, by=by))

    def defeat(self, seat):
        return self.do(god(seat, -99), c.ConfirmOut(seat=seat))


def refusal(action):
    with pytest.raises(Refusal) as caught:
        action()
    assert Text("zh").note(caught.value.note, NAMES)
    return Text("en").note(caught.value.note, NAMES)


def god(seat, by):
    return c.ChangeEnergy(seat=seat, counter="god", by=by)


def test_everyone_starts_with_the_tables_numbers():
    assert {(each.god, each.temple) for each in Battle("ABCDEF").view.seats} == {(15, 5)}
    assert {(each.god, each.temple) for each in Battle(god_energy=30, temple_energy=0).view.seats} == {
        (30, 0)
    }


@pytest.mark.parametrize(
    ("table", "why"),
    [
        ({"seats": "A"}, "Kamigami Battles takes 2 to 6 players"),
        ({"seats": "ABCDEFG"}, "Kamigami Battles takes 2 to 6 players"),
        ({"god_energy": 0}, "A god's starting energy must be between 1 and 99"),
        ({"temple_energy": 100}, "A temple's starting energy must be between 0 and 99"),
        ({"race": True, "god_energy": 25}, "The winning energy must be above the starting 25"),
    ],
)
def test_an_impossible_table_is_refused(table, why):
    assert refusal(lambda: Battle(**table)) == why


def test_the_set_up_list_goes_away_once_ticked_or_ignored():
    game = Battle().do(c.Tick(item="deck"), c.Tick(item="warriors"), c.Tick(item="gods"))
    assert not game.view.setting_up
    assert game.refuses(c.Tick(item="deck")) == "That is already so"
    assert game.refuses(c.Tick(item="tea")) == "The set-up list has no such item"
    assert game.do(c.Tick(item="deck", done=False)).view.setting_up
    assert [each.done for each in game.view.setup] == [False, True, True]
    assert not game.do(c.EndTurn()).view.setting_up


def test_gods_and_temples_may_be_named():
    game = Battle().do(c.SetName(seat="B", counter="god", text=" {奥丁} "))
    assert game.said == ["B's god's name: {奥丁}"]
    assert game.do(c.SetName(seat="B", counter="god", text="")).view.seat("B").god_name == ""
    assert "may have 20" in game.refuses(c.SetName(seat="B", counter="temple", text="x" * (MAX_NAME + 1)))
    assert "U+001B" in game.refuses(c.SetName(seat="B", counter="temple", text="\x1b[2J"))


def test_a_player_is_reminded_of_their_own_notes_as_they_prepare():
    game = Battle().do(c.SetNote(seat="B", skill="spirit", text="抽一张"), by="B")
    game.do(c.SetNote(seat="B", skill="temple", text="回一点"), by=HOST)
    assert game.view.reminders == ()
    assert [each.text for each in game.do(c.EndTurn()).view.reminders] == ["抽一张", "回一点"]
    assert game.do(c.SetPhase(phase="draw")).view.reminders == ()
    assert game.refuses(c.SetNote(seat="B", skill="spirit", text="")) == "Only B or the host can do that"
    assert "may have 200" in game.refuses(c.SetNote(seat="A", skill="spirit", text="x" * (MAX_NOTE + 1)))


def test_a_turn_can_be_stepped_through_six_phases():
    game, seen = Battle(), ["prepare"]
    while game.view.next_phase:
        seen.append(game.do(c.SetPhase(phase=game.view.next_phase, turn_number=1)).view.phase)
    assert seen == ["prepare", "draw", "play", "recruit", "discard", "end"]


@pytest.mark.parametrize(("twice", "prompt"), [(False, "把手牌补到五张"), (True, "不论手里有几张，再抽五张")])
def test_the_draw_prompt_follows_the_option(twice, prompt):
    assert Battle(draw_twice=twice).do(c.SetPhase(phase="draw")).view.prompt.zh == prompt


def test_two_taps_end_one_turn():
    game = Battle(track_cost=True).do(c.EndTurn(turn_number=1))
    for late in c.EndTurn(), c.SetPhase(phase="end"), c.AddCost(by=1), c.Recruit(kind="servant", price=0):
        assert game.refuses(late.but(turn_number=1)) == "That turn has already ended"
    assert (game.view.turn, game.view.turn_number) == ("B", 2)


def test_turns_skip_those_who_are_out_and_follow_new_seats():
    game = Battle("ABCD").defeat("B").do(c.EndTurn())
    assert game.view.turn == "C"
    assert game.refuses(c.SetTurn(seat="B")) == "B is no longer in play"
    assert game.do(c.SetTurn(seat="A")).view.turn == "A"
    assert GAME.apply(GAME.reseat(game.state, "ZADCB"), c.EndTurn(), HOST).state.turn == "D"


def test_a_run_of_taps_on_one_counter_is_one_step():
    run = god("B", -1).joined(god("B", -1).joined(god("B", -1)))
    assert Battle().do(run).said == ["B's god: 15 → 12"]
    for other in god("C", -1), god("B", -1).but(counter="temple"), c.AddCost(by=-1), c.EndTurn():
        assert god("B", -1).joined(other) is None
    assert c.AddCost(by=1, turn_number=2).joined(c.AddCost(by=1, turn_number=1)) is None


def test_a_blow_that_two_people_enter_is_queried_once():
    assert god("B", -1).echo() == god("B", -5).echo() != god("B", 1).echo()
    assert god("B", -1).joined(god("B", -1)).echo() is None


def test_a_god_at_zero_stays_in_until_that_is_confirmed():
    game = Battle().do(god("B", -20))
    assert (game.view.seat("B").god, game.view.seat("B").falling) == (0, True)
    assert game.refuses(god("B", -1)) == "Energy must be between 0 and 99"
    assert game.do(c.EndTurn()).view.turn == "B"
    assert not game.do(god("B", 1)).view.seat("B").falling
    assert game.refuses(c.ConfirmOut(seat="B")) == "B's god still has energy"
    assert game.defeat("B").said == ["B's god has no energy left and is out", "It is C's turn"]


def test_a_temple_at_zero_puts_nobody_out():
    assert not Battle().do(c.ChangeEnergy(seat="B", counter="temple", by=-5)).view.seat("B").falling


def test_an_elimination_can_be_put_right():
    game = Battle().defeat("B").do(c.Reinstate(seat="B"))
    assert (game.view.seat("B").status, game.view.seat("B").god, game.view.exits) == ("alive", 1, ())


def test_the_last_god_standing_wins():
    game = Battle().defeat("A")
    assert GAME.result(game.state) is None
    assert GAME.result(game.do(c.Leave(seat="B")).state).winners == ("C",)
    assert game.refuses(god("C", -1)) == "The game is over"


def test_when_the_last_two_fall_together_the_order_of_confirming_picks_no_winner():
    def both_down():
        return Battle("AB").do(god("A", -15), god("B", -15), c.ConfirmOut(seat="A"))

    assert both_down().view.ending is None
    assert GAME.result(both_down().do(c.ConfirmOut(seat="B")).state).winners == ()
    assert GAME.result(both_down().do(god("B", 1)).state).winners == ("B",)


def test_reaching_the_threshold_wins_only_by_option_and_once_confirmed():
    assert Battle().do(god("B", 10)).refuses(c.ConfirmWin(seat="B")) == "B has not won on energy"
    game = Battle(race=True).do(god("B", 9))
    assert not game.view.seat("B").ascending
    assert game.do(god("B", 1)).view.seat("B").ascending
    assert GAME.result(game.state) is None
    assert GAME.result(game.do(c.ConfirmWin(seat="B")).state).winners == ("B",)


def test_the_host_can_end_a_game_or_correct_its_result():
    game = Battle("AB").defeat("A")
    assert game.refuses(c.EndByHand(winners=("A",))) == "Only the host can do that"
    assert game.refuses(c.EndByHand(winners=("Z",)), by=HOST) == "That player is not in this game"
    assert game.do(c.EndByHand(winners=("B", "A", "A")), by=HOST).view.winners == ("A", "B")


def test_coins_are_gained_spent_and_lost_with_no_phase_to_step_through():
    game = Battle(track_cost=True).do(c.AddCost(by=8))
    assert (game.view.cost, game.view.phase) == (8, "play")
    assert game.do(c.Recruit(kind="warrior", price=5)).said == [
        "A recruits a warrior for 5",
        "A recruit goes on top of your draw pile",
        "Refill the offer to six kinds of warrior",
    ]
    assert game.refuses(c.Recruit(kind="servant", price=4)) == "That costs 4, with only 3 left"
    assert game.refuses(c.Recruit(kind="servant", price=-1)) == "Coins must be between 0 and 999"
    game.do(c.Recruit(kind="servant", price=2), c.AddCost(by=1))
    assert (game.view.phase, [each.code for each in game.view.reminders]) == ("recruit", ["sl.goes_on_top"])
    assert game.do(c.EndTurn()).said[1] == "A loses unspent coins: 2"
    assert (game.view.cost, game.view.recruited) == (0, ())
    assert game.do(c.AddCost(by=2), c.AddCost(by=-5)).view.cost == 0


def test_a_table_that_does_not_track_coins_is_still_reminded_where_recruits_go():
    game = Battle().do(c.SetPhase(phase="recruit"))
    assert (game.view.cost, len(game.view.reminders)) == (None, 2)
    assert game.refuses(c.AddCost(by=1)) == "This game doesn't track coins"


def test_a_command_of_another_game_is_refused():
    assert "moved on" in Battle().refuses(Command())


def test_the_recap_has_energy_by_turn_and_the_order_of_elimination():
    game = Battle().do(god("B", -4), c.EndTurn(), god("B", 6)).defeat("C").do(c.EndTurn())
    with pytest.raises(ValueError, match="finished"):
        GAME.recap([step.state for step in game.steps])
    recap = GAME.recap([step.state for step in game.defeat("B").steps])
    assert [line.god for line in recap.lines] == [(15, 15, 15, 15), (15, 11, 17, 0), (15, 15, 0)]
    assert (recap.turns, recap.peak) == (("A", "B", "A"), 17)
    assert recap.end.exits == (("C", "out", 2), ("B", "out", 3))


@pytest.mark.parametrize("counted_when_stored", [True, False])
def test_correcting_the_marker_adds_no_turn_to_the_recap(counted_when_stored):
    game = Battle().do(c.SetTurn(seat="C"), god("B", -4), c.EndTurn(), c.SetTurn(seat="C"), god("B", -1))
    game.do(c.EndTurn()).defeat("B").defeat("C")
    recap = GAME.recap([s.state if counted_when_stored else s.state.but(turn_count=None) for s in game.steps])
    assert (recap.turns, game.view.turn_shown) == (("C", "A"), 2)
    assert (recap.lines[1].god, recap.end.exits[0]) == ((15, 10, 0), ("B", "out", 2))


def test_a_run_of_taps_that_cancels_out_is_not_told_as_a_change():
    game = Battle(track_cost=True)
    assert game.do(god("B", 1).joined(god("B", -1))).said == ["B's god stays at 15"]
    assert game.do(c.AddCost(by=-1).joined(c.AddCost(by=1))).said == ["A's coins stay at 0"]
