"""A ranked list, with a bar for each score."""

import functools
from collections.abc import Callable
from typing import Any, Literal

import flet as ft

from companion.tables.club.tally import Ranking
from companion.text import Text
from companion.ui import kit, theme
from companion.ui.ui import Action

Kind = Literal["players", "sides", "characters", "pairs", "partners"]
HEADINGS: dict[Kind, str] = {
    "players": "club.players",
    "sides": "evening.sides",
    "characters": "club.characters",
    "pairs": "club.pairs",
    "partners": "club.pairs",
}
INSET = ft.Padding.symmetric(horizontal=theme.MARGIN, vertical=7)


def counting(t: Text) -> ft.Control:
    return kit.hint(t("club.counting"), centre=True)


def page_turner(t: Text, where: str, back: Action | None, on: Action | None) -> list[ft.Control]:
    """A footer, or none for a list of one page."""

    def turn(label: str, go: Action | None) -> ft.Control:
        if go is None:
            return ft.Container(expand=True)
        return kit.button(t(f"club.{label}"), go, key=label, rapid=True, expand=True)

    middle = kit.hint(where, centre=True, expand=True)
    return [kit.row(turn("previous", back), middle, turn("next", on))] if back or on else []


def numbered_pages(t: Text, page: int, pages: int, turn_to: Callable[[int], object]) -> list[ft.Control]:
    """A footer, where the number of pages is known."""
    back, on = (
        functools.partial(turn_to, each) if each in range(pages) else None for each in (page - 1, page + 1)
    )
    return page_turner(t, t("club.page", page=page + 1, pages=pages), back, on)


def _label(t: Text, kind: Kind, who: Any) -> str:
    match kind:
        case "sides":
            return t.at("").term(who[1])  # in its own box's words, not this table's
        case "characters":
            return t.of(who[1])
        case "pairs":
            return t("club.pair", one=who[0], other=who[1])
        case "partners":
            return str(who[1])
    return str(who)


def _line(t: Text, ranking: Ranking[Any], who: Any, label: str, game: str | None) -> ft.Control:
    score, place, best = ranking.score(who), ranking.place(who), ranking.score(ranking.order[0]).wins
    leads = place == 1 and score.wins > 0
    colour, accent = (theme.GOLD, theme.GOLD) if leads else (theme.TEXT, theme.FADED)
    tally = t("evening.score", wins=score.wins, games=score.games)
    share = score.wins / (best or 1)
    bar = ft.ProgressBar(share, color=accent, bgcolor=theme.RAISED, border_radius=2, expand=True)
    words = kit.column(
        kit.row(kit.text(label, theme.BODY, colour, expand=True), kit.text(score.rate, theme.LABEL, colour)),
        kit.close_set(game, theme.SMALL, theme.FADED) if game else None,
        kit.row(bar, kit.close_set(tally, theme.LABEL, accent)),
        gap=0,
        expand=True,
    )
    size = theme.BODY if place < 100 else theme.SMALL
    line = kit.row(kit.title(str(place), size, accent, centre=True, width=28, no_wrap=True), words)
    said = t.listing([label, *([game] if game else []), tally])
    return kit.spoken(said, ft.Container(line, padding=INSET))


def ranked(
    t: Text,
    kind: Kind,
    ranking: Ranking[Any],
    shown: slice,
    open_person: Callable[[str], object],
    *below: kit.Maybe,
) -> ft.Control:
    """A player's line opens their own page. Factions and characters of several games say whose they are."""
    mixed = kind in ("sides", "characters") and len({game for game, _ in ranking.order}) > 1
    lines = []
    for who in ranking.order[shown]:
        label = _label(t, kind, who)
        line = _line(t, ranking, who, label, t.term(who[0]) if mixed else None)
        if kind in ("players", "partners"):
            line = kit.pressable(line, functools.partial(open_person, label), f"person-{label}")
        lines.append(line)
    padding = ft.Padding.symmetric(vertical=4)
    return ft.Container(
        kit.column(*lines, *below, gap=0), bgcolor=theme.DESK, border_radius=8, padding=padding
    )
