import pytest

from companion.text import Text
from rules.core.model import Actor
from rules.intel import commands as c
from rules.intel.tracking.corrections import AddForgotten
from tests.rules.fengsheng.random_play import HOST
from tests.rules.fengsheng.table import Table, declare


def test_a_harmless_entry_lands_at_once_from_any_seat():
    table = Table(guided=False).do(c.RecordIntel(seat="C", intel="red"), "E")
    assert (table.intel("C"), table.said, table.step.tells) == (("red",), "C gets red intel from A", False)
    assert table.do(c.Move(seat="C", intel="red", to="D")).intel("D") == ("red",)
    assert table.refuses(c.Burn(seat="C", intel="red")) == "no_such_intel"
    assert table.do(c.Burn(seat="D", intel="red")).intel("D") == ()


@pytest.mark.parametrize(
    ("held", "intel", "waits"),
    [
        ("black black", "black", True),
        ("red red", "red", True),
        ("blue blue", "red_blue", True),
        ("red red red", "red", False),
        ("qibai red red red blue", "blue", True),
        ("holmes red red red blue", "blue", False),
    ],
)
def test_what_waits_is_judged_on_public_facts(held, intel, waits):
    assert bool(Table(B=held).do(c.RecordIntel(seat="B", intel=intel)).public.pending) is waits


def test_a_fatal_black_needs_a_second_person_and_a_sender():
    table = Table(B="old_gun black black").do(c.RecordIntel(seat="B", intel="black"), "A")
    assert (table.said, table.intel("B")) == ("To confirm: B gets black intel from A", ("black", "black"))
    assert table.refuses(c.Confirm(pending=1, killer="A"), "A") == "second_person"
    assert table.refuses(c.Confirm(pending=1, killer="A"), "C") == "second_person"
    assert table.refuses(c.Confirm(pending=1), "B") == "name_the_sender"
    table.do(c.Confirm(pending=1, killer="D"), "B")
    assert (table.seat("B").identity, table.seat("B").character.id) == ("bureau", "old_gun")
    assert (table.state.exits[0].killer, table.step.tells) == ("D", True)
    assert table.refuses(c.Confirm(pending=1, killer="D")) == "moved_on"


def test_the_host_confirms_their_own_entry_only_when_alone():
    table = Table(A="blue blue").do(c.RecordIntel(seat="A", intel="blue"))
    assert table.refuses(c.Confirm(pending=1)) == "second_person"
    table.do(c.Confirm(pending=1), HOST.but(alone=True))
    assert (table.state.stage, table.step.tells) == ("playing", True)


def test_moves_and_corrections_wait_too():
    assert Table(A="red red", B="red").do(c.Move(seat="B", intel="red", to="A")).public.pending
    assert Table(B="black black").do(AddForgotten(seat="B", intel="black")).public.pending[0].fatal


def test_a_waiting_entry_freezes_only_its_own_seat():
    table = Table(B="black black").do(c.RecordIntel(seat="B", intel="black"))
    assert table.refuses(c.Burn(seat="B", intel="black")) == "confirm_first"
    assert table.do(c.RecordIntel(seat="C", intel="red")).intel("C") == ("red",)
    assert table.play("C", "burn", "B").refuses(c.Resolve()) == "confirm_first"
    assert table.do(c.Reject(pending=1), "D").resolve().intel("B") == ("black",)


def test_intel_that_is_being_accepted_goes_nowhere_else():
    table = Table(B="black black").send().do(c.Accept(intel="black"))
    assert table.refuses(declare("C", "intercept")) == "confirm_first"
    assert table.do(c.SetTurn(seat="C")).refuses(c.Send(method="text")) == "confirm_first"


def test_recording_lands_the_intel_that_a_ruling_left_in_the_air():
    table = Table(guided=False).send().use("A", "lock", "D").do(c.RecordIntel(seat="C", intel="red"))
    assert (table.at, table.state.locked, table.intel("C")) == (None, (), ("red",))


def test_a_seat_holds_only_so_much():
    assert Table(C="red " * 20).refuses(AddForgotten(seat="C", intel="blue")) == "too_much_intel"


def test_a_death_by_mistake_can_be_put_right():
    table = Table().kill("B")
    assert table.refuses(c.RecordIntel(seat="B", intel="red")) == "not_alive"
    assert table.refuses(c.SetStatus(seat="B", status="revive")) == "correct_black_first"
    table.do(c.Burn(seat="B", intel="black")).enter(c.SetStatus(seat="B", status="revive"))
    assert (table.priority, table.state.exits) == ("ABCDE", ())


def test_a_wrong_character_can_be_put_right_and_its_mission_is_checked():
    assert (
        Table(C="dai_li red red red")
        .enter(c.CorrectCharacter(seat="C", character="holmes"), by="C")
        .declarers
        == "C"
    )


def test_only_the_owner_or_host_uncovers_a_seat():
    table = Table(B="flash")
    for command in (c.TurnCharacter(seat="B", face_up=True), c.Reveal(seat="B")):
        assert table.refuses(command, "A") == "owner_or_host_only"
    assert table.do(c.Reveal(seat="B"), Actor(seat="A", host=True)).seat("B").character.id == "flash"
    assert table.do(c.TurnCharacter(seat="B", face_up=False), "B").seat("B").character is None


def test_the_card_that_landed_first_is_confirmed_first():
    table = Table(guided=False, B="blue blue", D="red red")
    table.do(c.RecordIntel(seat="B", intel="blue"), "A").do(c.RecordIntel(seat="D", intel="red"), "A")
    assert table.refuses(c.Confirm(pending=table.state.pending[1].id), "D") == "confirm_first"
    assert table.confirm().declarers == "B"


@pytest.mark.parametrize("seat", "ABC")
def test_in_guide_recording_on_any_seat_lands_the_travelling_intel(seat):
    table = Table(A="dai_li").send().use("A", "lock", "D").do(c.RecordIntel(seat=seat, intel="red"))
    assert (table.at, table.state.locked, table.intel(seat)) == (None, (), ("red",))
    assert table.codes[0] == "accept"


def test_recording_the_travelling_intel_resolves_the_waiting_cards_first():
    table = Table(C="black black").send().play("C", "intercept").play("C", "burn", "C")
    table.do(c.RecordIntel(seat="C", intel="black"))
    assert (table.at, table.state.stack, table.state.pending) == (None, (), ())
    assert (table.intel("C"), table.codes[0]) == (("black", "black"), "resolved_to_record")


def test_a_card_that_a_skill_places_meanwhile_leaves_the_intel_travelling():
    table = Table(C="black_rose").send()
    skill = table.secret("C").usable[0].id
    table.use("C", skill, "D").do(c.RecordIntel(seat="D", intel="black"))
    assert (table.at, table.intel("D")) == ("B", ("black",))
    assert table.do(c.RecordIntel(seat="E", intel="black")).at is None


@pytest.mark.parametrize(
    ("killer", "news"),
    [("D", "B dies of a third black intel, from D"), ("nobody", "B has three black intel and dies")],
)
def test_a_death_names_its_killer_in_the_log_and_the_announcement(killer, news):
    table = Table(B="black black").give("B", "black", killer)
    assert news in table.said and Text("en").note(table.step.news, {"B": "B", "D": "D"}) == news


def test_duckweed_can_be_named_for_the_card_that_she_places_as_she_dies():
    table = Table(B="duckweed", D="black black").enter(c.SetStatus(seat="C", status="leave")).kill("B")
    table.skill("B", table.secret("B").triggered[0].skill)
    table.do(table.cards("D black"))
    assert table.public.pending[0].senders == ("A", "D", "E", "B")
    assert table.confirm("B").public.exits[-1].killer == "B"


def test_track_cues_the_current_players_skills_as_the_senders():
    table = Table(guided=False, A="dai_li")
    assert table.do(c.RecordIntel(seat="B", intel="red")).triggered == [("A", "hidden_dagger")]
    assert table.do(c.EndTurn()).do(c.RecordIntel(seat="C", intel="red")).triggered == []


def test_carrying_out_one_trigger_leaves_the_others():
    table = Table(A="sixth_sister", B="old_ghost", C="blade").kill("B")
    waiting = table.triggered
    assert len(waiting) == 3 and table.skill("A", "search").chore("A red").triggered == waiting[1:]


def test_an_owner_corrects_a_face_down_character_unseen():
    seen = []
    for character in ("old_gun", "flash"):
        table = Table(B="old_ghost").do(c.CorrectCharacter(seat="B", character=character), "B")
        seen.append((table.public, table.said, table.confirm().public, table.said))
        assert table.secret("B").character.id == character and table.seat("B").face_down
    assert seen[0] == seen[1]
    assert table.enter(c.CorrectCharacter(seat="B", character="old_gun")).seat("B").character.id == "old_gun"


@pytest.mark.parametrize("uncover", [c.TurnCharacter(seat="C", face_up=True), c.Reveal(seat="C")])
def test_xiaobai_is_blown_on_turning_up_with_six(uncover):
    table = Table(C="xiaobai red red blue blue black").do(c.TurnCharacter(seat="C", face_up=False), "C")
    assert table.give("C", "black").seat("C").status == "alive"
    assert table.enter(uncover, by="C").seat("C").status == "dead"
