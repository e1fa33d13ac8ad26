"""A box's characters as a list to pick from: in the reader's order, searched, and with their skills."""

import functools
import itertools
import unicodedata
from collections.abc import Callable, Sequence

import flet as ft

from companion.lookup.spelling import pinyin
from companion.text import Text, in_one_script
from companion.ui import kit, panels, theme
from companion.ui.ui import CURRENT
from rules.intel.box import Character

Pick = Callable[[str], object]
MOST_WITH_SKILLS = 6  # search results; any more are listed by name
WIDEST_NAME = 7  # in font sizes; a table's own may be longer, and wraps
NARROWEST_KEY, GAP = 72, 4
LONGEST_QUERY = 60


def traits(t: Text, character: Character) -> str:
    genders = "/".join(t.term(gender) for gender in character.genders)
    return " · ".join(filter(None, [genders, t("fs.starts_down" if character.face_down else "fs.starts_up")]))


def summary(t: Text, character: Character, *, with_mission: bool = True) -> str:
    """Everything on the card, in a few lines."""
    lines = [t("fs.skill_line", name=skill.name, effect=skill.text) for skill in character.skills]
    if with_mission and character.mission:
        lines.append(t("fs.mission_line", text=character.mission.text))
    return "\n".join([traits(t, character), *lines])


def details(t: Text, character: Character) -> ft.Control:
    """In plain type, since a large name could be read from the next chair."""
    parts = [(t.of(each.name), t.of(each.text)) for each in character.skills]
    if character.mission:
        parts.append((t("fs.mission"), t.of(character.mission.text)))
    return kit.card(
        kit.column(kit.text(t.of(character.name)), kit.hint(traits(t, character)), gap=0),
        *(
            kit.column(kit.text(name, theme.LABEL, theme.GOLD), kit.text(text, theme.LABEL), gap=0)
            for name, text in parts
        ),
    )


def _plain(text: str) -> str:
    """Without case, width, tone marks, spaces or punctuation."""
    letters = unicodedata.normalize("NFKD", text.replace("ü", "v")).casefold()
    return "".join(filter(str.isalnum, letters))


def _syllables(name: str) -> tuple[str, ...]:
    return tuple(filter(None, map(_plain, pinyin((name,)))))


def in_order(t: Text, characters: Sequence[Character]) -> list[Character]:
    """By pinyin, or by English name. SP李宁玉 goes beside 李宁玉."""

    def place(character: Character) -> tuple[object, ...]:
        name = character.name.en if t.language == "en" else character.name.zh
        bare = name.removeprefix("SP").strip()
        # Characters that sound alike stay apart, so that each surname keeps together.
        return tuple(itertools.zip_longest(_syllables(bare), bare, fillvalue="")), name != bare

    return sorted(characters, key=place)


@functools.lru_cache(maxsize=1024)
def _spellings(name: str) -> frozenset[str]:
    """Every way to type it from the start of a syllable or word: whole, or by initials."""
    parts = tuple(map(_plain, name.split())) if name.isascii() else _syllables(name)
    tails = [parts[start:] for start in range(len(parts))]
    return frozenset(
        [*map("".join, tails), *("".join(each[:1] for each in tail) for tail in tails if len(tail) > 1)]
    )


def matching(characters: Sequence[Character], query: str) -> list[Character]:
    """Pinyin that is still being composed arrives as letters, perhaps after a character or two."""
    typed = _plain(query[:LONGEST_QUERY])
    is_all_chinese = not any(each.isascii() for each in typed)
    sounds = typed if typed.isascii() else "".join(_syllables(typed))

    def names(character: Character) -> tuple[str, ...]:
        return *character.name, *character.aliases

    def is_written(name: str) -> bool:
        return in_one_script(typed) in _plain(in_one_script(name))

    def is_spelt(name: str) -> bool:
        return any(each.startswith(sounds) for each in _spellings(name))

    written = [each for each in characters if is_all_chinese and any(map(is_written, names(each)))]
    return written or [each for each in characters if any(map(is_spelt, names(each)))]


def with_skills(t: Text, characters: Sequence[Character], pick: Pick) -> list[ft.Control]:
    return [
        kit.item(t.of(each.name), functools.partial(pick, each.id), detail=summary(t, each), key=each.id)
        for each in characters
    ]


def _in_lines(name: str) -> str:
    return name.replace("·", "\n")


def by_name(t: Text, characters: Sequence[Character], pick: Pick) -> ft.Control:
    """The cards are printed in Chinese, so an English name has that under it."""
    listed = in_order(t, characters)
    labels = [_in_lines(t.of(each.name)) for each in listed]
    size = theme.SMALL if t.language == "en" else theme.LABEL
    measure = kit.longest_word if t.language == "en" else kit.ems  # a Chinese name is one word
    widest = max((measure(line) for label in labels for line in label.splitlines()), default=1)
    ui = CURRENT.get()
    each = min(widest, WIDEST_NAME) * size * kit.text_scale(ui) + 2 * kit.KEY_PADDING + GAP
    room = min(panels.PAGE_WIDTH, panels.room(ui)[0] - 2 * theme.MARGIN) + GAP
    across = int(room // max(each, NARROWEST_KEY))

    def button(character: Character, label: str) -> ft.Control:
        is_translated = t.language == "en" and character.name.zh != character.name.en
        face = kit.column(
            kit.close_set(label, size, centre=True),
            is_translated
            and kit.close_set(_in_lines(character.name.zh), theme.SMALL, theme.FADED, centre=True),
            gap=2,
            centre=True,
        )
        tall = kit.row(
            ft.Container(height=theme.TOUCH - 2 * kit.KEY_PADDING), ft.Container(face, expand=True), gap=0
        )
        action = functools.partial(pick, character.id)
        return kit.pressable(tall, action, character.id, tone="plain", padding=kit.KEY_PADDING, expand=True)

    cells = [*map(button, listed, labels), *(ft.Container(expand=True) for _ in range(-len(listed) % across))]
    rows = (
        kit.row(
            *cells[start : start + across], gap=GAP, intrinsic_height=True, vertical_alignment=panels.STRETCH
        )
        for start in range(0, len(cells), across)
    )
    return kit.column(*rows, gap=GAP)


def searched(
    t: Text, characters: Sequence[Character], query: str, pick: Pick, wants_skills: bool
) -> list[ft.Control]:
    is_whole = not _plain(query[:LONGEST_QUERY])
    found = in_order(t, characters if is_whole else matching(characters, query))
    if not wants_skills and (is_whole or len(found) > MOST_WITH_SKILLS):
        return [by_name(t, found, pick)]
    return with_skills(t, found, pick) or [kit.text(t("fs.choose.no_match"))]
