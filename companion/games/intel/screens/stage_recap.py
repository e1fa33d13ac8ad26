"""The recap on the table screen, a screenful at a time."""

import functools
import math

import flet as ft

from companion.games.intel.screens import stage_timeline, tokens
from companion.games.intel.screens.history import in_recap
from companion.games.intel.screens.notebook import guesses
from companion.games.intel.screens.recap import Person, person
from companion.games.intel.screens.sheets import ending
from companion.storage.records import PastGame
from companion.text import Text
from companion.ui import kit, lookup, spread, theme
from companion.ui.screens import Tab
from companion.ui.ui import Ui
from rules.intel.recap import Recap

VERDICT_HEIGHT, GAP, INSET = 72, 6, 8
LEAST_CARD, LARGE_CARD, MOST_CARD = 76, 110, 190
GUESSES_ZOOM = 1.4


def _card(t: Text, who: Person, width: float, height: float) -> ft.Control:
    """As tall as `height`, or taller if its words need that."""
    is_large, is_alive = height >= LARGE_CARD, who.seat.status == "alive"
    won = who.has_won and kit.tag(t("evening.won"), theme.GOLD, theme.LABEL)
    room, size = width - 2 * INSET - 52 * who.has_won, theme.HEADLINE if is_large else theme.TITLE
    held = sorted(who.seat.intel, key=tokens.ORDER.index)
    intel = kit.row(*(tokens.token(each, 20 if is_large else 16) for each in held), gap=2, wrap=True)
    words = kit.column(
        kit.row(kit.name(who.name, size, who.colour.bright, room, centre=False, expand=True), won),
        kit.row(who.badge(theme.BODY if is_large else theme.LABEL), intel, gap=4, wrap=True),
        bool(who.facts) and kit.close_set(who.facts, theme.BODY if is_large else theme.SMALL),
        gap=6 if is_large else 3,
        expand=True,
    )
    card = ft.Container(
        kit.row(ft.Container(height=height - 10), words, gap=0),
        bgcolor=who.colour.deep if is_alive else theme.DESK,
        padding=ft.Padding.symmetric(horizontal=INSET, vertical=5),
        border_radius=10,
        foreground_decoration=ft.BoxDecoration(border=ft.Border.all(2.5, theme.GOLD), border_radius=10)
        if who.has_won
        else None,
    )
    return ft.Container(kit.spoken(who.spoken, card), expand=True)


def _result(ui: Ui, game: PastGame, recap: Recap, width: float, height: float) -> ft.Control:
    """The winners come first. Why each of them won is below the fold."""
    t, end, names = ui.t, recap.end, game.names
    people = sorted((person(t, game, recap, each) for each in end.seats), key=lambda each: not each.has_won)
    across = 2 if len(people) in (2, 4) else 3
    each = (height - VERDICT_HEIGHT) / math.ceil(len(people) / across) - GAP
    size = (width + GAP) / across - GAP, min(MOST_CARD, max(LEAST_CARD, each))
    reasons = [ending.why(t, end, each, names) for each in end.declarations]
    why = "\n".join([*reasons, *([] if end.wins else [t("fs.no_winners")])])
    verdict = kit.row(
        ft.Container(
            ending.verdict(t, end, theme.HEADLINE), height=VERDICT_HEIGHT, alignment=kit.CENTRE, padding=4
        ),
        kit.close_set(why, theme.TITLE if kit.ems(why) < 36 else theme.LABEL, expand=True),
        gap=theme.MARGIN,
    )
    return spread.scrolling(
        verdict,
        kit.grid([_card(t, who, *size) for who in people], across, GAP),
        *(lookup.reason(ui, game.game, each, names) for each in ending.win_notes(end)),
        gap=GAP,
    )


def _with_missions(t: Text, game: PastGame, recap: Recap) -> list[Person]:
    return [who for each in recap.end.seats if (who := person(t, game, recap, each)).mission]


def _missions(ui: Ui, game: PastGame, recap: Recap, width: float, height: float) -> ft.Control:
    cards = (
        kit.card(
            kit.row(
                kit.text(who.name, theme.HEADLINE, who.colour.bright),
                kit.text(who.facts, expand=True),
                who.has_won and kit.tag(ui.t("evening.won"), theme.GOLD, theme.BODY),
            ),
            kit.close_set(who.mission, theme.TITLE),
            colour=who.colour.deep,
        )
        for who in _with_missions(ui.t, game, recap)
    )
    return spread.scrolling(*cards)


def _guesses(ui: Ui, game: PastGame, recap: Recap, width: float, height: float) -> ft.Control:
    section = spread.scrolling(*guesses.section(ui, game, recap.end))
    return ft.Stack([ft.Container(section, **kit.zoomed(GUESSES_ZOOM, width, height))])


def tabs(ui: Ui, game: PastGame, recap: Recap) -> list[Tab]:
    """Only those that this game has something for."""
    parts = {
        "result": (_result, True),
        "missions": (_missions, bool(_with_missions(ui.t, game, recap))),
        "history": (in_recap.on_stage, in_recap.has_senders(recap)),
        "timeline": (stage_timeline.draw, bool(recap.beats)),
        "guesses": (_guesses, recap.end.options.notebook != "off"),
    }
    return [
        Tab(f"fs.recap_tab.{name}", functools.partial(draw, ui, game, recap))
        for name, (draw, is_told) in parts.items()
        if is_told
    ]
