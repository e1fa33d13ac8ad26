import pytest

from rules.core.model import Refusal
from rules.fengsheng import ask
from rules.fengsheng import commands as c
from tests.rules.fengsheng.table import BOX, Table, play


def blank():
    return ask.Question(scene=ask.blank_scene(BOX, "ABCD"))


def about(table):
    return ask.Question(scene=ask.scene_of(table.public))


def outcomes(question):
    return [(each.play.by, each.outcome) for each in question.answer().resolved]


def test_three_plays_are_enough_to_ask_about_the_counter_chain():
    question = blank().with_play(play("A", "intercept")).with_play(play("B", "counter"))
    assert question.answer().state.flight.at == "B"
    question = question.with_play(play("C", "counter"))
    assert outcomes(question) == [("C", "done"), ("B", "cancelled"), ("A", "done")]
    assert question.answer().state.flight.at == "A"
    assert len(question.so_far().state.stack) == 3


def test_intel_is_assumed_at_a_player_who_must_hold_it():
    assert blank().with_play(play("C", "send_back")).answer().state.flight.at == "B"


def test_intel_is_not_assumed_where_that_would_spoil_an_earlier_play():
    ruling = blank().with_play(play("D", "probe", "A")).with_play(play("A", "intercept")).answer()
    assert (ruling.refused, ruling.refusal.code) == (1, "fs.no_intel_travelling")


def test_plays_can_be_joined_as_simultaneous_and_split_again():
    apart = blank().with_play(play("C", "intercept")).with_play(play("A", "intercept"))
    assert outcomes(apart) == [("A", "done"), ("C", "no_effect")]
    assert outcomes(apart.joined()) == [("C", "done"), ("A", "no_effect")]
    assert apart.joined().joined() == apart
    assert apart.joined() == blank().with_play(play("C", "intercept")).with_play(
        play("A", "intercept"), together=True
    )
    assert blank().joined() == blank()


def test_an_illegal_play_is_explained_and_can_be_overruled():
    question = blank().but(turn="B").with_play(play("A", "lock", "C"))
    assert (question.answer().refusal.code, question.can_overrule()) == ("fs.own_turn_only", True)
    assert question.overruled().answer().state.locked == ("C",)
    assert not question.overruled().can_overrule()
    assert not blank().with_play(play("D", "lock")).can_overrule()


def test_the_askers_word_is_taken_for_a_character():
    question = blank().with_character("A", "qibai").with_character("C", "old_gun")
    triggers = question.with_play(play("A", "lock", "C")).answer().triggers
    assert [cue.skill for cue in triggers] == ["tandem", "gun_plays_along"]


def test_a_question_has_a_limit():
    question = blank()
    with pytest.raises(Refusal, match="stack_full"):
        for _ in range(ask.MAX_STEPS + 1):
            question = question.with_play(play("A", None), together=True)


def test_a_scene_holds_no_secret():
    scene = ask.scene_of(Table(A="holmes", B="flash").public)
    assert [(p.character, p.identity) for p in scene.players[:2]] == [("holmes", None), (None, None)]


def test_playable_lists_what_is_timely():
    scene = ask.scene_of(Table(C="qibai").kill("E").send().public)
    assert ask.playable(scene, "A") == ["lock", "lure"]
    assert ask.playable(scene, "B") == ["lure", "intercept", "send_back", "decode"]
    assert ask.playable(scene, "C") == ["lock", "lure", "intercept"]
    assert ask.playable(scene, "E") == []


def test_an_adopted_ruling_changes_the_game_once_and_uncovers_nothing():
    table = Table(B="black", D="emei_peak", guided=False)
    question = about(table).with_play(play("D", "cut_in")).with_play(play("C", "burn", "B"))
    adopt = c.Adopt(steps=question.full_script(), moment=table.public.moment)
    table.do(adopt, "D")
    assert (table.codes[0], table.at, table.intel("B"), table.seat("D").face_down) == (
        "adopted",
        "D",
        (),
        True,
    )
    assert table.refuses(adopt) == "moved_on"


def test_a_ruling_cannot_slip_intel_past_the_record():
    assert Table().refuses(c.Adopt(steps=(c.Place(seat="B", intel="black"),))) == "cannot_adopt"


def test_a_question_can_go_on_after_its_stack_has_resolved():
    intercepted = blank().with_play(play("A", "intercept"))
    assert intercepted.with_play(play("A", "decode")).answer().refusal.code == "fs.not_holding"
    later = intercepted.settled()
    assert later.settled() == later
    assert outcomes(later.with_play(play("A", "decode"))) == [("A", "done"), ("A", "done")]
    assert later.with_play(play("A", "send_back")).answer().refusal.code == "fs.not_by_interceptor"


def test_a_character_that_has_flipped_is_not_said_to_flip_again():
    question = about(Table(B="old_ghost").turn_up("B")).with_play(play("A", "probe", "B"))
    assert question.answer().triggers == ()
