import pytest

from companion.seating.names import checked_name
from tests.support.parlour import refused

FAMILY = "👨\u200d👩\u200d👧"


@pytest.mark.parametrize(
    "name",
    [
        "喆堃",
        "陳曉東",
        "小美😀",
        FAMILY,
        "❤️",
        "🩷",
        "𠮷田",
        "<script>",
        "{who}",
        "O'Neil",
        "Mary Ann",
        "王" * 12,
    ],
)
def test_a_name_is_kept_as_it_is(name):
    assert checked_name(name, ["Bo"]) == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("\u3000小明 \n", "小明"),
        ("\ufeffMary \u200b Ann\u200e", "Mary Ann"),
        ("\u202eevil", "evil"),
        ("Jose\u0301", "José"),
        ("\u3164Bo\u200d", "Bo"),
    ],
)
def test_what_comes_along_with_a_pasted_name_is_dropped(typed, name):
    assert checked_name(typed, []) == name


@pytest.mark.parametrize(
    "typed", ["", " \t\u3000", "\u200b\u2060", "\u3164", "\u2800", "\u200d", "\ufe0f", "\u0301"]
)
def test_a_name_must_show(typed):
    with refused("name_empty"):
        checked_name(typed, [])


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("王" * 13, "name_too_long"),
        ("x" * 60_000, "name_too_long"),
        ("\x1b[2J", "name_unprintable"),
        ("a\x00", "name_unprintable"),
        ("a\ud83d", "name_unprintable"),
    ],
    ids=["13", "60000", "escape", "nul", "half"],
)
def test_a_name_must_fit_and_print(typed, code):
    with refused(code):
        checked_name(typed, [])


@pytest.mark.parametrize(
    "typed", ["bo", " BO ", "Ｂｏ", "B o", "B\u200bo", "Bo\ufe0f", "B\u200do", "Bo\u3164"]
)
def test_a_name_that_looks_taken_is_taken(typed):
    with refused("name_taken"):
        checked_name(typed, ["Bo"])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Bo", "\u0412\u043e"),
        ("Anna", "\u0391nna"),
        ("anna", "\u0410NN\u0410"),
        ("Bo", "B0"),
        ("Bill", "BiII"),
        ("Lily", "1ily"),
        ("Tom", "Torn"),
        ("阿力", "阿カ"),
        ("一一", "ー一"),
        ("O'Neil", "O\u2019Neil"),
    ],
)
def test_names_that_are_drawn_alike_are_one_name(one, other):
    for typed, taken in ((one, other), (other, one)):
        with refused("name_alike") as caught:
            checked_name(typed, [taken])
        assert caught.value.note.args == {"text": taken}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Lia", "Ila"),
        ("Ali", "All"),
        ("Alexandra", "Alexandre"),
        ("小美", "小美🩷"),
        ("राम", "रमा"),
        ("Jose", "José"),
        ("陈", "陳"),
    ],
)
def test_names_that_look_different_may_share_a_table(one, other):
    assert checked_name(one, [other]) == one
