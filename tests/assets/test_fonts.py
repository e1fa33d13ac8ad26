import pytest

from companion.web.runtime import FALLBACK, fallback_files
from scripts import make_fonts
from scripts.make_fonts import FONTS, ROOT, coverage

REMEDY = "run `python -m scripts.make_fonts`; if that does not help, Noto lacks them"


@pytest.fixture(scope="module")
def expected():
    return make_fonts.flutter_fallbacks()


def answer_to(url):
    return next(ROOT / name for name in fallback_files(url) if (ROOT / name).exists())


@pytest.mark.parametrize(("font", "longest"), [("sans", None), ("serif", make_fonts.HEADING_LENGTH)])
@pytest.mark.parametrize("folder", [".", "hant"])
def test_the_fonts_hold_the_seeds_characters(folder, font, longest):
    needed = make_fonts.ASCII | make_fonts.seed_characters(longest, hant=folder == "hant")
    missing = "".join(map(chr, sorted(needed - coverage(FONTS / folder / f"{font}.woff2"))))
    assert not missing, f"{font}.woff2 lacks {missing}: {REMEDY}"


def test_sans_holds_punctuation_and_symbols():
    assert coverage(FONTS / "sans.woff2") >= make_fonts.PUNCTUATION | make_fonts.SYMBOLS


def test_the_icon_font_holds_the_icons_in_use():
    held = coverage(FONTS / "icons.woff2")
    missing = [name for name, code in make_fonts.icons_in_use().items() if code not in held]
    assert not missing, f"icons.woff2 lacks {missing}: run `python -m scripts.make_fonts`"


@pytest.mark.parametrize(
    "name",
    ["喆堃", "陳曉東", "小美😀", "Zoë Łukasz Nguyễn Lǚ", "さくらカナ", "김민준", "髙﨑𨋢嘅頔", "Даша✿"],
)
def test_whichever_font_flutter_asks_for_draws_a_name(expected, name):
    for code in set(map(ord, name)) - make_fonts.ASCII:
        offered = [url for url, codes in expected.items() if code in codes]
        preferred = [url for url in offered if url.startswith("notosanssc/")]
        assert offered
        for url in preferred or offered:
            assert code in coverage(answer_to(url)), f"{chr(code)} is not in the answer to {url}"


def test_every_fallback_file_answers_some_request(expected):
    assert {answer_to(url) for url in expected} == set((ROOT / FALLBACK).iterdir())
