"""A finished game with its secrets open: why it was won, who was who, and how the intel fell."""

from typing import NamedTuple

import flet as ft

from companion.games.intel.screens import timeline
from companion.games.intel.screens.history import in_recap
from companion.games.intel.screens.notebook import guesses
from companion.games.intel.screens.shared import missions
from companion.games.intel.screens.shared.pieces import IDENTITY_FILL, counter
from companion.games.intel.screens.sheets import ending
from companion.storage.records import PastGame
from companion.text import Text
from companion.ui import kit, lookup, theme
from companion.ui.player_colours import PlayerColour, player_colours
from companion.ui.ui import Ui
from rules.intel.box import COLOURS, count
from rules.intel.recap import Recap
from rules.intel.view import SeatView


def _outcome(ui: Ui, game: PastGame, recap: Recap) -> ft.Control:
    t, end, names = ui.t, recap.end, game.names
    return kit.card(
        ft.Container(ending.verdict(t, end, theme.TITLE), alignment=kit.CENTRE, padding=6),
        *(kit.text(ending.why(t, end, each, names), centre=True) for each in end.declarations),
        *(lookup.reason(ui, game.game, each, names) for each in ending.win_notes(end)),
        not end.wins and kit.text(t("fs.no_winners"), centre=True),
    )


class Person(NamedTuple):
    """All that the recap says of one player."""

    seat: SeatView
    name: str
    colour: PlayerColour
    identity: str
    has_won: bool
    facts: str
    mission: str
    spoken: str

    def badge(self, size: float) -> ft.Control:
        return ft.Container(
            kit.close_set(self.identity, size, "#ffffff"),
            bgcolor=IDENTITY_FILL.get(self.seat.identity or "", theme.RULE),
            padding=ft.Padding.symmetric(horizontal=6, vertical=3),
            border_radius=3,
        )


def person(t: Text, game: PastGame, recap: Recap, seat: SeatView) -> Person:
    name, dealt, character = game.names[seat.seat], recap.dealt[seat.seat], seat.character
    won = any(win.seat == seat.seat for win in recap.end.wins)
    identity = t.term(seat.identity) if seat.identity else t("fs.identity.none")
    facts = [
        *([t.of(character.name)] if character else []),
        *([t("fs.recap.dealt", identity=t.term(dealt))] if dealt and dealt != seat.identity else []),
        *([t(f"fs.seat.{seat.status}")] if seat.status != "alive" else []),
    ]
    mission = missions.line(t, seat, is_drifter="drifter" in (dealt, seat.identity))
    counts = {colour: count(seat.intel, colour) for colour in COLOURS}
    says = [name, identity, t("evening.won") if won else "", *facts, t("fs.seat.counts", **counts), mission]
    spoken, colour = t.listing([each for each in says if each]), player_colours(game.names)[seat.seat]
    return Person(seat, name, colour, identity, won, " · ".join(facts), mission, spoken)


def _card(t: Text, who: Person) -> ft.Control:
    badges = kit.row(
        who.has_won and kit.tag(t("evening.won"), theme.GOLD), who.badge(theme.SMALL), tight=True
    )
    card = kit.card(
        ft.Row(
            [kit.text(who.name, colour=who.colour.bright), badges],
            wrap=True,  # the badges go under a long name
            spacing=2 * theme.GAP,
            run_spacing=2,
            alignment=ft.MainAxisAlignment.SPACE_BETWEEN,
        ),
        kit.row(
            kit.hint(who.facts, expand=True),
            *(counter(t, colour, count(who.seat.intel, colour)) for colour in COLOURS),
            gap=2,
        ),
        bool(who.mission) and kit.text(who.mission, theme.LABEL),
        edge=theme.GOLD if who.has_won else None,
    )
    return kit.spoken(who.spoken, card)


def draw(ui: Ui, game: PastGame, recap: Recap) -> list[ft.Control]:
    with ui.worded_for(game.game):
        return _story(ui, game, recap)


def _story(ui: Ui, game: PastGame, recap: Recap) -> list[ft.Control]:
    t = ui.t
    return kit.present(
        [
            _outcome(ui, game, recap),
            *in_recap.section(ui, game, recap),
            kit.heading(t("fs.recap.who")),
            *(_card(t, person(t, game, recap, seat)) for seat in recap.end.seats),
            *guesses.section(ui, game, recap.end),
            kit.heading(t("fs.recap.timeline")),
            kit.hint(t("fs.recap.key" if recap.beats else "fs.recap.nothing")),
            bool(recap.beats) and timeline.draw(ui, game, recap),
        ]
    )
