"""The colours on a seat's sheet. They come in a row for each sender, so one tap says both."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import flet as ft

from companion.games.intel.screens.shared.pieces import intel_button, public_of, two_colour
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.ui import Panel, Ui
from rules.core.model import SeatId
from rules.intel.box import COLOURS, Intel
from rules.intel.commands import RecordIntel

LABEL_WIDTH = 84
LIKELY_HEIGHT = 64


class Turn(NamedTuple):
    number: int
    current: SeatId
    following: SeatId | None  # None while intel travels, since its sender is known
    has_sent: bool


def _turn_now(ui: Ui) -> Turn:
    public = public_of(ui)
    if public.flight:
        return Turn(public.turn_number, public.flight.sender, None, False)
    return Turn(public.turn_number, public.turn, public.next_turn, public.ending)


@dataclass(eq=False)
class Senders:
    """The rows for one seat. They hold still when somebody else enters the same card first."""

    seat: SeatId
    seen: Turn | None = None

    def _turn(self, ui: Ui) -> Turn:
        now, seen = _turn_now(ui), self.seen
        holds = (
            seen is not None
            and now.number - seen.number in (0, 1)
            and seen.following in (None, *public_of(ui).living)
            and (now.following is not None or seen.following is None)
        )
        self.seen = seen if seen and holds else now
        return self.seen

    def rows(self, ui: Ui, kinds: Sequence[Intel] = COLOURS) -> ft.Control:
        """The likely sender's is the large one, under the thumb."""
        turn = self._turn(ui)
        offered = [("", turn.current, "again" if turn.has_sent else "current")]
        if turn.following:
            offered.insert(len(offered) if turn.has_sent else 0, ("next-", turn.following, "next"))
        rows = []
        for prefix, sender, role in offered:
            command = RecordIntel(seat=self.seat, intel="red", sender=sender, turn_number=turn.number)
            rows.append(_row(ui, prefix, command, role, kinds, likely=sender == offered[-1][1]))
        return kit.column(*rows, gap=6)

    def others(self, kinds: Sequence[Intel], ui: Ui) -> Panel:
        """Everyone else who could have sent it, and last a card or a skill."""
        turn = self._turn(ui)
        command = RecordIntel(seat=self.seat, intel="red", turn_number=turn.number)
        rows = [
            _row(ui, f"from-{seat}-", command.but(sender=seat), "other", kinds)
            for seat in public_of(ui).living
            if turn.following and seat not in (turn.current, turn.following)
        ]
        placed = _row(ui, "placed-", command.but(how="placed"), "placed", kinds)
        return Panel(ui.t("fs.sender.title", name=ui.name(self.seat)), rows, footer=[placed], keys=True)

    def keys(self, ui: Ui, kinds: Sequence[Intel] = COLOURS) -> list[ft.Control]:
        others = kit.button(
            ui.t("fs.sender.others"),
            harmless(lambda: ui.replace(functools.partial(self.others, kinds))),
            tone="dim",
            size=13,
            height=44,
            key="other-sender",
            expand=True,
        )
        lead = kit.hint(ui.t("fs.sender.from"), width=LABEL_WIDTH + 4)
        return [kit.row(lead, others, gap=6), self.rows(ui, kinds)]

    def two_colour(self, ui: Ui) -> Panel:
        detail = kit.hint(ui.t("fs.record.two_colour_detail"))
        return Panel(ui.name(self.seat), [detail], footer=self.keys(ui, two_colour(ui)), keys=True)


def _row(
    ui: Ui, prefix: str, command: RecordIntel, role: str, kinds: Sequence[Intel], *, likely: bool = False
) -> ft.Control:
    t = ui.t
    name = ui.name(command.sender) if command.sender else t("fs.sender.effect")
    label = kit.column(
        kit.fitted(name, 16 if likely else 14, theme.GOLD if likely else theme.TEXT, LABEL_WIDTH, 1.5),
        kit.fitted(t(f"fs.sender.role.{role}"), 11, theme.FADED, LABEL_WIDTH, 1),
        gap=1,
        centre=True,
        width=LABEL_WIDTH,
    )
    says = {"next": "takes_turn", "other": "takes_turn", "placed": "placed"}.get(role, "sent")
    buttons = [
        intel_button(
            ui,
            intel,
            functools.partial(ui.finish, command.but(intel=intel)),
            says=t(f"fs.sender.says.{says}", name=name, intel=t.term(intel)),
            height=LIKELY_HEIGHT if likely else theme.TOUCH,
            key=ui.aim(f"{prefix}{intel}", command),
        )
        for intel in kinds
    ]
    edge = ft.Border.all(1.5, theme.GOLD) if likely else None
    return ft.Container(
        kit.row(label, *buttons, gap=6),
        padding=4 if likely else ft.Padding.symmetric(horizontal=5.5),
        border=edge,
        border_radius=8,
        opacity=0.7 if role in ("current", "again", "next") and not likely else 1,
    )
