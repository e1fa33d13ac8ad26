"""Watching a finished game again: the table's own on every screen together, an earlier one on one alone."""

from dataclasses import dataclass

import flet as ft

from companion.storage.records import PastGame
from companion.tables.replay import Position, Replay
from companion.tables.table import Table
from companion.ui import kit, panels, theme
from companion.ui.doubts import harmless
from companion.ui.screens import screens_of
from companion.ui.ui import Panel, Ui


@dataclass(eq=False)
class ReplayPage:
    """Back leaves a shared replay running for the others."""

    replay: Replay
    game: str
    is_shared: bool

    def _end(self, ui: Ui) -> None:
        if self.is_shared:
            ui.act(Table.end_replay)
        self.replay.stop()
        ui.dismiss(self)

    def _buttons(self, ui: Ui, position: Position) -> ft.Control:
        """They keep their keys and are never doubted, since the replay settles two taps at once by itself."""
        t, replay, (_, frame, is_playing) = ui.t, self.replay, position
        says = t("replay.progress", frame=frame + 1, length=replay.length)
        progress = ft.ProgressBar(
            frame / (replay.length - 1), color=theme.GOLD, bgcolor=theme.RULE, semantics_label=says
        )
        if self.is_shared and not ui.sight.acts:
            return progress

        def key(name: str, icon: ft.IconData, label: str, by: int = 0) -> ft.Control:
            @harmless
            def press() -> None:
                if by:
                    replay.step(ui.sight.actor, by)
                else:
                    replay.play_or_pause(ui.sight.actor)

            face = ft.Icon(icon, size=30, semantics_label=t(f"replay.{label}"))
            tone: kit.Tone = "plain" if by else "primary"
            return kit.pressable(face, press, name, tone=tone, rapid=True, height=theme.TOUCH, expand=True)

        play = (ft.Icons.PLAY_ARROW, "play") if frame < replay.length - 1 else (ft.Icons.REPLAY, "again")
        keys = [
            key("replay-previous", ft.Icons.SKIP_PREVIOUS, "previous", -1),
            key("replay-play", *((ft.Icons.PAUSE, "pause") if is_playing else play)),
            key("replay-next", ft.Icons.SKIP_NEXT, "next", 1),
        ]
        size = theme.TITLE if ui.is_stage else theme.LABEL
        end = kit.button(
            t("replay.end"), lambda: self._end(ui), tone="dim", key="replay-end", size=size, expand=True
        )
        rows = [keys, [end]] if ui.is_stage or ui.is_wide else [[end, *keys]]
        return kit.column(progress, *(kit.row(*each, gap=4) for each in rows), gap=6)

    def __call__(self, ui: Ui) -> Panel | None:
        position = ui.sight.replay if self.is_shared else self.replay.position
        game = ui.sight.archive.club.game(self.replay.round, ui.refresh)
        replays = screens_of(ui, self.game).replays
        if not (position and position.replay is self.replay and game and replays):
            return None
        with ui.worded_for(game.game):
            frame = replays.draw(ui, game, self.replay.recap, position.frame, self._buttons(ui, position))
        return panels.WholePage(ui.t("replay.title"), [frame], lasting=not self.is_shared)


def _watch(ui: Ui, game: PastGame, recap: object, length: int) -> None:
    sight = ui.sight
    if sight.replay and sight.round == game.id:
        ui.open(ReplayPage(sight.replay.replay, game.game, is_shared=True))
    elif sight.round == game.id and sight.acts and not sight.borrowed:
        ui.act(Table.start_replay, game.id, recap, length)
    else:
        own = Replay(game.id, recap, length, ui.refresh)
        own.play()
        ui.open(ReplayPage(own, game.game, is_shared=False))


def button(ui: Ui, game: PastGame, recap: object, *, expand: bool = False) -> ft.Control | None:
    if (replays := screens_of(ui, game.game).replays) is None:
        return None
    label = "replay.rejoin" if ui.sight.replay and ui.sight.round == game.id else "replay.start"
    return kit.button(
        ui.t(label),
        lambda: _watch(ui, game, recap, replays.length(recap)),
        tone="primary",
        key="replay",
        expand=expand,
    )
