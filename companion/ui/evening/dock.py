"""The buttons under a finished game."""

import functools
from contextlib import suppress

import flet as ft

from companion import seating
from companion.tables.table import Table
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.evening import backup, corrections
from companion.ui.evening.past_games import open_recap
from companion.ui.evening.standings import open_tonight
from companion.ui.people import new_host
from companion.ui.ui import Action, Ui
from rules.core.model import Refusal


def _as_recorded(ui: Ui) -> str | None:
    """Where the board misleads: it shows the game as played, under the names of those who sit there now."""
    t, sight, game = ui.t, ui.sight, None
    with suppress(Refusal):  # a damaged record mustn't hide the way to the next game
        game = sight.archive.club.game(sight.round or 0, ui.refresh)
    if game is None:
        return None
    winners, said = game.counted.winners, corrections.remarks(t, game)
    if any(game.names[seat] != sight.names.get(seat) for seat in winners):
        said.append(t("club.correct.before_substitution"))
    return f"{said[0]}\n{corrections.outcome(t, game, winners)}" if said else None


def after_game_dock(ui: Ui) -> list[ft.Control]:
    """The two rows of buttons under a finished game."""
    t, sight = ui.t, ui.sight

    def button(name: str, label: str, action: Action, tone: kit.Tone = "plain") -> ft.Control:
        return kit.button(t(label), action, tone=tone, key=ui.aim(name, (sight.round, label)), expand=True)

    to_recap = harmless(lambda: open_recap(ui, sight.round or 0))
    if ui.access.is_demo:
        return [kit.row(button("recap", "evening.recap", to_recap))]
    looking = kit.row(
        kit.button(recorded, to_recap, tone="paper", size=theme.LABEL, key="recap#as-recorded", expand=2)
        if (recorded := _as_recorded(ui))
        else button("recap", "evening.recap", to_recap),
        button("scores", "evening.scores", harmless(lambda: open_tonight(ui))),
        # Any game may be the evening's last, and a browser may have erased them all by the next one.
        ui.addresses.one_device
        and sight.actor.host
        and button("backup", "backup.offer", lambda: backup.save(ui, ui.access), "dim"),
        gap=6,
    )
    if sight.actor.host:
        leave = functools.partial(ui.act, Table.to_lobby, sight.round)
        start = functools.partial(ui.act, Table.start, sight.round)
        going_on = button("lobby", "evening.lobby", leave), button("again", "evening.again", start, "primary")
        return [looking, kit.row(*going_on, gap=6)]
    waiting = new_host.notice(ui, t("lobby.waiting"))
    if (chair := sight.chair(sight.me or "")) is None:
        return [looking, waiting]
    toggle = functools.partial(ui.act, seating.sit_out, chair.seat, not chair.sitting_out)
    if chair.sitting_out:
        rest = button("rest", "people.come_back", toggle, "chosen")
    else:
        rest = button("rest", "people.sit_out", toggle, "dim")
    return [looking, kit.row(rest, ft.Container(waiting, expand=True), gap=6)]
