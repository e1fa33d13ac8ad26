"""The sentence reader, and `companion rule --seats`. The sentences are model-written and model-labelled."""

import json
import random
import re
from collections import Counter
from pathlib import Path

import pytest
from typer.testing import CliRunner

from companion.cli import app
from companion.games.intel.sentences.answer import read_in_any_box
from companion.games.intel.sentences.reading import read_at_table
from companion.games.intel.sentences.verdict import Verdict, as_asked
from companion.games.intel.sentences.words import listed
from companion.house.model import House
from companion.lookup.lexicon import split, stem
from companion.text import Text
from rules.intel.ask.judging import judge
from rules.intel.ask.question import Question
from scripts.score_sentences import answer, cases_in, mark

DATA = Path(__file__).parents[3] / "data"
TUNING = cases_in(DATA / "sentences-tuning.jsonl")
SHARED = Path(__file__).parents[5] / "shared" / "cases" / "sentences.jsonl"
SEATS = "小美,老王,阿杰,Bo,小李,阿珍"


def rule(*arguments):
    return CliRunner().invoke(app, ["rule", *arguments])


def test_no_tuning_sentence_gets_a_wrong_ruling_and_nearly_all_get_the_right_one():
    marks = [(mark(case), case["q"]) for case in TUNING]
    assert [sentence for given, sentence in marks if given == "wrong"] == []
    assert sum(given == "right" for given, _ in marks) >= 0.98 * len(marks)


@pytest.mark.skipif(not SHARED.exists(), reason="the shared cases are not beside this checkout")
def test_the_shared_sentences():
    assert [case["q"] for case in cases_in(SHARED) if mark(case) != "right"] == []


def test_shuffled_words_never_break_it():
    chance = random.Random(1)
    for case in chance.sample(TUNING, 150):
        pieces = [case["q"][at : at + 2] for at in range(0, len(case["q"]), 2)]
        record = answer({**case, "q": "".join(chance.sample(pieces, len(pieces)))})
        assert record is None or record["title"]


def test_leaving_out_the_punctuation_brings_no_wrong_ruling():
    chinese = [case for case in TUNING if not re.search("[A-Za-z]", case["q"])]
    run_on = [{**case, "q": re.sub(r"\W", "", case["q"])} for case in random.Random(1).sample(chinese, 100)]
    assert [case["q"] for case in run_on if mark(case) == "wrong"] == []


def test_sentences_that_are_meant_to_mislead_get_no_wrong_ruling():
    marks = [(mark(case), case["q"]) for case in cases_in(DATA / "sentences-traps.jsonl")]
    assert [sentence for given, sentence in marks if given == "wrong"] == []
    assert sum(given == "right" for given, _ in marks) >= 0.8 * len(marks)


def test_sentences_that_were_little_tuned_on_get_no_wrong_ruling():
    marks = [(mark(case), case["q"]) for case in cases_in(DATA / "sentences-later.jsonl")]
    assert [sentence for given, sentence in marks if given == "wrong"] == []
    assert sum(given == "right" for given, _ in marks) >= 0.92 * len(marks)


@pytest.mark.parametrize(
    ("sentence", "what", "goes_on", "stops"),
    [
        ("小美传密电，小美截获，情报归谁", "meant", "meant", "not_meant"),
        ("老王传密电，阿杰锁定小李，情报归谁", "turn", "老王", "阿杰"),
        ("老王截获，阿杰识破，蓝帽子小李截获", "matters", "no_matter", "matters"),
        ("小美发了个直达，阿杰打了破译，他能打吗", "holder", "meant", "not_meant"),
    ],
)
def test_a_doubtful_ruling_waits_for_one_answer(sentence, what, goes_on, stops):
    asked = (sentence, ["fengsheng"], House(), Text("zh"), SEATS)
    unsaid = read_in_any_box(*asked).unsaid
    assert unsaid.what == what
    assert read_in_any_box(*asked, {unsaid.at: goes_on}).is_whole
    assert read_in_any_box(*asked, {unsaid.at: stops}).unread


@pytest.mark.parametrize(
    "sentence", ["老王的城府挺烦人", "老王截获，阿杰说破规则", "真伪莫辨是阿杰在小美回合打的"]
)
def test_a_half_read_sentence_about_the_players_gets_no_entry_and_no_ruling(sentence):
    assert answer({"game": "fengsheng", "seats": SEATS, "q": sentence})["ruling"] is None


@pytest.mark.parametrize(
    ("game", "sentence", "title", "why"),
    [
        ("fengsheng", "老王有两张黑，小美传黑情报给老王，老王收下会怎样", "老王 死亡", "第三张黑色情报"),
        ("fengsheng", "老王收下一张黑", "情报归老王", "老王"),
        ("diezhan", "阿杰是潜伏，两红两黑，又收到一张红黑，算赢还是算死", "阿杰 获胜", "集齐三张"),
        ("diezhan", "老王两黑，小美利诱他翻出来又是黑的，老王死了吗", "没有人死亡", "不能靠利诱"),
        ("zailin", "小美情报都被阿杰收了，她还想补一张增援，来得及吗", "小美 不能增援", "出牌阶段"),
        ("fengsheng", "老王是军情，两红，又收了一张红，赢了吗", "这样还没赢", "老王 收下红情报"),
        ("zailin", "老王是特工，五张真情报，又收了一张蓝，赢了吗", "老王 获胜", "六张"),
        ("zailin", "小美传密电，老王要收，阿杰截获了又不想要，可以吗", "阿杰 可以不收", "情报到 Bo 面前"),
    ],
)
def test_the_verdict_answers_what_was_asked(game, sentence, title, why):
    headline, reason, *_ = answer({"game": game, "seats": SEATS, "q": sentence})["text"].splitlines()
    assert headline == title and why in reason


@pytest.mark.parametrize(
    ("game", "sentence", "title", "line"),
    [
        ("fengsheng", "小美的试探被阿杰识破了", "小美 的试探被识破", "没说试探对谁用"),
        ("fengsheng", "情报在老王那，阿杰对他调虎离山，到谁", "情报到 阿杰 面前", "没说是直达"),
    ],
)
def test_what_makes_no_difference_is_not_asked_about_but_is_owned_up_to(game, sentence, title, line):
    record = answer({"game": game, "seats": SEATS, "q": sentence})
    assert record["title"] == title and line in record["text"]


def test_with_no_table_a_win_waits_for_the_side():
    asked = ("老王两红，又收了一张红，赢了吗", ["zailin"], House(), Text("zh"), SEATS)
    unsaid = read_in_any_box(*asked).unsaid
    red, blue, _ = (read_in_any_box(*asked, {unsaid.at: side}).question.read() for side in unsaid.options)
    winners = [judge(each.answer.state, [each.receipt.step]).state.wins for each in (red, blue)]
    assert (unsaid.what, unsaid.seat) == ("side", "老王") and winners[0] and not winners[1]


def test_a_real_table_is_not_asked_for_a_side():
    blank = read_in_any_box("老王截获", ["fengsheng"], House(), Text("zh"), SEATS).question
    table = Question(scene=blank.scene)
    reading = read_at_table("老王收了一张红，赢了吗", table, {seat: seat for seat in table.scene.order})
    said = Verdict("情报归老王", "")
    assert reading.is_whole and as_asked(Text("zh"), said, reading.question.read(), reading) == said


@pytest.mark.parametrize("denial", ["没", "并没有", "没提前", "没法", "差点", "没来得及出"])
def test_a_card_that_is_denied_is_not_played(denial):
    record = answer({"game": "fengsheng", "seats": SEATS, "q": f"老王截获，阿杰{denial}识破，情报归谁"})
    assert record["ruling"]["resolved"] == [["老王", "截获", True]]


def test_no_small_word_is_listed_twice():
    """English words are compared by their stems, and "note" once made filler of "not"."""
    forms = [form for line in listed()["parts"].values() for form in line.split() if form[0] != "*"]
    stems = Counter(tuple(map(stem, split(form.partition("=")[0].replace("_", " ")))) for form in forms)
    assert [each for each, count in stems.items() if count > 1] == []
    assert answer({"game": "fengsheng", "q": "Ann intercepts, Bo does not counter"})["title"].endswith("Ann")


def test_a_long_name_is_known_by_its_short_form():
    record = answer({"game": "fengsheng", "seats": "小美,王小明,赵主任", "q": "小明截获，主任也截获"})
    assert record["title"] == "情报归赵主任"


@pytest.mark.parametrize("seats", [None, SEATS])
@pytest.mark.parametrize(
    "question", ["截获被识破了情报归谁", "两个人同时截获算谁的", "自己收了自己的第三张红算赢吗"]
)
def test_a_general_question_gets_no_ruling(question, seats):
    assert answer({"game": "fengsheng", "seats": seats, "q": question}) is None


@pytest.mark.parametrize(
    "question", ["老王说特工攒够六张真情报就能赢，真的假的", "轮到老王他一张牌都没了算死吗"]
)
def test_how_a_player_may_win_or_die_is_looked_up(question):
    assert answer({"game": "zailin", "seats": SEATS, "q": question}) is None


def with_a_bystander(clause):
    """Tuning sentences, each with this clause about someone new put in after its first."""
    for case in random.Random(1).sample(TUNING, 400):
        first, comma, rest = case["q"].partition("，")
        seats = [seat for seat in (case.get("seats") or "").split(",")[1:] if "=" not in seat]
        spare = [seat for seat in seats if seat not in case["q"]]
        has_subject = any(seat in rest for seat in seats)  # or the rest would be about the bystander
        if comma and spare and has_subject and isinstance(case["expect"], dict):
            yield {**case, "q": f"{first}，{spare[0]}{clause}，{rest}"}


@pytest.mark.parametrize("deed", ["咕噜了一下", "打了一张牌"])
def test_a_deed_that_names_no_card_stops_the_ruling(deed):
    assert [case["q"] for case in with_a_bystander(deed) if mark({**case, "expect": "ask"}) != "right"] == []


def test_a_word_that_is_passed_over_is_named():
    record = answer({"game": "fengsheng", "seats": SEATS, "q": "老王猛地打出截获"})
    assert record["title"] == "情报归老王" and "没读懂" in record["text"]


@pytest.mark.parametrize(
    ("fact", "plays"),
    [
        ("鬼脚技能被封了", "老王要接，鬼脚急送给小李"),
        ("鬼脚用过急送", "老王要接，鬼脚急送给小李"),
        ("阿杰不能出牌", "老王要接，阿杰截获"),
        ("郑文先早就翻开了", "老王要接，郑文先偷天"),
        ("小美没有真情报", "小美打欲擒故纵"),
        ("小美情报传出去了", "小美密令老王"),
    ],
)
def test_a_stated_fact_reaches_the_referee(fact, plays):
    table = {"game": "diezhan", "seats": "小美,老王,阿杰=鬼脚,Bo=郑文先,小李"}
    assert mark({**table, "q": plays, "expect": {"legal": True}}) == "right"
    assert mark({**table, "q": f"{fact}，{plays}", "expect": {"legal": False}}) == "right"


def test_what_was_said_of_the_turn_goes_with_the_plays():
    reading = read_in_any_box("阿杰不能出牌，老王要接，阿杰截获", ["diezhan"], House(), Text("zh"), SEATS)
    assert reading.question.no_cards == ("阿杰",) and reading.question.without_plays().no_cards == ()


@pytest.mark.parametrize(("seated", "intel_at"), [("adjacent", "老孙"), ("not_adjacent", "老王")])
def test_with_no_table_it_asks_who_sits_next_to_the_intel(seated, intel_at):
    asked = ("老王要收，阿杰误导给老孙", ["diezhan"], House(), Text("zh"))
    unsaid = read_in_any_box(*asked).unsaid
    assert (unsaid.what, unsaid.about) == ("neighbours", "老孙")
    assert read_in_any_box(*asked, answers={unsaid.at: seated}).question.read().intel_at == intel_at


def test_a_question_on_who_responds_is_answered():
    record = answer({"game": "fengsheng", "seats": SEATS, "q": "老王截获，现在谁先响应"})
    assert record["ruling"]["priority"][0] == "阿杰" and "阿杰" in record["text"]


def test_the_ruling_comes_first_and_entries_follow():
    first, second, *_ = json.loads(
        rule("--json", "老王截获，阿杰识破，Bo又识破，情报归谁", "--seats", SEATS).stdout
    )
    assert (first["id"], first["title"], first["source"]) == ("ruling", "情报归老王", "rules")
    assert first["ruling"]["intel_at"] == "老王" and "ruling" not in second


def test_it_prints_the_verdict_and_then_the_reasons():
    lines = rule("Bo intercepts, Ann counters, Cy counters", "--lang", "en").stdout.splitlines()
    assert lines[0] == "Bo gets the intel" and "Cy's Counter cancels Ann's Counter" in lines[1]


def test_what_decides_it_is_asked_for():
    first = json.loads(rule("--json", "Bo误导给小李", "--game", "diezhan", "--seats", SEATS).stdout)[0]
    assert first["ruling"] is None and "情报原来在谁面前" in first["text"]


def test_with_no_game_the_seats_need_fit_only_one_box():
    assert rule("识破是什么", "--seats", "甲,乙,丙=鬼脚").exit_code == 0


def test_with_no_game_the_cards_tell_the_box():
    assert json.loads(rule("--json", "老王转移给小李", "--seats", SEATS).stdout)[0]["game"] == "zailin"


@pytest.mark.parametrize(
    ("seats", "cause"),
    [("甲,乙", "2 个座位"), ("甲,乙,甲", "重名"), ("甲,乙,丙=无名氏", "无名氏"), ("甲,乙,=老鬼", "没有名字")],
)
def test_bad_seats_are_refused_with_the_cause(seats, cause):
    result = rule("甲截获", "--game", "fengsheng", "--seats", seats)
    assert result.exit_code == 2 and cause in result.stderr


def test_more_plays_than_a_question_holds_get_no_ruling():
    record = answer({"game": "fengsheng", "seats": "甲,乙,丙", "q": "乙截获" + "丙识破甲识破" * 20})
    assert record["ruling"] is None


def test_the_held_out_sentences_stay_above_their_floor():
    """The floor is today's score, which is short of the target. Never tune on these, or read the misses."""
    marks = [mark(case) for case in cases_in(DATA / "sentences-held-out.jsonl")]
    assert marks.count("right") >= 0.87 * len(marks) and marks.count("wrong") <= 0.04 * len(marks)
