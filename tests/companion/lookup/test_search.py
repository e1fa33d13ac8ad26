import json
import random
from pathlib import Path

import pytest

from companion.house.model import House
from companion.lookup.lexicon import stem
from companion.lookup.library import MAX_QUERY, Library, library_for
from companion.lookup.spelling import is_one_slip
from companion.packs.entry import Entry
from rules.core.model import Words
from scripts import score_lookup

LIBRARY = library_for(House())
SHARED = Path(__file__).parents[4] / "shared" / "cases"
FLOORS = {"questions-held-out": 0.96, "questions-held-out-skills": 0.88}


def found(query, **options):
    return [entry.id for entry in LIBRARY.search(query, **options)]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        pytest.param("锁了还能被截吗", "lock-intercept", id="question"),
        pytest.param("识破", "counter", id="name"),
        pytest.param("识破能被识破吗", "counter-counter", id="name twice"),
        pytest.param("笑里藏刀", "dai_li", id="skill"),
        pytest.param("how many cards must the Thief hold", "thief", id="short english name"),
        pytest.param("七百", "qibai", id="alias"),
        pytest.param("黑", "false-intel", id="slang 黑"),
        pytest.param("红队", "underground", id="slang 红队"),
        pytest.param("摸牌", "phase-draw", id="slang 摸牌"),
        pytest.param("调虎", "lure", id="slang 调虎"),
        pytest.param("被鎖定了還能退回嗎", "lock-return", id="traditional"),
        pytest.param("zhenweimobian", "scatter", id="pinyin"),
        pytest.param("Shi Po", "counter", id="spaced pinyin"),
        pytest.param("beisuodinglehainengtuihuima", "lock-return", id="pinyin sentence"),
        pytest.param("截huo", "intercept", id="half pinyin"),
        pytest.param("dhls", "lure", id="initials"),
        pytest.param("掉虎离山", "lure", id="homophone"),
        pytest.param("结获了还能退回吗", "intercept-return", id="homophone in a question"),
        pytest.param("ＤＨＬＳ", "lure", id="full width"),
        pytest.param("can a locked player be lured?", "lock-lure", id="english"),
        pytest.param("intercpet", "intercept", id="english slip"),
        pytest.param("福尔", "holmes", id="prefix"),
        pytest.param("zhenw", "scatter", id="pinyin prefix"),
        pytest.param("interc", "intercept", id="english prefix"),
    ],
)
def test_each_kind_of_query(query, first):
    assert found(query)[0] == first


@pytest.mark.parametrize(
    "query", ["", " ？！", "怎么办", "明天会下雨吗", "快递被退回了", "三国杀的手牌上限", "how to draw a cat"]
)
def test_unrelated_queries_find_nothing(query):
    assert found(query) == []


@pytest.mark.slow
def test_every_title_and_name_finds_its_entry():
    for entry in LIBRARY.entries:
        for query in (*entry.title, *(form for forms in entry.names for form in forms)):
            assert entry.id in found(query, game=entry.game, limit=3), query


def test_a_name_alone_gets_an_entry_that_defines_it():
    for entry in LIBRARY.entries:
        for name in (forms[0] for forms in entry.names):
            assert any(name in forms for forms in LIBRARY.search(name, entry.game)[0].names), name


def test_game_filters():
    assert {entry.game for entry in LIBRARY.search("抽牌阶段", game="shenling")} == {"shenling"}
    assert found("识破", game="shenling") == []


def test_naming_a_game_picks_it_whatever_is_being_played():
    assert LIBRARY.search("神灵战歌怎么赢", prefer="fengsheng")[0].game == "shenling"


@pytest.mark.parametrize("game", ["fengsheng", "shenling"])
def test_the_game_being_played_leads_unless_the_other_fits_far_better(game):
    assert LIBRARY.search("抽牌阶段", prefer=game)[0].game == game
    assert LIBRARY.search("手牌上限是多少", prefer=game)[0].game == game
    assert found("截获", prefer=game)[0] == "intercept"
    assert found("战士怎么连锁", prefer=game)[0] == "chain"


def test_a_phase_of_the_other_game_is_answered_for_the_one_being_played():
    assert found("有弃牌阶段吗", prefer="fengsheng")[0] == "hand-limit"
    assert found("有弃牌阶段吗", prefer="shenling")[0] == "phase-discard"


def test_word_order_parts_entries_with_the_same_terms():
    titles = {"ab": "锁定之后截获", "ba": "截获之后锁定"}
    library = Library(
        Entry(id=id, game="fengsheng", title=Words(title, "x"), text=Words("。", "x"), source="rules")
        for id, title in titles.items()
    )
    assert {id: library.search(f"{title}呢")[0].id for id, title in titles.items()} == {
        "ab": "ab",
        "ba": "ba",
    }


@pytest.mark.parametrize("forms", ["carry carries carried", "die dies", "grab grabbed grabs"])
def test_english_endings_share_a_stem(forms):
    assert len(set(map(stem, forms.split()))) == 1


def test_a_line_is_scored_at_its_games_table_and_one_with_no_right_entry_is_a_miss(tmp_path):
    lines = [
        {"q": "抽牌阶段", "game": game, "ids": [f"{game}/phase-draw"]} for game in ("fengsheng", "shenling")
    ]
    path = tmp_path / "questions.jsonl"
    path.write_text("\n".join(map(json.dumps, [*lines, {"q": "识破", "ids": []}])))
    assert score_lookup.score(score_lookup.outcomes(path)) == (3, 2, 2, 0, 0)


def test_a_file_named_for_a_box_is_scored_at_its_table(tmp_path):
    path = tmp_path / "questions-held-out-diezhan.jsonl"
    path.write_text(json.dumps({"q": "手牌上限", "ids": ["diezhan/hand-limit"]}))
    assert score_lookup.score(score_lookup.outcomes(path)).first == 1


def test_limit():
    assert found("锁定", limit=2) == found("锁定")[:2]


def test_a_query_past_the_limit_finds_nothing():
    assert found("识破".ljust(MAX_QUERY))
    assert found("识破".ljust(MAX_QUERY + 1)) == []


def test_any_text_gives_distinct_entries():
    rng = random.Random(1)
    for _ in range(300):
        odd = [chr(rng.randrange(top)) for top in (0x80, 0x80, 0x3000, 0x10000, 0x110000)]
        pieces = rng.choices(
            ["锁", "识破", "sp", "lao", " ", "\0", "\ud800", "㐀", *odd], k=rng.randrange(12)
        )
        answers = [(entry.game, entry.id) for entry in LIBRARY.search("".join(pieces))]
        assert len(set(answers)) == len(answers) <= 8


@pytest.mark.parametrize(
    ("queries", "id", "zh", "en"),
    [
        (
            ["can I refuse intel when locked", "must I accept when locked", "锁了能不收吗", "锁了必须收吗"],
            "lock-must-accept",
            "被锁定了不能拒收",
            "A locked player can't refuse",
        ),
        (
            ["can I lie to a probe", "must I answer a probe truthfully", "试探能撒谎吗", "试探要说实话吗"],
            "probe-truth",
            "被试探不可以说谎",
            "You can't lie to a Probe",
        ),
    ],
)
def test_opposite_questions_get_one_statement_that_answers_both(queries, id, zh, en):
    for query in queries:
        best = LIBRARY.search(query)[0]
        assert best.id == id and best.text.zh.startswith(zh) and best.text.en.startswith(en), query


@pytest.mark.parametrize(
    ("typed", "near"),
    [
        ("intercpet", True),
        ("intercep", True),
        ("inttercept", True),
        ("intersept", True),
        ("nitercept", True),
        ("intercept", False),
        ("intrecpet", False),
        ("interce", False),
        ("interceptor", False),
        ("xntercepx", False),
    ],
)
def test_one_slip(typed, near):
    assert is_one_slip(typed, "intercept") is near


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(score_lookup.DATA.glob("questions-*")), ids=lambda path: path.stem)
def test_accuracy_floor(path):
    score = score_lookup.score(score_lookup.outcomes(path))
    assert score.first >= FLOORS.get(path.stem, 0.9) * score.related
    assert score.top_three >= 0.97 * score.related
    assert score.silent >= 0.85 * score.unrelated


@pytest.mark.parametrize("name", ["questions.jsonl", "questions-paraphrased.jsonl"])
def test_the_extra_questions_all_pass(name):
    if not (SHARED / name).exists():
        pytest.skip("these extra questions are not part of the repository")
    for each in score_lookup.outcomes(SHARED / name):
        assert each.rank == 1 if each.related else not each.answers, each.question
