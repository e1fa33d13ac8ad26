"""A win in two steps: the declarer and the reason, and then everything."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, field

import flet as ft

from companion.games.intel.screens.shared.pieces import public_of, seat_choice
from companion.games.intel.screens.sheets import questions
from companion.text import Text
from companion.ui import kit, lookup, measure, theme
from companion.ui.doubts import harmless
from companion.ui.people import new_host
from companion.ui.ui import Layer, Panel, Ui
from rules.core.model import Note, SeatId, note
from rules.intel.box import FACTION_COLOUR
from rules.intel.commands import Claim, EndByHand, OpenAll, ShareWin
from rules.intel.state import Declaration
from rules.intel.view import Public

INKS = {"underground": theme.ALERT, "bureau": theme.BLUE, "drifter": theme.GREEN}


def why(t: Text, public: Public, declaration: Declaration, names: Mapping[SeatId, str]) -> str:
    seat = public.seat(declaration.seat)
    name = names[declaration.seat]
    if declaration.reason == "faction":
        return t(f"fs.why.{seat.identity}", name=name)
    if declaration.reason in ("mission", "claim", "spare") and (held := seat.held_mission):
        return t("fs.why.held", name=name, mission=held.name, text=held.text)
    if declaration.reason in ("mission", "claim") and seat.character and seat.character.mission:
        return t("fs.why.mission", name=name, text=seat.character.mission.text)
    return t(
        f"fs.why.{declaration.reason}_plain"
        if declaration.reason in ("mission", "claim")
        else f"fs.why.{declaration.reason}",
        name=name,
    )


def winning_side(public: Public) -> str:
    if any(win.how == "allied" for win in public.wins):
        return "allied"
    sides = {
        public.seat(win.seat).identity for win in public.wins if win.how in ("declared", "faction", "instead")
    }
    side, winners = sides.pop() if len(sides) == 1 else None, {win.seat for win in public.wins}
    team = (each for each in public.seats if each.identity == side and each.status in ("alive", "dead"))
    is_alone = side in FACTION_COLOUR and any(each.seat not in winners for each in team)
    return "over" if is_alone or side is None else side


def verdict(t: Text, public: Public, size: float) -> ft.Control:
    side = winning_side(public)
    return kit.stamp(t(f"fs.won.{side}"), size, INKS.get(side, theme.GOLD))


def win_notes(public: Public) -> list[Note]:
    return [note(f"fs.wins_{win.how}", entry="victory", who=win.seat) for win in public.wins]


def _told(ui: Ui, public: Public, stamp: float, size: float, most_lines: int | None) -> ft.Control:
    t, over = ui.t, public.stage == "over"
    reasons = [why(t, public, each, ui.short_names) for each in public.declarations]
    reasons += [ui.sentence(each) for each in win_notes(public) if each.code == "fs.wins_instead"]
    winners = t.listing([ui.short_name(win.seat) for win in public.wins])
    outcome = t("fs.winners", names=winners) if winners else t("fs.no_winners")
    line = functools.partial(
        kit.close_set,
        centre=True,
        max_lines=most_lines,
        overflow=ft.TextOverflow.ELLIPSIS if most_lines else None,
    )
    words = kit.column(
        verdict(t, public, stamp) if over else kit.stamp(t("fs.won.claimed"), stamp, theme.GOLD),
        bool(reasons) and line("\n".join(reasons), size, key="preview"),
        line(outcome, size, theme.GOLD) if over else line(t("fs.check_cards"), size, theme.FADED),
        gap=size * 0.6,
        centre=True,
    )
    return kit.pressable(words, harmless(lambda: ui.open(details)), "ending", padding=stamp / 4)


def middle(ui: Ui, public: Public, width: float) -> ft.Control:
    """A long reason is whole a tap away."""
    word = (
        kit.longest_word(ui.t(f"fs.won.{winning_side(public)}")) * measure.SERIF_WIDER * theme.LARGE_TEXT
        + 1.2
    )
    stamp = next((each for each in (theme.BODY, theme.LABEL) if each * word <= width - each / 2), theme.SMALL)
    return _told(ui, public, stamp, theme.SMALL, 6)


def on_stage(ui: Ui, public: Public, height: float) -> ft.Control:
    is_brief = len(public.declarations) < 2 and all(each.reason == "faction" for each in public.declarations)
    if not ui.is_wide:
        return _told(ui, public, theme.HEADLINE, theme.BODY, None)
    return _told(
        ui,
        public,
        *((theme.DISPLAY, theme.TITLE) if is_brief and height > 170 else (theme.HEADLINE, theme.BODY)),
        None,
    )


def details(ui: Ui) -> Panel | None:
    t, public, names = ui.t, public_of(ui), ui.sight.names
    if public.stage not in ("declared", "over"):
        return None
    body: list[ft.Control] = [kit.text(why(t, public, each, names)) for each in public.declarations]
    body += [lookup.reason(ui, ui.sight.game, each, names) for each in win_notes(public)]
    return Panel(t(f"fs.won.{winning_side(public)}") if public.stage == "over" else t("fs.claim"), body)


def actions(ui: Ui) -> ft.Control:
    t, public = ui.t, public_of(ui)
    if public.claims:
        claimant = public.claims[0]
        return kit.button(
            t("note.fs.claimed", who=ui.name(claimant)),
            harmless(lambda: ui.open(functools.partial(questions.claim_panel, claimant))),
            tone="paper",
        )
    if not ui.sight.actor.host:
        return new_host.notice(ui, t("fs.host_opens"))
    return kit.row(
        _partner_button(ui),
        kit.button(
            t("fs.open_all"),
            lambda: ui.send(OpenAll()),
            tone="primary",
            size=theme.LABEL if public.partners else theme.BODY,
            expand=True,
            key=ui.aim("open", public.declarations),
        ),
    )


def _partner(seat: SeatId, ui: Ui) -> Panel | None:
    t, partners = ui.t, [partner for each, partner in public_of(ui).partners if each == seat]
    if not partners:
        return None

    def pick(partner: SeatId) -> None:
        ui.finish(ShareWin(seat=seat, partner=partner))

    unused = kit.button(t("fs.pending.no_skill"), lambda: pick("nobody"))
    body = [kit.hint(t("fs.partner_detail")), seat_choice(ui, partners, pick)]
    return Panel(t("fs.partner", name=ui.name(seat)), body, footer=[unused], keys=True)


def partner_question(ui: Ui) -> Panel | None:
    """For a skill that picks whom its owner wins with."""
    return _partner(ui.sight.me or "", ui)


def _partner_button(ui: Ui) -> ft.Control | None:
    """The host may answer for its owner."""
    for seat, _ in public_of(ui).partners[:1]:
        opening = functools.partial(ui.open, functools.partial(_partner, seat))
        return kit.button(
            ui.t("fs.partner", name=ui.short_name(seat)), opening, expand=True, size=theme.LABEL
        )
    return None


def claim_sheet(ui: Ui, seat: SeatId) -> Layer:
    t = ui.t
    return kit.confirmation(
        f"{t('fs.claim')}: {ui.name(seat)}",
        t("fs.claim_detail"),
        t("fs.claim_yes"),
        lambda: ui.finish(Claim(seat=seat)),
    )


@dataclass(eq=False)
class ByHand:
    """For whatever the app got wrong or has never heard of."""

    winners: set[SeatId] = field(default_factory=set)

    def __call__(self, ui: Ui) -> Panel:
        t = ui.t

        def toggle(seat: SeatId, wins: bool) -> None:
            self.winners ^= {seat}

        ticks = [
            kit.tick(
                ui.name(each.seat),
                each.seat in self.winners,
                functools.partial(toggle, each.seat),
                key=each.seat,
                rapid=True,
            )
            for each in public_of(ui).seats
        ]
        end = kit.button(
            t("fs.by_hand_yes"),
            lambda: ui.finish(EndByHand(winners=tuple(sorted(self.winners)))),
            tone="primary",
        )
        return Panel(t("fs.by_hand"), [kit.hint(t("fs.by_hand_detail")), *ticks], footer=[end], page=True)
