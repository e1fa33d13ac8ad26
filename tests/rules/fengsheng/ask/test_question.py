import random

import pytest

from companion.games.fengsheng.pack import PACK
from companion.games.intel.screens.ask.draft import KeptQuestion
from rules.core.model import Refusal
from rules.fengsheng.cards import beaten
from rules.intel import commands as c
from rules.intel.ask.question import MAX_STEPS, Question
from rules.intel.ask.scenes import blank_scene, scene_of
from rules.intel.referee.legality import playable
from tests.rules.fengsheng.random_play import GAME, HOST
from tests.rules.fengsheng.table import BOX, Table, play


def blank():
    return Question(scene=blank_scene(PACK.rules.edition, BOX, "ABCD"))


def about(table):
    return Question(scene=scene_of(table.public))


def outcomes(question):
    return [(each.play.by, each.outcome) for each in question.answer().resolved]


def test_three_plays_are_enough_to_ask_about_the_counter_chain():
    question = blank().with_play(play("A", "intercept")).with_play(play("B", "counter"))
    question = question.with_play(play("C", "counter"))
    assert outcomes(question) == [("C", "done"), ("B", "cancelled"), ("A", "done")]
    assert question.read().intel_at == "A"
    assert len(question.so_far().state.stack) == 3


def test_intel_is_assumed_at_a_player_who_must_hold_it():
    assert blank().with_play(play("C", "send_back")).read().intel_at == "B"


def asked(question, *plays):
    """Plays such as "A lock B", entered as the screen enters them."""
    for each in plays:
        question = question.legal_part().with_play(play(*each.split()))
    return question


def played(question):
    return [f"{each.by} {each.card}" for step in question.steps for each in getattr(step, "plays", ())]


@pytest.mark.parametrize("seats", ["ABC", "ABCD", "ABCDEFGHI"])
def test_a_failed_intercept_leaves_the_intel_at_a_place_that_nobody_has_said(seats):
    question = asked(Question(scene=blank_scene(PACK.rules.edition, BOX, seats)), "A intercept", "B counter")
    reading = question.read()
    assert outcomes(question) == [("B", "done"), ("A", "cancelled")]
    assert (reading.intel_at, reading.is_lost, reading.sent.at) == (None, True, None)
    assert not {"fs.stays", "fs.intel_put"} & {note.code for note in reading.answer.notes}
    assert question.with_intel("text", "C").read().intel_at == "C"


def test_a_skill_that_waits_for_intel_is_set_off_only_where_the_intel_surely_arrives():
    def set_off(seat):
        notes = asked(blank().with_character(seat, "director"), "A intercept").answer().notes
        return [note.args["who"] for note in notes if note.code == "fs.triggered"]

    assert (set_off("A"), set_off("B")) == (["A"], [])


def test_two_players_cannot_both_be_assumed_to_hold_the_intel():
    reading = asked(blank(), "B decode", "C decode").read()
    assert (reading.sent.at, reading.refused_step, reading.answer.refusal.code) == ("B", 1, "fs.not_holding")


def test_an_assumption_goes_with_the_play_that_needed_it():
    question = asked(blank(), "D intercept")
    assert question.answer().refusal.code == "fs.not_by_sender"
    reading = asked(question, "D probe A").read()
    assert (reading.answer.refusal, reading.sent) == (None, None)


def test_an_assumed_place_stays_out_of_the_games_log():
    table = Table(guided=False)
    table.do(c.Adopt(steps=asked(about(table), "C intercept").read().script))
    assert table.at == "C"
    assert "A's intel is travelling" in table.said and "is at" not in table.said


def test_the_asker_may_say_that_no_intel_is_travelling():
    assert asked(blank(), "A intercept").without_intel().answer().refusal.code == "fs.no_intel_travelling"


def test_intel_is_sent_after_a_probe_has_resolved():
    probed = asked(blank(), "D probe A")
    assumed = asked(probed, "B intercept")
    sent = (probed.with_intel("direct", "C"), probed.settled().with_intel("direct", "C"))
    for question in (
        assumed,
        assumed.with_intel("text", "A"),
        *(asked(each, "B intercept") for each in sent),
    ):
        reading = question.read()
        assert [[each.play.card for each in stack] for stack in reading.answer.stacks] == [
            ["probe"],
            ["intercept"],
        ]
        assert (reading.intel_at, reading.sent.later) == ("B", True)


def test_a_probe_is_refused_while_intel_is_said_to_be_travelling():
    assert asked(blank().with_intel("cipher", "A"), "D probe A").answer().refusal.code == "fs.play_phase_only"


def test_the_refused_play_gives_way_and_the_legal_ones_stay():
    question = asked(blank(), "D lock A", "A intercept", "C counter").but(turn="B")
    assert question.read().refused_step == 0
    question = asked(question, "D counter")
    assert played(question) == ["A intercept", "C counter", "D counter"]
    assert question.read().intel_at == "A"


def test_a_counter_goes_with_the_play_that_it_named_and_others_keep_their_aim():
    question = asked(blank(), "A intercept", "D lock A", "B counter", "C intercept", "D lure A")
    question = question.with_play(play("A", "counter", aim=3)).but(turn="B").legal_part()
    assert played(question) == ["A intercept", "C intercept", "D lure", "A counter"]
    assert ("C", "cancelled") in outcomes(question)


def test_only_the_illegal_one_of_two_simultaneous_plays_gives_way():
    question = asked(blank(), "A intercept", "B lock C").joined()
    assert played(question.legal_part()) == ["A intercept"]


def test_with_no_table_a_target_holds_what_the_plays_need_unless_the_asker_says():
    tableless = blank().but(assumes_counts=True)
    twice = asked(tableless, "A burn B", "C burn B")
    assert outcomes(twice) == [("C", "done"), ("A", "done")]
    assert outcomes(twice.with_black("B", 1)) == [("C", "done"), ("A", "no_effect")]
    assert twice.with_black("B", 0).answer().refusal.code == "fs.target_lacks_black"
    assert outcomes(asked(twice, "D burn B")) == [("D", "done"), ("C", "done"), ("A", "no_effect")]
    assert outcomes(asked(tableless, "A snipe B")) == [("A", "done")]


def test_with_no_table_every_skill_finds_what_it_needs_in_a_target():
    skills = [skill for each in BOX.characters for skill in each.skills if skill.usage.target_has]
    assert {skill.usage.target_has for skill in skills} >= {"intel", "face_up"}
    for skill in skills:
        by = "D" if skill.usage.turn == "own" else "A"
        assert asked(blank().but(assumes_counts=True), f"{by} {skill.id} B").answer().refusal is None


def test_at_a_table_nothing_is_assumed_about_counts():
    assert asked(about(Table()), "A burn B").answer().refusal.code == "fs.target_lacks_black"


@pytest.mark.parametrize(
    ("plays", "is_beaten"),
    [
        (["D lock B", "A lure B"], True),
        (["B intercept", "A lure B"], True),
        (["B cut_in", "A lure B"], True),
        (["D lock C", "A lure B"], False),
        (["B intercept", "C counter", "A lure B"], False),
    ],
)
def test_a_lure_that_is_undone_in_its_own_stack_is_beaten_though_it_took_effect(plays, is_beaten):
    lure, *_ = resolved = asked(blank(), *plays).answer().resolved
    assert (lure.play.card, lure.outcome) == ("lure", "done")
    assert beaten(BOX, resolved) == ({lure.index} if is_beaten else set())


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
        for _ in range(MAX_STEPS + 1):
            question = question.with_play(play("A", None), together=True)


def test_a_scene_holds_no_secret():
    scene = scene_of(Table(A="holmes", B="flash").public)
    assert [(p.character, p.identity) for p in scene.players[:2]] == [("holmes", None), (None, None)]


def test_playable_lists_what_is_timely():
    scene = scene_of(Table(C="qibai").kill("E").send().public)
    assert playable(scene, "A") == ["lock", "lure"]
    assert playable(scene, "B") == ["lure", "intercept", "send_back", "decode"]
    assert playable(scene, "C") == ["lock", "lure", "intercept"]
    assert playable(scene, "E") == []


def test_an_adopted_ruling_changes_the_game_once_and_uncovers_nothing():
    table = Table(B="black", D="emei_peak", guided=False)
    question = about(table).with_play(play("D", "cut_in")).with_play(play("C", "burn", "B"))
    adopt = c.Adopt(steps=question.read().script, moment=table.public.moment)
    table.do(adopt, "D")
    assert (table.codes[0], table.at, table.intel("B"), table.seat("D").face_down) == (
        "adopted",
        "D",
        (),
        True,
    )
    assert table.refuses(adopt) == "moved_on"


def test_a_lock_from_a_ruling_ends_when_intel_is_next_recorded():
    table = Table(guided=False)
    table.do(c.Adopt(steps=asked(about(table), "A lock B").read().script))
    assert about(table).scene.locked == ("B",)
    table.do(c.RecordIntel(seat="B", intel="red"))
    assert about(table).scene.locked == ()
    assert asked(about(table.do(c.ResumeTurn())), "C lure B").answer().resolved[0].outcome == "done"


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


@pytest.mark.parametrize("seed", range(20))
def test_any_question_has_a_legal_part_that_the_game_takes_and_comes_back_from_plain_data(seed):
    rng, table = random.Random(seed), Table(B="black", C="qibai black", guided=False).kill("E")
    question = about(table.send() if seed % 3 == 0 else table)
    for _ in range(10):
        seat, other = rng.choices("ABCDE", k=2)
        card = play(seat, rng.choice(BOX.cards).id, other)
        changes = [question.settled(), question.joined(), question.but(turn=seat)]
        changes += [question.with_intel("text", seat), *[question.legal_part().with_play(card)] * 6]
        question = rng.choice(changes)
        reading = question.legal_part().read()
        assert reading.answer.refusal is None
        adopted = GAME.apply(table.state, c.Adopt(steps=reading.script), HOST).state
        assert (adopted.flight, adopted.locked) == (reading.answer.state.flight, reading.answer.state.locked)
    kept = KeptQuestion.of(question, 0, was_shared=False).model_dump_json()
    assert KeptQuestion.model_validate_json(kept).question(GAME.edition, BOX) == question
