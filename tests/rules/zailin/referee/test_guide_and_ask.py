"""What cases can't show: passing, hidden skills, changing between the layers, and what Ask assumes."""

import pytest

from companion.games.zailin.pack import PACK
from rules.core.model import Words
from rules.intel import commands as c
from rules.intel.ask.question import Question
from rules.intel.ask.scenes import blank_scene, scene_of
from rules.intel.box import Card, Usage
from rules.intel.commands import EndTurn, RecordIntel, Reveal
from rules.intel.play import Play
from rules.intel.referee.legality import playable
from rules.zailin.windows import Announce
from tests.rules.intel.by_hand.table import HOST, Zailin

BOX = PACK.printed_box()
SEND, ACCEPT, RESOLVE = c.Send(method="cipher"), c.SayAccept(), c.Resolve()


def play(by, what, target=None, **more):
    kind = "card" if what in {card.id for card in BOX.cards} else "skill"
    return Play(by=by, target=target, **{kind: what}, **more)


def declare(*words, **more):
    return c.Declare(plays=(play(*words, **more),))


def guided(*commands, **seats):
    table = Zailin(**seats).do(c.SetGuide(on=True))
    for command in commands:
        table.do(command)
    return table


def asked(*plays, scene=None):
    question = Question(
        scene=scene or blank_scene(PACK.rules.edition, BOX, "ABCDE"), assumes_counts=scene is None
    )
    for each in plays:
        question = question.with_play(play(*each.split()))
    return question


def test_when_everyone_has_passed_an_acceptance_only_the_receipt_is_left():
    table = guided(SEND, ACCEPT, *(c.Pass(seat=seat) for seat in "CDEFA"))
    assert table.refuses(declare("D", "intercept")) == "zl.window_spent"
    assert table.do(c.Accept(intel="red")).seat("B").intel == ("red",)


def test_a_stack_resolves_once_all_but_its_newest_player_have_passed():
    table = guided(declare("A", "lock", "C"), *(c.Pass(seat=seat) for seat in "BCDE"))
    assert table.refuses(c.Pass(seat="E")) == "moved_on"
    assert table.do(c.Pass(seat="F")).public.locked == ("C",)


def test_announcing_opens_a_window_for_the_others():
    table = guided()
    assert "order" not in playable(table.state, "B")
    assert table.do(Announce()).public.priority == tuple("BCDEF")
    assert playable(table.state, "A", "B") == ["order", "lock"]


def test_guide_wants_one_send_and_counts_one_that_track_recorded():
    assert guided().refuses(EndTurn()) == "zl.must_send"
    table = Zailin().do(RecordIntel(seat="C", intel="red")).do(c.ResumeTurn()).do(c.SetGuide(on=True))
    assert table.refuses(SEND) == "zl.one_send"
    assert table.do(EndTurn()).state.turn == "B"


def test_recording_by_hand_lands_the_travelling_intel():
    table = guided(SEND, ACCEPT, declare("D", "intercept"), RecordIntel(seat="D", intel="blue"))
    assert (table.state.flight, table.state.stack, table.seat("D").intel) == (None, (), ("blue",))


def test_leaving_guide_keeps_the_stack_and_the_intel():
    table = guided(SEND, ACCEPT, declare("D", "intercept"), c.SetGuide(on=False))
    assert (table.state.flight.at, len(table.state.stack), table.state.turn) == ("B", 1, "A")
    assert table.do(c.Resolve()).state.flight.at == "D"


def test_a_fatal_receipt_waits_and_nothing_can_be_played_on_it():
    table = guided(SEND, ACCEPT, c.Accept(intel="black", ends_turn=True), B="black black")
    assert table.refuses(declare("C", "burn", "B")) == "confirm_first"
    assert table.confirm("A").shown == "B" and table.state.flight is None


def test_a_late_tap_does_not_land_in_the_next_window():
    table = guided(SEND)
    late = c.Decline(moment=table.state.moment)
    assert table.do(late).refuses(late) == "moved_on"


@pytest.mark.parametrize("character", ["emei_peak", "flash"])
def test_anyone_but_its_owner_is_believed_about_a_face_down_card(character):
    table = guided(SEND, ACCEPT, D=character).do(declare("D", "cut_in"), HOST)
    assert "please_turn_up" in table.codes and table.seat("D").character is None


def test_its_owner_turns_a_character_up_by_using_it():
    table = guided(SEND, ACCEPT, D="emei_peak", E="flash")
    assert table.refuses(declare("E", "cut_in"), "E") == "not_their_skill"
    assert table.do(declare("D", "cut_in"), "D").seat("D").character.id == "emei_peak"


def test_only_a_face_up_character_is_cued():
    table = guided(declare("A", "probe", "B"), declare("C", "counter"), B="blade up", D="decoder")
    assert [(cue.seat, cue.skill) for cue in table.state.triggered] == [("B", "killing_intent")]


def test_a_burn_of_any_colour_asks_which():
    table = guided(B="red blue", D="flash")
    choices = PACK.rules.edition.choices(table.state, play("D", "snipe", "B"))
    assert [each.label for each in choices] == ["red", "blue"]
    assert table.do(c.Declare(plays=(choices[1].play,))).do(RESOLVE).seat("B").intel == ("red",)


def test_a_rewritten_skill_loses_its_printed_rules():
    ghost = BOX.character("old_ghost")
    plain = tuple(PACK.editing.editable.skill(each.id, each.name, each.text, "") for each in ghost.skills)
    table = guided(B="old_ghost")
    assert table.refuses(declare("A", "probe", "B")) == "zl.shielded"
    table.state = table.state.but(box=BOX.but(characters=(ghost.but(skills=plain),)))
    assert len(table.do(declare("A", "probe", "B")).do(declare("B", "poker_face")).state.stack) == 2


def test_a_tables_own_card_and_wording_are_followed():
    words = Words("大家各抽一张", "Everyone draws one")
    own = Card(id="feast", name=Words("聚餐", "Feast"), text=words, usage=Usage(), source="table")
    cards = tuple(each.but(text=words, source="table") for each in BOX.cards)
    scene = blank_scene(PACK.rules.edition, BOX.but(cards=cards, own_cards=(own,)), "ABCDE")
    [feast] = [each.play for each in PACK.rules.edition.other_plays(scene, "B") if each.play.card == "feast"]
    notes = asked("E probe A", scene=scene).with_play(feast).answer().notes
    quoted = [(note.code, note.source) for note in notes if note.args.get("effect") == words]
    assert quoted == [("zl.house_text", "table"), ("fs.skill_effect", "table")]


@pytest.mark.parametrize(
    ("plays", "intel_at"),
    [
        (["A intercept", "B intercept"], "B"),
        (["A intercept", "B counter"], None),
        (["A lure"], None),
        (["A divert C", "B discord D"], "D"),
        (["B swap"], "A"),
        (["E lock A", "B intercept"], "B"),
        (["A divert C", "D intercept"], "D"),
        (["A order", "C cut_in"], "C"),
    ],
)
def test_ask_assumes_the_windows_that_the_plays_need(plays, intel_at):
    reading = asked(*plays).read()
    assert (reading.answer.refusal, reading.intel_at) == (None, intel_at)


def receipt(colour, **seats):
    scene = scene_of(Zailin(**seats).public)
    reading = asked("B divert D", scene=scene).but(colour=colour).read()
    return [each.what.code.removeprefix("zl.") for each in reading.receipt.consequences]


def test_ask_tells_what_a_receipt_brings_with_an_if_for_each_secret():
    assert receipt("red_blue", D="beauty red red") == ["if_faction", "if_mission"]
    assert receipt("red", D="holmes", A="seven_hundred") == ["may_use"]
    fatal = receipt("black", D="old_ghost black black", B="dai_li up")
    assert fatal == ["dies", "killer", "killer", "may_stay_hidden", "may_meet", "may_meet", "hidden_mission"]


@pytest.mark.parametrize(("option", "may_decode"), [("turns_it_up", False), ("only_looks", True)])
def test_quick_read_may_leave_the_intel_face_up_for_the_rest_of_its_way(option, may_decode):
    table = guided(SEND, D="decoder")
    assert option in [each.label for each in PACK.rules.edition.choices(table.state, play("D", "quick_read"))]
    table.do(declare("D", "quick_read", option=option), "D").do(RESOLVE).do(c.Decline())
    assert ("decode" in playable(table.state, "C")) == may_decode


@pytest.mark.parametrize(
    ("skill", "option", "owner"),
    [("switcheroo", "replaces_it", "D"), ("switcheroo", "keeps_it", "A"), ("hat_trick", None, "D")],
)
def test_replaced_intel_is_face_down_and_its_replacers_and_can_still_be_intercepted(skill, option, owner):
    plays = declare("C", "intercept"), declare("D", skill, option=option)
    flight = guided(c.Send(method="text"), ACCEPT, *plays, RESOLVE, D=BOX.owner(skill).id).state.flight
    assert (flight.at, flight.owner, flight.face_up) == ("C", owner, owner == "A")


def test_narrow_escape_needs_an_identity_that_is_yet_to_be_shown():
    table = guided(B="beret up black").do(Reveal(seat="B"), "B")
    assert table.refuses(declare("B", "narrow_escape"), "B") == "zl.identity_spent"
