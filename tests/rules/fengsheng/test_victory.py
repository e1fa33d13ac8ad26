import pytest

from rules.core.model import Actor
from rules.intel import commands as c
from tests.rules.fengsheng.random_play import GAME
from tests.rules.fengsheng.table import BOX, Table

# C is the 打酱油的 unless a test deals otherwise.


def test_a_win_shows_only_the_declarer_until_the_host_opens_it():
    table = Table(A="flash red red", D="old_gun").kill("D").give("A", "red")
    assert (table.declarers, table.seat("A").character.id, table.seat("B").identity) == ("A", "flash", None)
    assert (table.public.wins, GAME.result(table.state)) == ((), None)
    assert table.refuses(c.EndTurn()) == "not_while_declared"
    assert table.refuses(c.OpenAll(), "A") == "host_only"
    assert table.open() == "AD"
    assert all(seat.identity for seat in table.public.seats)
    assert GAME.result(table.state).sides["C"] == "drifter"
    assert table.refuses(c.RecordIntel(seat="A", intel="red")) == "not_while_over"


def test_the_other_colour_and_a_teammates_intel_do_nothing():
    assert not Table(A="blue blue red red", D="red red").give("A", "blue").declarers


def test_two_colour_intel_counts_as_both():
    assert Table(B="red_blue blue_black").give("B", "red_blue").open() == "BE"


def test_the_last_faction_and_the_last_player_win():
    assert Table().kill("B").kill("C").kill("E").open() == "AD"
    table = Table("UBDD").kill("A").kill("B")
    assert not table.declarers
    assert table.kill("C").open() == "D"


@pytest.mark.parametrize(
    ("character", "held", "last"),
    [
        *[(each, "red red", "red") for each in ("old_gun", "holmes", "director")],
        *[(each, "blue blue", "blue") for each in ("decoder", "emei_peak", "dai_li")],
        ("sixth_sister", "red red blue blue black", "black"),
        ("qibai", "red red blue blue black", "blue"),
    ],
)
def test_a_collecting_mission_wins_on_its_last_card_and_only_for_a_drifter(character, held, last):
    table = Table(C=f"{character} {held}")
    assert not table.give("A", "red").declarers
    assert table.give("C", last).open() == "C"
    other_side = "UBBUB" if last == "red" else "UBUUB"
    assert not Table(other_side, C=f"{character} {held}").give("C", last).declarers


@pytest.mark.parametrize("character", ["oriole", "blade", "little_ma"])
def test_both_factions_must_bleed(character):
    table = Table(C=character).kill("B").kill("E")
    assert not table.declarers
    assert table.kill("D").open() == "C"
    assert not Table(C=character).kill("C").kill("B").kill("D").declarers


@pytest.mark.parametrize(
    ("character", "victim", "near_miss"), [("black_rose", "red red blue", "red blue"), ("flash", "", "red")]
)
def test_a_personal_kill_of_the_right_victim(character, victim, near_miss):
    assert Table(C=character, B=victim).kill("B", "C").open() == "C"
    assert not Table(C=character, B=near_miss).kill("B", "C").declarers
    assert not Table(C=character, B=victim).kill("B", "A").declarers


def test_the_hitman_needs_a_later_death():
    table = Table(C="hitman").kill("B", "C").kill("A", "D")
    assert not table.declarers
    assert table.kill("D", "C").open() == "C"


def test_duckweed_dies_but_not_first():
    assert Table(C="duckweed").kill("B").kill("C").open() == "C"
    assert not Table(C="duckweed").kill("C").kill("B").declarers


def test_xiaobai_dies_first_or_sees_a_faction_wiped_out():
    assert Table(C="xiaobai").kill("C").open() == "C"
    assert not Table(C="xiaobai").kill("B").kill("C").kill("A").declarers
    assert Table(C="xiaobai").kill("B").kill("E").open() == "C"


@pytest.mark.parametrize(
    ("rider", "declarer", "winners"),
    [
        ("beauty black", "holmes", "ACD"),
        ("beauty black", "old_gun", "ACD"),
        ("beauty black black", "holmes", "AD"),
        ("beauty", "sixth_sister", "AD"),
        ("masked_man black black", "sixth_sister", "ACD"),
        ("masked_man", "holmes", "AD"),
        ("viper", "holmes", "C"),
    ],
)
def test_a_win_that_rides_on_or_replaces_anothers(rider, declarer, winners):
    table = Table(A=f"{declarer} red red", C=rider).give("A", "red")
    assert (table.declarers, table.open()) == ("A", winners)


def test_the_viper_loses_his_chance_with_the_first_death():
    assert Table(A="red red", C="viper").kill("B").give("A", "red").open() == "AD"


@pytest.mark.parametrize(("claimant", "winners"), [("viper", "C"), ("beauty", "AC")])
def test_claiming_a_riding_mission_changes_nothing(claimant, winners):
    table = Table("UBDD", A="holmes red red", C=claimant, D="masked_man").give("A", "red")
    assert table.do(c.Claim(seat="C")).do(c.JudgeClaim(seat="C", upheld=True)).open() == winners


def test_perfume_has_no_mission_but_may_outlive_everyone():
    table = Table("UBD", C="perfume red red red blue blue").give("C", "blue")
    assert not table.kill("A").answer("C", use=False).declarers
    assert table.kill("B").answer("C", use=False).open() == "C"


@pytest.mark.parametrize("character", ["old_ghost", "old_jin", "steel_agent", "beret", "thief"])
def test_a_mission_about_a_hand_is_claimed_and_confirmed(character):
    table = Table(C=f"{character} red red red blue blue").give("C", "blue")
    if character == "old_ghost":
        table.kill("C")
    assert not table.declarers
    assert table.do(c.Claim(seat="C"), "C").seat("C").character == BOX.character(character)
    assert table.refuses(c.JudgeClaim(seat="C", upheld=True), "C") == "second_person"
    assert table.do(c.JudgeClaim(seat="C", upheld=True), "A").open() == "C"


def test_a_claim_that_fails_lets_play_go_on():
    table = Table().do(c.Claim(seat="B"), "B")
    assert table.do(c.JudgeClaim(seat="B", upheld=False)).state.stage == "playing"
    assert table.refuses(c.Claim(seat="C"), "B") == "owner_or_host_only"


def test_a_claim_can_join_a_declared_win_and_holds_up_the_opening():
    table = Table(A="red red", C="thief").give("A", "red").do(c.Claim(seat="C"), "C")
    assert table.refuses(c.OpenAll()) == "claim_first"
    assert table.do(c.JudgeClaim(seat="C", upheld=True)).open() == "ACD"


def test_a_card_that_reads_differently_is_never_checked():
    table = Table(C="holmes red red")
    table.state = table.state.but(players=tuple(p.but(reads_differently=True) for p in table.state.players))
    assert not table.give("C", "red").declarers


@pytest.mark.parametrize("character", ["blade", "xiaobai"])
def test_going_home_reveals_nothing_and_meets_no_mission(character):
    table = Table("UBDUU", C=character).kill("A").enter(c.SetStatus(seat="B", status="leave"))
    assert (table.seat("B").status, table.seat("B").identity, table.declarers) == ("left", None, "")
    assert table.refuses(c.Claim(seat="B")) == "cannot_claim"


def test_the_host_can_end_any_game_by_hand():
    table = Table()
    assert table.refuses(c.EndByHand(winners=("B",)), "B") == "host_only"
    table.do(c.EndByHand(winners=("D", "B")), Actor(seat="A", host=True))
    assert GAME.result(table.state).winners == ("B", "D")


def credited(table):
    return GAME.result(table.state).winning_sides


@pytest.mark.parametrize("woman", "BC")
def test_a_woman_picked_with_gallantry_wins_without_her_side(woman):
    table = Table(A="qibai red red", **{woman: "sixth_sister"}).give("A", "red")
    assert table.do(c.ShareWin(seat="A", partner=woman), "A").open() == f"A{woman}D"
    assert credited(table) == ("underground",)


@pytest.mark.parametrize(
    ("drifter", "sides"), [("beauty", ("underground", "drifter")), ("viper", ("drifter",))]
)
def test_a_drifter_whose_mission_rides_on_a_win_is_credited(drifter, sides):
    table = Table(A="holmes red red", C=drifter).give("A", "red")
    table.open()
    assert credited(table) == sides


@pytest.mark.parametrize(
    ("winners", "sides"),
    [
        ("", ()),
        ("A", ("underground",)),
        ("ABD", ("underground",)),
        ("BC", ("drifter",)),
        ("BCE", ("bureau", "drifter")),
    ],
)
def test_a_mixed_win_by_hand_credits_only_a_faction_named_whole(winners, sides):
    assert credited(Table().do(c.EndByHand(winners=tuple(winners)))) == sides


@pytest.mark.parametrize("reads_differently", [False, True])
@pytest.mark.parametrize("character", ["old_jin", "steel_agent", "beret", "thief", "holmes", "perfume"])
def test_the_dead_cannot_claim_a_mission_for_the_living(character, reads_differently):
    table = Table(C=character).kill("C")
    players = tuple(each.but(reads_differently=reads_differently) for each in table.state.players)
    table.state = table.state.but(players=players)
    assert table.refuses(c.Claim(seat="C"), "C") == table.refuses(c.Claim(seat="C")) == "mission_needs_life"
    table.do(c.TurnCharacter(seat="C", face_up=False), "C")
    assert table.refuses(c.Claim(seat="C"), "C") == "mission_needs_life"


def test_a_claim_made_with_the_fatal_card_waiting_cannot_be_upheld():
    table = Table(C="thief black black").do(c.RecordIntel(seat="C", intel="black")).do(c.Claim(seat="C"), "C")
    assert table.confirm().refuses(c.JudgeClaim(seat="C", upheld=True)) == "mission_needs_life"
    assert table.do(c.JudgeClaim(seat="C", upheld=False)).state.stage == "playing"


def test_the_table_judges_a_dead_claim_when_the_card_is_unknown():
    table = Table().kill("C").do(c.Claim(seat="C"), "C")
    assert table.do(c.JudgeClaim(seat="C", upheld=True)).open() == "C"


@pytest.mark.parametrize(
    "stop",
    [c.Confirm(pending=1), c.JudgeClaim(seat="C", upheld=True), c.EndByHand(winners=("A",))],
    ids=lambda command: type(command).__name__,
)
def test_an_entry_that_a_win_overtakes_is_shown_as_dropped(stop):
    table = Table(A="red red", B="black black").do(c.Claim(seat="C"), "C")
    table.do(c.RecordIntel(seat="A", intel="red"), "E").do(c.RecordIntel(seat="B", intel="black"), "E").do(
        stop
    )
    assert "the entry waiting for B is dropped" in table.said
    assert (table.step.news.code, table.public.pending) == ("fs.entry_overtaken", ())
    assert table.codes[0] != "entry_overtaken"


@pytest.mark.parametrize("command", [c.EndByHand(winners=()), c.SetStatus(seat="C", status="leave")])
def test_a_claim_that_is_never_judged_is_shown_as_dropped(command):
    table = Table().do(c.Claim(seat="C"), "C").enter(command)
    assert "C's claim is dropped" in table.said and not table.public.claims
