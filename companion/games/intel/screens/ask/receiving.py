"""The end of a question: the asker says what colour the intel is, and who holds what if there is no table."""

import functools
from dataclasses import dataclass

import flet as ft

from companion.games.intel.screens.ask.setting import Setting
from companion.games.intel.screens.guide.pad import KEY_HEIGHT, seat_keys
from companion.games.intel.screens.shared.pieces import intel_row
from companion.text import Text
from companion.ui import kit, theme
from companion.ui.screens import screens_of
from companion.ui.ui import Panel, Ui
from rules.core.model import SeatId
from rules.intel.box import COLOURS, DECISIVE, Colour, Intel, count

MOST_TRUE = 5  # of one colour, which is enough for any printed mission


@dataclass(frozen=True)
class Receiving(Setting):
    def _seats(self, t: Text) -> list[kit.Maybe]:
        """With no cards played, the asker says who sent it and who takes it."""
        question, start = self.question, self.analysis.start
        living = [player.seat for player in start.living]

        def take(seat: SeatId) -> None:
            self.change(question.taken_by(seat))

        senders = seat_keys(living, self.names, start.turn, lambda seat: self.change(question.but(turn=seat)))
        return [
            kit.heading(t("fs.ask.receipt.sender")),
            kit.keyed("sender", senders),
            kit.heading(t("fs.ask.receipt.taker")),
            kit.keyed("taker", seat_keys(living, self.names, self.analysis.intel_at, take)),
        ]

    def _count(self, t: Text, seat: SeatId, colour: Colour) -> ft.Control:
        counts = kit.choice(
            [(held, str(held)) for held in range(DECISIVE if colour == "black" else MOST_TRUE + 1)],
            count(self.analysis.start.player(seat).intel, colour),
            lambda held: self.change(self.question.with_count(seat, colour, held)),
            across=MOST_TRUE + 1,
            height=KEY_HEIGHT,
        )
        label = kit.text(t.term(colour), theme.LABEL, width=40)
        return kit.keyed(f"held_{colour}", kit.row(label, ft.Container(counts, expand=True), gap=0))

    def _without_table(self, ui: Ui, seat: SeatId) -> list[kit.Maybe]:
        return [
            kit.heading(ui.t("fs.ask.receipt.held", name=self.names[seat])),
            *(self._count(ui.t, seat, colour) for colour in COLOURS),
            *screens_of(ui, self.question.scene.edition.id).box_parts.receipt_options(
                ui, self.question, self.change
            ),
        ]

    def _unknown_characters(self) -> list[SeatId]:
        """Of the sender and the taker, those whose character is the asker's to name."""
        flight, scene = self.analysis.answer.state.flight, self.question.scene
        seats = (flight.sender, flight.at) if flight and scene.options.characters != "none" else ()
        return [seat for seat in dict.fromkeys(seats) if scene.player(seat).character is None]

    def _character(self, ui: Ui, seat: SeatId) -> ft.Control:
        t, start = ui.t, self.analysis.start
        character = start.character_of(start.player(seat))
        label = t(
            "fs.ask.receipt.character",
            name=self.names[seat],
            character=character.name if character else t("fs.ask.receipt.unnamed"),
        )
        picker = functools.partial(self.characters, seat=seat)
        return kit.button(
            label, lambda: ui.open(picker), key=f"character{seat}", size=theme.LABEL, expand=True
        )

    def sheet(self, ui: Ui, has_table: bool) -> Panel:
        """With no table, its counts and options are also the asker's to set."""
        t, question, seat = ui.t, self.question, self.analysis.intel_at

        def pick(intel: Intel | None) -> None:
            self.change(question.but(colour=intel))
            ui.close()

        body = self._seats(t) if not question.has_plays and not question.scene.flight else []
        if seat is None:
            return Panel(t("fs.ask.receipt.title"), kit.present(body), page=True)
        characters = [self._character(ui, each) for each in self._unknown_characters()]
        body += [
            bool(characters) and kit.heading(t("fs.ask.receipt.characters")),
            bool(characters) and kit.row(*characters, gap=6),
            *(self._without_table(ui, seat) if not has_table else ()),
            question.colour and kit.item(t("fs.ask.receipt.not_taken"), lambda: pick(None), key="not_taken"),
        ]
        footer = [
            kit.text(t("fs.ask.receipt.colour", name=self.names[seat]), theme.BODY),
            intel_row(ui, question.scene.box.intel, pick, "fs.ask.receipt.says", height=48),
        ]
        return Panel(t("fs.ask.receipt.title"), kit.present(body), footer=footer, page=True)
