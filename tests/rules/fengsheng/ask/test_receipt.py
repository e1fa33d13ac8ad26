"""Ask to the end: what a receipt sets off, from public facts, and whether the game then agrees."""

import itertools
import random

import pytest

from companion.text import Text
from rules.intel import commands as c
from rules.intel.ask.question import Question, SharedRuling
from rules.intel.ask.scenes import scene_of
from rules.intel.box import INTEL
from rules.intel.play import Play
from tests.rules.fengsheng.random_play import GAME
from tests.rules.fengsheng.table import BOX, Table

FACE_DOWN = [each.id for each in BOX.characters if each.face_down]


def table_of(deal="UBDUB", options=None, **seats):
    """Seats that aren't given have a face-up character that no receipt concerns."""
    return Table(deal, guided=False, options=options, **{**dict.fromkeys("ABCDE", "holmes"), **seats})


def question(table, colour, seat="B"):
    scene = scene_of(GAME.view(table.state, None).public)
    return Question(scene=scene).taken_by(seat).but(colour=colour)


def receipt(table, colour, seat="B"):
    return question(table, colour, seat).read().receipt


def said(table, colour, seat="B"):
    names = {each: each for each in table.state.order}
    return [Text("zh").note(each.what, names) for each in receipt(table, colour, seat).consequences]


def codes(table, colour, seat="B"):
    return [each.what.code.partition(".")[2] for each in receipt(table, colour, seat).consequences]


def adopt(table, asked):
    return table.do(SharedRuling(asked, asked.read(), {}, table.state.moment).command)


def test_skills_come_from_the_current_player_on_with_their_text():
    table = table_of(A="hitman", B="little_ma")
    assert said(table, "black") == ["触发 A 的【连击】", "触发 B 的【英雄本色】"]
    texts = [each.text for each in receipt(table, "black").consequences]
    assert texts == [BOX.skill("double_tap").text, BOX.skill("true_colours").text]
    assert said(table, "red") == []


def test_a_possible_win_comes_before_the_skills():
    assert said(table_of(A="dai_li", B="holmes blue blue"), "blue") == [
        "如果 B 是军情处，立即获胜，先于任何技能",
        "触发 A 的【笑里藏刀】",
    ]
    assert codes(table_of(A="dai_li", B="holmes red red"), "red") == ["if_faction", "if_drifter", "triggered"]


def test_an_open_identity_takes_away_the_if():
    table = table_of(A="dai_li", B="blade red red blue blue").do(c.Reveal(seat="B"))
    assert said(table, "blue") == ["B 是军情处，立即获胜，先于任何技能"]
    assert said(table, "red") == ["触发 A 的【笑里藏刀】"]


@pytest.mark.parametrize(
    ("first", "expected"),
    [("death", ["death_first", "killed"]), ("victory", ["victory_first", "if_faction", "killed"])],
)
def test_death_and_victory_come_in_the_tables_order(first, expected):
    table = table_of(options={"first": first}, B="dai_li red red black black")
    assert codes(table, "red_black") == expected


def test_a_rescue_comes_before_the_death_and_death_skills_after_it():
    table = table_of(A="hitman", B="sixth_sister black black", C="perfume", D="masked_man", E="blade")
    assert codes(table, "black") == ["may_rescue", "may_inherit", "killed", "triggered", "triggered"]
    assert said(table, "black")[3:] == ["触发 A 的【连击】", "触发 E 的【嗜血】"]


def test_hidden_characters_who_could_win_by_a_death_share_one_line():
    table = table_of(A="flash", B="blade black black")
    assert codes(table, "black") == ["killed", "hidden_mission"]
    assert receipt(table, "black").consequences[1].text.zh == "闪灵、小白"


def test_a_sixth_intel_blows_xiaobai_which_may_be_his_mission():
    assert codes(table_of(B="xiaobai red red blue blue black"), "black") == ["exposed", "if_drifter"]


def test_the_viper_is_named_beside_a_win_until_someone_has_died():
    table = table_of(B="blade blue blue", C="viper")
    assert codes(table, "blue") == ["if_faction", "may_ride"]
    assert codes(table.kill("E"), "blue") == ["if_faction"]


def test_a_named_character_that_starts_face_down_gets_an_if():
    asked = question(table_of(A="old_gun"), "red").with_character("A", "emei_peak")
    (only,) = asked.read().receipt.consequences
    assert (only.what.code, only.text) == ("ask.if_face_up", BOX.skill("double_plot").text)


def test_the_receipt_follows_the_intel_and_waits_while_it_has_no_place():
    taken = question(table_of(C="little_ma"), "black").with_play(Play(by="C", card="intercept"))
    assert taken.read().receipt.seat == "C"
    lost = taken.but(steps=taken.steps[1:]).with_play(Play(by="D", card="counter"))
    assert lost.read().is_lost and lost.read().receipt is None


@pytest.mark.parametrize("first", ["death", "victory"])
def test_it_reads_the_same_whatever_is_hidden(first):
    readings = set()
    for deal, hidden in zip(sorted(set(itertools.permutations("UBDUB"))), itertools.cycle(FACE_DOWN)):
        other = FACE_DOWN[FACE_DOWN.index(hidden) - 3]
        table = table_of(deal, {"first": first}, A=other, B=f"{hidden} red red blue blue black black")
        readings.add(repr([receipt(table, colour) for colour in INTEL]))
    assert len(readings) == 1
    assert all(f"ask.{code}" in next(iter(readings)) for code in ("if_faction", "if_mission", "if_character"))


def test_an_applied_receipt_is_entered_and_waits_if_it_could_decide():
    table = table_of(B="blade blue")
    assert adopt(table, question(table, "blue")).intel("B") == ("blue", "blue")
    assert table.state.flight is None
    adopt(table, question(table, "blue"))
    assert table.intel("B") == ("blue", "blue") and table.state.stage == "playing"
    assert table.confirm().state.stage == "declared"


def random_table(rng):
    seats = {
        seat: " ".join(
            [rng.choice(BOX.characters).id, *rng.sample(["red", "blue", "black"] * 2, rng.randint(2, 5))]
        )
        for seat in "ABCDE"
    }
    table = Table(
        rng.sample("UBDDB", 5), guided=False, options={"first": rng.choice(["death", "victory"])}, **seats
    )
    for seat in rng.sample("CDE", rng.randint(0, 3)):
        if table.state.stage == "playing" and not table.state.pending:
            table.kill(seat)
    return table


def test_the_game_does_nothing_that_ask_did_not_foresee():
    rng, wins, cues = random.Random(11), 0, 0
    for _ in range(400):
        table = random_table(rng)
        if table.state.stage != "playing" or table.state.pending:
            continue
        asked = question(table, rng.choice(INTEL))
        notes = [each.what for each in asked.read().receipt.consequences]
        if adopt(table, asked).state.pending:
            table.confirm("A")
        while table.state.pending:
            table.answer(table.state.pending[0].offers[0].seat, use=False)
        hopefuls = {each.args.get("who") for each in notes if each.entry in ("win-before-skills", "mission")}
        for each in table.state.declarations:
            wins += 1
            if each.reason.startswith("last"):
                assert any(note.entry == "last-standing" for note in notes)
            else:
                assert hopefuls & {each.seat, None}
        if table.state.stage == "playing":
            skills = [(each.args["who"], each.args["skill"]) for each in notes if "skill" in each.args]
            real = [(cue.seat, BOX.skill(cue.skill).name) for cue in table.state.triggered]
            sure = [(each.args["who"], each.args["skill"]) for each in notes if each.code == "fs.triggered"]
            assert set(real) <= set(skills) and [each for each in real if each in sure] == sure
            assert (
                any(each.code in ("fs.killed", "fs.exposed") for each in notes)
                != table.state.player("B").alive
            )
            cues += len(real)
    assert wins > 30 and cues > 30
