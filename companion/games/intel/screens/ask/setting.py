"""What an asker says about the table before anyone played: the turn, the intel, and who sits where."""

import functools
from collections.abc import Callable
from dataclasses import dataclass

import flet as ft

from companion.games.intel.screens.guide.pad import KEY_HEIGHT, seat_keys
from companion.games.intel.sentences.verdict import Names
from companion.text import Text
from companion.ui import kit
from companion.ui.ui import Panel, Ui
from rules.core.model import SeatId
from rules.intel import commands as c
from rules.intel.ask.question import Analysis, Question
from rules.intel.box import DECISIVE, count

SIZES = range(3, 10)


def situation(t: Text, analysis: Analysis, names: Names) -> str:
    if (sent := analysis.sent) is None:
        intel = t("fs.ask.no_intel")
    elif sent.at is None:
        intel = t("fs.ask.intel_somewhere", method=t.term(sent.method))
    else:
        intel = t("fs.ask.intel", method=t.term(sent.method), name=names[sent.at])
    if sent and sent.accepted:
        intel = t("fs.ask.intel_accepted", intel=intel)
    if sent and sent.later:
        intel = t("fs.ask.intel_later", intel=intel)
    return t("fs.ask.situation", name=names[analysis.start.turn], intel=intel)


@dataclass(frozen=True)
class Setting:
    question: Question
    analysis: Analysis
    names: Names
    change: Callable[[Question], object]

    def _intel(self, ui: Ui, living: list[SeatId]) -> list[kit.Maybe]:
        t, question, sent, start = ui.t, self.question, self.analysis.sent, self.analysis.start
        edition, flight = question.scene.edition, self.analysis.answer.state.flight
        marks = {"accepted": sent.accepted, "reverse": sent.reverse and edition.reverses} if sent else {}

        def put(method: str | None, at: SeatId | None = None, **changed: bool) -> None:
            place = at or (sent.at if sent else None) or start.living_after(start.turn)[0]
            told = (
                question.with_intel(method, place, **marks | changed) if method else question.without_intel()
            )
            self.change(told)

        def mark(name: str, method: str) -> ft.Control:
            return kit.tick(t(f"fs.ask.{name}"), marks[name], lambda on: put(method, None, **{name: on}))

        def decline() -> None:
            self.change(question.settled().then(c.Decline()))
            ui.close()

        ways = [(None, t("fs.ask.no_intel")), *((method, t.term(method)) for method in edition.methods)]
        holder = None if self.analysis.answer.refusal else self.analysis.intel_at
        return [
            kit.heading(t("fs.ask.intel_title")),
            kit.choice(ways, sent and sent.method, put, height=KEY_HEIGHT),
            sent and seat_keys(living, self.names, sent.at, functools.partial(put, sent.method)),
            sent and edition.says_accept and mark("accepted", sent.method),
            sent
            and edition.reverses
            and sent.method != edition.aimed_method
            and mark("reverse", sent.method),
            holder
            and not (flight and flight.accepted)
            and kit.item(t("fs.ask.then_decline", name=self.names[holder]), decline),
        ]

    def _black(self, t: Text, seat: SeatId) -> ft.Control:
        counts = kit.choice(
            [(black, str(black)) for black in range(DECISIVE)],
            count(self.analysis.start.player(seat).intel, "black"),
            lambda black: self.change(self.question.with_black(seat, black)),
            height=KEY_HEIGHT,
        )
        heading = kit.heading(t("fs.ask.black_of", name=self.names[seat]))
        return kit.keyed(f"black{seat}", kit.column(heading, counts))

    def panel(self, ui: Ui, resize: Callable[[int], object] | None) -> Panel:
        """`resize` is for a question with no table, whose counts are also the asker's to set."""
        t, question, start = ui.t, self.question, self.analysis.start
        living = [player.seat for player in start.living]
        body = [
            kit.heading(t("fs.whose_turn")),
            seat_keys(living, self.names, start.turn, lambda seat: self.change(question.but(turn=seat))),
            *(self._intel(ui, living) if living else ()),
        ]
        if resize:
            sizes = [(size, str(size)) for size in SIZES if size in question.scene.edition.seats]
            body += [self._black(t, seat) for seat in question.targets() if seat in living]
            body += [
                kit.heading(t("fs.ask.size")),
                kit.choice(sizes, len(start.players), resize, height=KEY_HEIGHT),
            ]
        done = kit.button(t("done"), ui.close, tone="primary")
        return Panel(t("fs.ask.setting"), kit.present(body), footer=[done])

    def characters(self, ui: Ui, seat: SeatId) -> Panel:
        def pick(character: str) -> None:
            self.change(self.question.with_character(seat, character))
            ui.close()

        start = self.analysis.start
        characters = [(each.id, ui.t.of(each.name)) for each in start.box.characters]
        return Panel(self.names[seat], [kit.choice(characters, start.player(seat).character, pick, across=3)])
