"""Guide's sheets: a play, a sending, the colour of what is taken, and a move against the rules."""

import functools
from dataclasses import dataclass

from companion.games.intel.screens.guide.pad import Pad
from companion.games.intel.screens.shared.pieces import intel_row, public_of, seat_choice
from companion.tables.recent_commands import AlreadyEntered
from companion.ui import kit, lookup, theme
from companion.ui.ui import Panel, Ui
from rules.core.model import Note, Refusal, SeatId
from rules.intel import commands as c
from rules.intel.ask.scenes import scene_of
from rules.intel.box import COLOURS, Intel
from rules.intel.commands import EndTurn
from rules.intel.play import Play, play_name


def attempt(ui: Ui, command: c.Refereed | EndTurn) -> None:
    """An illegal move is explained, and the table may overrule that."""
    try:
        ui.finish(command)
    except Refusal as refusal:
        overruled = command.but(overrule=True)
        if isinstance(refusal, AlreadyEntered) or not ui.access.would_take(overruled):
            raise
        ui.open(functools.partial(_illegal, refusal.note, overruled))


def _illegal(reason: Note, overruled: c.Refereed | EndTurn, ui: Ui) -> Panel:
    t = ui.t
    answers = kit.row(
        kit.button(t("fs.overrule"), lambda: ui.finish(overruled), expand=True),
        kit.button(t("fs.accept_ruling"), ui.close, tone="primary", expand=True),
    )
    return Panel(
        t("fs.illegal"), [lookup.reason(ui, ui.sight.game, reason, ui.sight.names)], footer=[answers]
    )


def accepting(moment: int, ui: Ui) -> Panel | None:
    public = public_of(ui)
    if public.flight is None or public.moment != moment or public.pending:
        return None
    holder = public.flight.at

    def accept(intel: Intel, ends_turn: bool = False) -> None:
        ui.finish(c.Accept(intel=intel, holder=holder, moment=moment, ends_turn=ends_turn))

    body = [
        kit.hint(ui.t("fs.record.two_colour_detail")),
        intel_row(ui, public.box.two_colour, accept, "fs.record.gain", 40),
    ]
    and_end = intel_row(ui, COLOURS, functools.partial(accept, ends_turn=True), "fs.guide.gain_and_end")
    footer = [
        kit.text(ui.t("fs.guide.colour")),
        intel_row(ui, COLOURS, accept, "fs.record.gain"),
        kit.text(ui.t("fs.guide.and_end", name=ui.name(public.turn)), theme.BODY, theme.GOLD),
        kit.keyed("and-end", and_end),
    ]
    return Panel(ui.t("fs.guide.accept", name=ui.name(holder)), body, footer=footer)


@dataclass(eq=False)
class Sending:
    moment: int
    is_aimed: bool = False  # waiting for the seat that it goes to
    reverse: bool = False

    def sender(self, ui: Ui) -> SeatId:
        return public_of(ui).turn

    def send(self, ui: Ui, command: c.Send) -> None:
        attempt(ui, command)

    def marks(self, ui: Ui) -> list[kit.Maybe]:
        """What the card lets its sender choose, above the ways of sending."""
        turn_round = functools.partial(setattr, self, "reverse")
        return [public_of(ui).edition.reverses and kit.tick(ui.t("fs.ask.reverse"), self.reverse, turn_round)]

    def __call__(self, ui: Ui) -> Panel | None:
        t, public, aimed = ui.t, public_of(ui), public_of(ui).edition.aimed_method
        if public.moment != self.moment:
            return None

        def pick(method: str) -> None:
            self.is_aimed = method == aimed
            if not self.is_aimed:
                self.send(ui, c.Send(method=method, reverse=self.reverse, moment=self.moment))

        def aim(to: SeatId) -> None:
            self.send(ui, c.Send(method=aimed, to=to, moment=self.moment))

        if self.is_aimed:
            others = [seat for seat in public.living if seat != self.sender(ui)]
            return Panel(t("fs.guide.direct_to"), [seat_choice(ui, others, aim)])
        ways = [
            kit.item(t.term(method), functools.partial(pick, method), detail=t(f"fs.guide.{method}"))
            for method in public_of(ui).edition.methods
        ]
        return Panel(
            t("fs.guide.sender", name=ui.name(self.sender(ui))), [*kit.present(self.marks(ui)), *ways]
        )


class PlaySheet:
    """One play, or several that were declared at the same moment."""

    def __init__(self, ui: Ui, *, secret: bool = False) -> None:
        public = public_of(ui)
        self.ui, self.moment, self.secret = ui, public.moment, secret
        self.together: list[Play] | None = None
        self.pad = Pad(
            self.add,
            who=ui.sight.me if ui.sight.me in public.living else None,
            guesses=True,
            is_roomy=True,
        )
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
            top and kit.hint(t("fs.guide.answering", name=ui.name(top.by), card=play_name(public.box, top))),
            public.edition.has_stack
            and kit.tick(
                t("fs.guide.together"),
                plays is not None,
                lambda on: setattr(self, "together", [] if on else None),
            ),
            bool(plays)
            and kit.button(
                t(
                    "fs.guide.play_all",
                    cards=t.listing(
                        [f"{ui.name(each.by)} {t.of(play_name(public.box, each))}" for each in plays or []]
                    ),
                ),
                lambda: self.declare(plays or []),
                tone="primary",
                key="together",
            ),
        ]
        keys = kit.keyed(
            ui.aim("pad", public.moment),
            kit.column(*self.pad.draw(ui, scene_of(public), ui.sight.names)),
        )
        return Panel(
            t("fs.guide.who_plays"), kit.present(body), footer=[keys], keys=ui.is_wide, secret=self.secret
        )


def declare_own(ui: Ui, play: Play) -> None:
    """A skill from its owner's covered page."""
    sheet = PlaySheet(ui, secret=True)
    ui.close_all()
    ui.open(sheet)
    sheet.pad.who = play.by
    sheet.pad.pick(scene_of(public_of(ui)), play)
