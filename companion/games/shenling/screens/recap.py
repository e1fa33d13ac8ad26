"""A finished game: each seat's energy over the turns, all on one scale."""

import functools
import math
from collections.abc import Sequence

import flet as ft

from companion.games.shenling.screens import ending
from companion.games.shenling.screens.common import ACCENT, DUSK, GLOW, INKS, NIGHT
from companion.storage.records import PastGame
from companion.text import Text
from companion.ui import kit, spread, theme
from companion.ui.player_colours import player_colours
from companion.ui.screens import Tab
from companion.ui.ui import Ui
from rules.shenling.recap import Line, Recap

WIDTH, HEIGHT, INSET = 320, 64, 5
GRID_STEP = 5
HEADING, AROUND_CHART = 74, 94  # heights on the table screen


def chart(line: Line, turns: int, peak: int, size: tuple[float, float] = (WIDTH, HEIGHT)) -> str:
    """As SVG. The god is a solid line over a fill, and the temple is dashed."""
    width, height = size

    def x(turn: int) -> str:
        return f"{INSET + (width - 2 * INSET) * turn / turns:.1f}"

    def y(energy: int) -> str:
        return f"{height - INSET - (height - 2 * INSET) * energy / peak:.1f}"

    def through(energies: Sequence[int]) -> str:
        return "M" + "L".join(f"{x(turn)} {y(energy)}" for turn, energy in enumerate(energies))

    last = len(line.god) - 1
    grid = "".join(f"M{x(0)} {y(level)}H{x(turns)}" for level in range(0, peak + 1, GRID_STEP))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}" fill="none">'
        f'<path d="{grid}" stroke="{DUSK}"/>'
        f'<path d="{through(line.god)}V{y(0)}H{x(0)}Z" fill="{ACCENT}" fill-opacity="0.4"/>'
        f'<path d="{through(line.temple)}" stroke="{INKS["temple"]}" stroke-dasharray="4 3"/>'
        f'<path d="{through(line.god)}" stroke="{GLOW}" stroke-width="2" stroke-linejoin="round"/>'
        f'<circle cx="{x(last)}" cy="{y(line.god[-1])}" r="3.5" fill="{GLOW}"/></svg>'
    )


def _span(energies: Sequence[int]) -> str:
    first, last = energies[0], energies[-1]
    return str(last) if first == last else f"{first} → {last}"


def _seat(
    t: Text, game: PastGame, line: Line, recap: Recap, size: tuple[float, float], name_size: float
) -> ft.Control:
    """`size` is the shape of its chart."""
    name, colour = game.names[line.seat], player_colours(game.names)[line.seat].bright
    seat, won = recap.end.seat(line.seat), line.seat in recap.end.winners
    gone = next((each for each in recap.end.exits if each.seat == line.seat), None)
    fate = t(f"sl.recap.{gone.status}", number=gone.turn_number) if gone else t("evening.won") if won else ""
    spans = kit.row(
        *(
            kit.close_set(
                f"{given or t.term(f'sl.{counter}')} {_span(energies)}", theme.SMALL, ink, expand=True
            )
            for counter, given, energies, ink in [
                ("god", seat.god_name, line.god, GLOW),
                ("temple", seat.temple_name, line.temple, INKS["temple"]),
            ]
        )
    )
    says = t("sl.recap.spoken", name=name, energies=t.listing([str(each) for each in line.god[1:]]))
    picture = ft.Image(
        chart(line, len(recap.turns), recap.peak, size), fit=ft.BoxFit.FILL, semantics_label=says
    )
    return kit.card(
        kit.column(
            kit.name(name, name_size, colour, size[0], centre=False),
            kit.close_set(fate, theme.LABEL, theme.GOLD if won else theme.FADED),
            gap=2,
        ),
        ft.Container(picture, aspect_ratio=size[0] / size[1]),
        spans,
        colour=NIGHT,
        edge=GLOW if won else None,
    )


def draw(ui: Ui, game: PastGame, recap: Recap) -> list[ft.Control]:
    t, end = ui.t, recap.end
    return [
        ending.verdict(t, end, game.names, roomy=True),
        kit.heading(t("sl.recap.title")),
        kit.hint(t("sl.recap.key", turns=len(recap.turns), step=GRID_STEP)),
        *(_seat(t, game, line, recap, (WIDTH, HEIGHT), theme.BODY) for line in recap.ranked),
    ]


def _on_stage(t: Text, game: PastGame, recap: Recap, width: float, height: float) -> ft.Control:
    across = 2 if len(recap.lines) in (2, 4) else 3
    down = math.ceil(len(recap.lines) / across)
    size = width / across - 2 * theme.MARGIN, max(36, (height - HEADING) / down - AROUND_CHART)
    cards = [
        ft.Container(_seat(t, game, line, recap, size, theme.TITLE), expand=True) for line in recap.ranked
    ]
    key = t("sl.recap.key", turns=len(recap.turns), step=GRID_STEP)
    end = recap.end
    winners = t.listing([game.names[seat] for seat in end.winners])
    headline = t("sl.won", names=winners) if winners else t("evening.no_winner")
    verdict = kit.row(
        kit.title(headline, theme.HEADLINE, GLOW),
        kit.text(t(f"sl.ending.{end.ending}", energy=end.options.race_energy), theme.TITLE),
        gap=theme.MARGIN,
        centre=True,
        wrap=True,
    )
    return spread.scrolling(
        verdict,
        kit.grid(cards, across),
        kit.close_set(key, theme.SMALL, theme.FADED, centre=True),
        gap=6,
    )


def tabs(ui: Ui, game: PastGame, recap: Recap) -> list[Tab]:
    return [Tab("sl.recap.title", functools.partial(_on_stage, ui.t, game, recap))]
