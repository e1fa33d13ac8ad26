"""A finished game with its secrets open: why it was won, who was who, and how the intel fell."""

import flet as ft

from companion.games.intel.screens import timeline
from companion.games.intel.screens.history import in_recap
from companion.games.intel.screens.notebook import guesses
from companion.games.intel.screens.shared import missions
from companion.games.intel.screens.shared.pieces import IDENTITY_FILL, counter
from companion.games.intel.screens.sheets import ending
from companion.storage.records import PastGame
from companion.ui import kit, lookup, theme
from companion.ui.ui import Ui
from rules.intel.box import COLOURS, count
from rules.intel.recap import Recap
from rules.intel.view import SeatView


def _outcome(ui: Ui, game: PastGame, recap: Recap) -> ft.Control:
    t, end, names = ui.t, recap.end, game.names
    return kit.card(
        ft.Container(ending.verdict(t, end, 22), alignment=kit.CENTRE, padding=6),
        *(kit.text(ending.why(t, end, each, names), 16, centre=True) for each in end.declarations),
        *(lookup.reason(ui, game.game, each, names) for each in ending.win_notes(end)),
        not end.wins and kit.text(t("fs.no_winners"), centre=True),
    )


def _person(ui: Ui, recap: Recap, seat: SeatView, name: str) -> ft.Control:
    t, dealt, character = ui.t, recap.dealt[seat.seat], seat.character
    won = any(win.seat == seat.seat for win in recap.end.wins)
    identity = t.term(seat.identity) if seat.identity else t("fs.identity.none")
    facts = [
        *([t.of(character.name)] if character else []),
        *([t("fs.recap.dealt", identity=t.term(dealt))] if dealt and dealt != seat.identity else []),
        *([t(f"fs.seat.{seat.status}")] if seat.status != "alive" else []),
    ]
    mission = missions.line(t, seat, is_drifter="drifter" in (dealt, seat.identity))
    counts = {colour: count(seat.intel, colour) for colour in COLOURS}
    badge = ft.Container(
        kit.text(identity, 12, "#ffffff"),
        bgcolor=IDENTITY_FILL.get(seat.identity or "", theme.RULE),
        padding=ft.Padding.symmetric(horizontal=6, vertical=1),
        border_radius=3,
    )
    card = kit.card(
        kit.row(kit.text(name, 16, expand=True), won and kit.tag(t("evening.won"), theme.GOLD, 12), badge),
        kit.row(
            kit.hint(" · ".join(facts), expand=True),
            *(counter(t, *each) for each in counts.items()),
            gap=2,
        ),
        bool(mission) and kit.text(mission, 13),
        edge=theme.GOLD if won else None,
    )
    says = [name, identity, t("evening.won") if won else "", *facts, t("fs.seat.counts", **counts), mission]
    return kit.spoken(t.listing([each for each in says if each]), card)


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
            *(_person(ui, recap, seat, game.names[seat.seat]) for seat in recap.end.seats),
            *guesses.section(ui, game, recap.end),
            kit.heading(t("fs.recap.timeline")),
            kit.hint(t("fs.recap.key" if recap.beats else "fs.recap.nothing")),
            bool(recap.beats) and timeline.draw(ui, game, recap),
        ]
    )
