"""The colours on a seat's sheet: one row for the player who is sending, and the others a tap further."""

import functools
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import flet as ft

from companion.games.intel.screens.history import forgotten
from companion.games.intel.screens.shared.pieces import intel_button, public_of, two_colour
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.ui import Panel, Ui
from rules.core.model import SeatId
from rules.core.ring import starting_at
from rules.intel.box import COLOURS, Intel
from rules.intel.commands import RecordIntel
from rules.intel.tracking.corrections import AddForgotten

LABEL_WIDTH, HEIGHT = 84, 56
FORGOTTEN_SECONDS = 45  # for which intel has had no colour, so that another turn may have been played


def _missed(ui: Ui, command: RecordIntel, shown_since: int | None) -> list[AddForgotten]:
    """The gaps whose sender this button has named, and may still name on a phone that fell asleep."""
    sent = [(each.to, each.intel) for each in public_of(ui).deliveries or () if each.how == "sent"]
    if shown_since is None or sent[-1:] == [(command.seat, command.intel)]:  # more likely a repeat
        return []
    return [
        AddForgotten(seat=command.seat, intel=command.intel, turn=gap.number, sender=gap.seat)
        for gap in forgotten.gaps(ui)
        if gap.number >= shown_since
    ]


def record(ui: Ui, command: RecordIntel, shown_since: int | None = None) -> None:
    """From the sender whom the screen names, unless another is just as likely.

    `shown_since` is the turn in which a phone first drew the button.
    """
    t, public, other = ui.t, public_of(ui), ui.unseen()
    left = None if public.guided or public.stack else public.flight
    is_old = ui.latest_line is not None and time.time() - ui.latest_line.at > FORGOTTEN_SECONDS
    if left and (left.at != command.seat or is_old):
        why = t("fs.sender.left", name=ui.name(left.at))
        ways = {"same": command, "later": command.but(sender=public.next_turn)}
    elif isinstance(other, RecordIntel) and other.how == "sent" and other.seat != command.seat:
        why = t("fs.sender.crossed", name=ui.name(other.seat))
        ways = {"again": command.but(sender=other.sender, turn_number=other.turn_number), "next": command}
    else:
        why, ways = t("fs.sender.missed"), {"next": command}
    missed = _missed(ui, command, shown_since)
    if missed or len({each.sender for each in ways.values() if each.sender}) > 1:
        ui.open(functools.partial(_which, command.seat, why, ways, missed))
    else:
        ui.finish(command)


def _which(seat: SeatId, why: str, ways: dict[str, RecordIntel], missed: list[AddForgotten], ui: Ui) -> Panel:
    answers = [
        kit.button(
            ui.t("fs.sender.which.missed", name=ui.name(command.sender or seat), number=command.turn),
            functools.partial(ui.finish, command),
            key=f"sent-in-{command.turn}",
        )
        for command in missed
    ]
    answers += [
        kit.button(
            ui.t(f"fs.sender.which.{way}", name=ui.name(command.sender or seat)),
            functools.partial(ui.finish, command),
            key=f"sent-{way}",
        )
        for way, command in ways.items()
    ]
    return Panel(
        ui.t("fs.sender.title", name=ui.name(seat)), [kit.text(why, theme.BODY, theme.GOLD)], footer=answers
    )


@dataclass(eq=False)
class Senders:
    """The rows for one seat. They hold still when somebody else enters this seat's card first."""

    seat: SeatId
    seen: tuple[RecordIntel, tuple[Intel, ...]] | None = None  # with what the seat held then
    shown_since: int | None = None

    def _usual(self, ui: Ui) -> RecordIntel:
        public = public_of(ui)
        held, turn = public.seat(self.seat).intel, public.turn_number
        self.shown_since = self.shown_since or public.turn_shown
        if not self.seen or held == self.seen[1] or self.seen[0].turn_number != turn - 1:
            self.seen = RecordIntel(seat=self.seat, intel="red", sender=public.sender, turn_number=turn), held
        return self.seen[0]

    def others(self, kinds: Sequence[Intel], ui: Ui) -> Panel:
        """Everyone else who could have sent it, the likeliest under the thumb, and then a card or a skill."""
        t, public, usual = ui.t, public_of(ui), self._usual(ui)
        order = starting_at([each.seat for each in public.seats], usual.sender or public.turn)
        seats = (
            [] if public.flight and public.guided else [each for each in order[1:] if each in public.living]
        )
        roles = dict.fromkeys(seats[:1], "next") | {each.seat: "again" for each in public.past_turns[:1]}
        rows = {
            seat: _row(ui, f"from-{seat}-", usual.but(sender=seat), roles.get(seat), kinds) for seat in seats
        }
        likely = [rows.pop(seat) for seat in roles if seat in rows]
        placed = _row(ui, "placed-", usual.but(how="placed", sender=None), "placed", kinds)
        title = t("fs.sender.title", name=ui.name(self.seat))
        return Panel(title, list(rows.values()), footer=[*likely, placed], keys=True)

    def keys(self, ui: Ui, kinds: Sequence[Intel] = COLOURS) -> list[ft.Control]:
        t, usual = ui.t, self._usual(ui)
        sender = ui.name(usual.sender or self.seat)
        others = kit.button(
            t("fs.sender.not", name=ui.short_name(usual.sender or self.seat)),
            harmless(lambda: ui.replace(functools.partial(self.others, kinds))),
            tone="dim",
            size=theme.LABEL,
            height=44,
            key="other-sender",
            width=120,
        )
        way = "fs.sender.back" if usual.sender == self.seat else "fs.sender.to"
        lead = kit.text(t(way, sender=sender, name=ui.name(self.seat)), theme.BODY, theme.GOLD, expand=True)
        send = functools.partial(record, ui, shown_since=self.shown_since)
        return [kit.row(lead, others), kit.row(*_colours(ui, "", usual, kinds, HEIGHT, send), gap=6)]

    def two_colour(self, ui: Ui) -> Panel:
        detail = kit.hint(ui.t("fs.record.two_colour_detail"))
        return Panel(ui.name(self.seat), [detail], footer=self.keys(ui, two_colour(ui)), keys=True)


def _colours(
    ui: Ui,
    prefix: str,
    command: RecordIntel,
    kinds: Sequence[Intel],
    height: float,
    send: Callable[[RecordIntel], None],
) -> list[ft.Control]:
    t, name = ui.t, ui.name(command.sender or command.seat)
    return [
        intel_button(
            ui,
            intel,
            functools.partial(send, command.but(intel=intel)),
            says=t(f"fs.sender.says.{command.how}", name=name, intel=t.term(intel)),
            height=height,
            key=f"{prefix}{intel}",
        )
        for intel in kinds
    ]


def _row(ui: Ui, prefix: str, command: RecordIntel, role: str | None, kinds: Sequence[Intel]) -> ft.Control:
    name = ui.name(command.sender) if command.sender else ui.t("fs.sender.effect")
    label = kit.column(
        kit.name(name, theme.LABEL, theme.TEXT, LABEL_WIDTH, 2),
        role and kit.line(ui.t(f"fs.sender.role.{role}"), theme.SMALL, theme.FADED),
        gap=1,
        centre=True,
        width=LABEL_WIDTH,
    )
    return kit.row(label, *_colours(ui, prefix, command, kinds, theme.TOUCH, ui.finish), gap=6)
