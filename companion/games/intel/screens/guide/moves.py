"""Guide's moves: the dock's buttons, and the answers of the seat whose move it is."""

import functools
from dataclasses import dataclass
from typing import NamedTuple

import flet as ft

from companion.games.intel.screens.guide.sheets import PlaySheet, Sending, accepting, attempt
from companion.games.intel.screens.shared.pieces import public_of
from companion.tables.table import Table
from companion.ui import kit, stage, theme
from companion.ui.doubts import harmless
from companion.ui.ui import Action, Panel, Ui
from rules.core.model import SeatId
from rules.intel import commands as c
from rules.intel.ask.judging import judge
from rules.intel.ask.scenes import scene_of
from rules.intel.commands import EndTurn
from rules.intel.view import Public

LEAST_KEY_WIDTH = 72  # inside one of the dock's buttons


def _name(ui: Ui, seat: SeatId) -> str:
    """It has one line of a button, which leaves the other to say what they do."""
    return ui.short_name(seat, LEAST_KEY_WIDTH / theme.SMALL / kit.text_scale(ui))


class Move(NamedTuple):
    slot: str
    label: str
    action: Action
    aim: object  # what its meaning rests on
    is_usual: bool = False


@dataclass(frozen=True)
class Guide:
    """A box with other moves subclasses it."""

    sending: type[Sending] = Sending

    def _taking(self, ui: Ui, public: Public) -> Action:
        return harmless(lambda: ui.open(functools.partial(accepting, public.moment)))

    def _accepting(self, ui: Ui, public: Public) -> Action:
        if public.edition.says_accept:
            return lambda: ui.finish(c.SayAccept(moment=public.moment))
        return self._taking(ui, public)

    def playing(self, ui: Ui) -> Action:
        return harmless(lambda: ui.open(PlaySheet(ui)))

    def passing(self, ui: Ui, public: Public) -> Move:
        command = c.Pass(seat=public.priority[0], moment=public.moment)
        label = ui.t("fs.guide.pass", name=_name(ui, command.seat))
        return Move("pass", label, lambda: ui.send(command), command)

    def moves(self, ui: Ui, public: Public) -> list[Move]:
        t, moment, flight = ui.t, public.moment, public.flight

        def resolve() -> None:
            if public.guided:
                ui.act(Table.count_down, c.Resolve(moment=moment))
            else:
                ui.send(c.Resolve(moment=moment))

        if public.stack:
            nobody = Move("nobody", t("fs.guide.nobody"), resolve, moment, True)
            # The last seat to be asked may have died meanwhile.
            return [self.passing(ui, public), nobody] if public.priority else [nobody]
        if flight is None:
            ending = functools.partial(attempt, ui, EndTurn(turn_number=public.turn_number))
            sending = self.sending(moment)
            return [
                Move(
                    "send", t("fs.guide.send"), harmless(lambda: ui.open(sending)), moment, not public.sends
                ),
                Move("end", t("fs.end_turn"), ending, public.turn_number, bool(public.sends)),
            ]
        name = _name(ui, flight.at)
        if flight.accepted:
            receive = Move(
                "receive", t("fs.guide.receive", name=name), self._taking(ui, public), moment, True
            )
            return [self.passing(ui, public), receive] if public.priority else [receive]
        declining = functools.partial(attempt, ui, c.Decline(moment=moment))
        return [
            Move("decline", t("fs.guide.decline", name=name), declining, moment),
            Move("accept", t("fs.guide.accept", name=name), self._accepting(ui, public), moment, True),
        ]

    def actions(self, ui: Ui) -> ft.Control | None:
        t, public = ui.t, public_of(ui)
        if not public.guided and not public.stack:
            return None
        leave = public.guided and kit.icon_button(
            ft.Icons.CLOSE, t("fs.guide.off"), lambda: ui.send(c.SetGuide(on=False)), tone="dim"
        )
        play = kit.button(t("fs.guide.play"), self.playing(ui), size=theme.LABEL, expand=True, key="play")
        moves = [_button(ui, move) for move in self.moves(ui, public)]
        # However many moves there are, or the buttons above would jump from step to step.
        return stage.keys([leave, play], moves, ui.is_wide, crowded=True)

    def own_moves(self, ui: Ui, public: Public, me: SeatId) -> dict[str, Action]:
        """Two answers, the usual one last; or none."""
        flight = public.flight
        if public.stack or (flight and flight.accepted):
            is_mine = public.priority[:1] == (me,)
            return {"play": self.playing(ui), "pass": self.passing(ui, public).action} if is_mine else {}
        if flight and flight.at == me:
            taking = self._accepting(ui, public)
            if judge(scene_of(public), [c.Decline()]).refusal:
                return {"play": self.playing(ui), "accept": taking}
            declining = functools.partial(attempt, ui, c.Decline(moment=public.moment))
            return {"decline": declining, "accept": taking}
        if not flight and public.turn == me and public.sends:
            ending = functools.partial(attempt, ui, EndTurn(turn_number=public.turn_number))
            return {"play": self.playing(ui), "end": ending}
        return {}

    def question(self, ui: Ui) -> Panel | None:
        """The dock's buttons have just been changed by the last player's step, so a quick tap there is asked
        about. The seat whose move it is gets its own, in the place that is kept for questions."""
        public, me = public_of(ui), ui.sight.me
        if me is None or not public.guided or public.stage != "playing" or public.pending:
            return None
        tones: tuple[kit.Tone, ...] = ("plain", "primary")
        buttons = [
            kit.button(
                ui.t(f"fs.guide.own.{name}"),
                action,
                tone=tone,
                key=ui.aim(f"own-{name}", public.moment),
                expand=True,
            )
            for (name, action), tone in zip(self.own_moves(ui, public, me).items(), tones, strict=False)
        ]
        # With no title there is no card, which would cover the seat's own intel just as it decides.
        return Panel("", [], footer=[kit.row(*buttons)], reminds=True) if buttons else None


def _button(ui: Ui, move: Move) -> ft.Control:
    return kit.button(
        move.label,
        move.action,
        tone="primary" if move.is_usual else "plain",
        size=kit.key_size(move.label, LEAST_KEY_WIDTH),
        expand=True,
        key=ui.aim(move.slot, move.aim),
    )
