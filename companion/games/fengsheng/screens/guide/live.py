"""Guide: the stack and the travelling intel, live, for a table that enters each card."""

import functools
from dataclasses import dataclass

import flet as ft

from companion.games.fengsheng.box import GAME
from companion.games.fengsheng.screens.guide import picture
from companion.games.fengsheng.screens.guide.common import explain, public_of
from companion.games.fengsheng.screens.guide.pad import Pad
from companion.games.intel.shared.pieces import intel_row, seat_choice
from companion.tables.table import Echo, Table
from companion.ui import kit, lookup, stage, theme
from companion.ui.ui import Action, Panel, Ui
from rules.core.model import Note, Refusal, SeatId
from rules.fengsheng import ask
from rules.fengsheng.model import commands as c
from rules.fengsheng.model.box import METHODS, Method
from rules.fengsheng.model.state import Play
from rules.fengsheng.referee import usage
from rules.fengsheng.view import Public
from rules.intel.box import COLOURS, INTEL, Intel

MIDDLE_WIDTH = 140
DOCK_EMS = 5.5  # the room on one of the dock's buttons


def attempt(ui: Ui, command: c.Refereed | c.EndTurn) -> None:
    """An illegal move is explained, and the table may overrule that."""
    try:
        ui.finish(command)
    except Refusal as refusal:
        overruled = command.but(overrule=True)
        if isinstance(refusal, Echo) or not ui.access.would_take(overruled):
            raise
        ui.open(functools.partial(_illegal, refusal.note, overruled))


def _illegal(reason: Note, overruled: c.Refereed | c.EndTurn, ui: Ui) -> Panel:
    t = ui.t
    answers = kit.row(
        kit.button(t("fs.overrule"), lambda: ui.finish(overruled), expand=True),
        kit.button(t("fs.accept_ruling"), ui.close, tone="primary", expand=True),
    )
    return Panel(t("fs.illegal"), [lookup.reason(ui, GAME, reason, ui.sight.names)], footer=[answers])


def _card_names(ui: Ui, public: Public, *seats: SeatId) -> str:
    cards = ask.playable(ask.scene_of(public), *seats)
    return ui.t.listing([ui.t.of(public.box.card(card).name) for card in cards]) or ui.t("fs.guide.no_cards")


def playable(ui: Ui, public: Public) -> ft.Control:
    t, first = ui.t, public.priority[0] if public.priority else public.turn
    own = [seat for seat in public.living if seat == ui.sight.me]
    cards = _card_names(ui, public, *own or public.living)
    words = kit.column(
        kit.fitted(t("fs.guide.priority", name=ui.name(first)), 13.5, theme.GOLD, MIDDLE_WIDTH),
        kit.text(
            t("fs.guide.yours" if own else "fs.guide.playable", cards=cards),
            11.5,
            theme.FADED,
            centre=True,
            max_lines=3,
        ),
        gap=0,
    )
    return kit.pressable(words, lambda: ui.open(details), "priority")


def _flight(ui: Ui, public: Public) -> str | None:
    if (flight := public.flight) is None:
        return None
    key = (
        "fs.guide.flight"
        if flight.direction == 1 or flight.method == "direct"
        else "fs.guide.flight_reversed"
    )
    return ui.t(key, sender=ui.name(flight.sender), method=ui.t.term(flight.method), name=ui.name(flight.at))


def middle(ui: Ui, public: Public, height: float) -> ft.Control:
    room = max(1, int((height - 120) // (picture.ROW + picture.GAP)))
    flight, countdown = _flight(ui, public), ui.sight.countdown
    just_resolved = not public.stack and bool(public.resolved)
    return kit.column(
        bool(public.stack) and picture.draw(ui, public.box, ui.sight.names, public.stack, most=room),
        just_resolved and kit.text(ui.t("fs.guide.resolved"), 11, theme.GREEN, centre=True),
        just_resolved and picture.resolved(ui, public.box, ui.sight.names, public.resolved, most=room),
        len(public.stack) > room
        and kit.text(ui.t("fs.guide.below", count=len(public.stack) - room), 11, theme.FADED, centre=True),
        not public.stack and not just_resolved and ft.Icon(ft.Icons.MAIL_OUTLINE, size=34, color=theme.PAPER),
        kit.fitted(flight, 11.5 if public.stack or just_resolved else 14, theme.TEXT, MIDDLE_WIDTH, 3)
        if flight
        else None,
        kit.title(str(countdown), 40, theme.GOLD, centre=True) if countdown else playable(ui, public),
        gap=4,
    )


def details(ui: Ui) -> Panel:
    """The whole stack and the order of response; or the stack that resolved last."""
    t, public, names = ui.t, public_of(ui), ui.sight.names
    flight = _flight(ui, public)
    body = [
        bool(public.stack) and picture.draw(ui, public.box, names, public.stack),
        not public.stack
        and bool(public.resolved)
        and picture.resolved(ui, public.box, names, public.resolved),
        kit.text(flight, 14) if flight else None,
        kit.heading(t("fs.guide.order")),
        *(
            kit.item(names[seat], explain(ui, "response"), detail=_card_names(ui, public, seat), key=seat)
            for seat in public.priority
        ),
    ]
    return Panel(t("fs.guide.on"), kit.present(body))


def actions(ui: Ui, public: Public) -> ft.Control:
    t, moment = ui.t, public.moment

    def button(
        label: str, action: Action, slot: str, aim: object = moment, tone: kit.Tone = "plain"
    ) -> ft.Control:
        # A long name takes a line of its own, or the verb would be the part that is split.
        lines = "\n".join(label.rsplit(" ", 1)) if kit.ems(label) > DOCK_EMS else label
        return kit.button(
            lines, action, tone=tone, size=14, expand=True, key=ui.aim(slot, aim), says=label, room=DOCK_EMS
        )

    if public.stack:
        first = public.priority[0]
        passing, resolving = c.Pass(seat=first, moment=moment), c.Resolve(moment=moment)

        def resolve() -> None:
            if public.guided:
                ui.act(Table.count_down, resolving)
            else:
                ui.send(resolving)

        moves = [
            button(t("fs.guide.pass", name=ui.name(first)), lambda: ui.send(passing), "pass", passing),
            button(t("fs.guide.nobody"), resolve, "nobody", tone="primary"),
        ]
    elif public.flight:
        name = ui.name(public.flight.at)
        moves = [
            button(
                t("fs.guide.decline", name=name), lambda: attempt(ui, c.Decline(moment=moment)), "decline"
            ),
            button(
                t("fs.guide.accept", name=name),
                lambda: ui.open(functools.partial(accepting, moment)),
                "accept",
                tone="primary",
            ),
        ]
    else:
        ending = c.EndTurn(turn_number=public.turn_number)
        moves = [
            button(
                t("fs.guide.send"),
                lambda: ui.open(Sending(moment)),
                "send",
                tone="plain" if public.sends else "primary",
            ),
            button(
                t("fs.end_turn"),
                lambda: attempt(ui, ending),
                "end",
                public.turn_number,
                "primary" if public.sends else "plain",
            ),
        ]
    leave = public.guided and kit.icon_button(
        ft.Icons.CLOSE, t("fs.guide.off"), lambda: ui.send(c.SetGuide(on=False)), tone="dim"
    )
    play = kit.button(t("fs.guide.play"), lambda: ui.open(PlaySheet(ui)), size=14, expand=True, key="play")
    return stage.keys([leave, play], moves, ui.is_wide)


def accepting(moment: int, ui: Ui) -> Panel | None:
    public = public_of(ui)
    if public.flight is None or public.moment != moment or public.pending:
        return None
    holder = public.flight.at

    def accept(intel: Intel, ends_turn: bool = False) -> None:
        ui.finish(c.Accept(intel=intel, holder=holder, moment=moment, ends_turn=ends_turn))

    body = [
        kit.hint(ui.t("fs.record.two_colour_detail")),
        intel_row(ui, INTEL[len(COLOURS) :], accept, "fs.record.gain", 40),
    ]
    and_end = intel_row(ui, COLOURS, functools.partial(accept, ends_turn=True), "fs.guide.gain_and_end")
    footer = [
        kit.text(ui.t("fs.guide.colour")),
        intel_row(ui, COLOURS, accept, "fs.record.gain"),
        kit.text(ui.t("fs.guide.and_end", name=ui.name(public.turn)), 15, theme.GOLD),
        kit.keyed("and-end", and_end),
    ]
    return Panel(ui.t("fs.guide.accept", name=ui.name(holder)), body, footer=footer)


@dataclass(eq=False)
class Sending:
    moment: int
    direct: bool = False

    def __call__(self, ui: Ui) -> Panel | None:
        t, public = ui.t, public_of(ui)
        if public.moment != self.moment:
            return None

        def send(method: Method) -> None:
            self.direct = method == "direct"
            if not self.direct:
                attempt(ui, c.Send(method=method, moment=self.moment))

        if self.direct:
            others = [seat for seat in public.living if seat != public.turn]
            return Panel(
                t("fs.guide.direct_to"),
                [
                    seat_choice(
                        ui, others, lambda to: attempt(ui, c.Send(method="direct", to=to, moment=self.moment))
                    )
                ],
            )
        ways = [
            kit.item(t.term(method), functools.partial(send, method), detail=t(f"fs.guide.{method}"))
            for method in METHODS
        ]
        return Panel(t("fs.guide.sender", name=ui.name(public.turn)), ways)


class PlaySheet:
    """One play, or several that were declared at the same moment."""

    def __init__(self, ui: Ui, *, secret: bool = False) -> None:
        public = public_of(ui)
        self.ui, self.moment, self.secret = ui, public.moment, secret
        self.together: list[Play] | None = None
        self.pad = Pad(self.add, who=ui.sight.me if ui.sight.me in public.living else None, guesses=True)
        # Someone is reaching for a card, so nothing should resolve under their hand.
        ui.access.hold_on()

    def add(self, play: Play) -> None:
        if self.together is None:
            self.declare([play])
        else:
            self.together.append(play)

    def declare(self, plays: list[Play]) -> None:
        attempt(self.ui, c.Declare(plays=tuple(plays), moment=self.moment))

    def __call__(self, ui: Ui) -> Panel | None:
        t, public, plays = ui.t, public_of(ui), self.together
        if public.stage != "playing":
            return None
        # What is declared answers the stack that this sheet last showed.
        self.moment = public.moment
        top = public.stack[-1] if public.stack else None
        body = [
            top
            and kit.hint(
                t("fs.guide.answering", name=ui.name(top.by), card=usage.play_name(public.box, top))
            ),
            kit.tick(
                t("fs.guide.together"),
                plays is not None,
                lambda on: setattr(self, "together", [] if on else None),
            ),
            bool(plays)
            and kit.button(
                t(
                    "fs.guide.play_all",
                    cards=t.listing(
                        [
                            f"{ui.name(each.by)} {t.of(usage.play_name(public.box, each))}"
                            for each in plays or []
                        ]
                    ),
                ),
                lambda: self.declare(plays or []),
                tone="primary",
                key="together",
            ),
        ]
        keys = kit.keyed(
            ui.aim("pad", public.moment), kit.column(*self.pad.draw(ui, ask.scene_of(public), ui.sight.names))
        )
        return Panel(t("fs.guide.who_plays"), kit.present(body), footer=[keys], secret=self.secret)


def declare_own(ui: Ui, play: Play) -> None:
    """A skill from its owner's covered page."""
    sheet = PlaySheet(ui, secret=True)
    ui.close_all()
    ui.open(sheet)
    sheet.pad.who = play.by
    sheet.pad.pick(ask.scene_of(public_of(ui)), play)
