"""What the table is waiting for: a second person's word, a rescue, a claim's verdict."""

import functools

import flet as ft

from companion.games.intel.screens import tokens
from companion.games.intel.screens.shared import missions
from companion.games.intel.screens.shared.parts import Asked, parts_of
from companion.games.intel.screens.shared.pieces import public_of
from companion.games.intel.screens.sheets import agreeing, skill_first
from companion.ui import kit, people, stage, theme
from companion.ui.ui import Panel, Ui
from rules.core.game import Command
from rules.core.model import SeatId
from rules.intel import commands as c
from rules.intel.box import COLOURS, FACTION_COLOUR, count
from rules.intel.state import Offer
from rules.intel.tracking.recording import may_confirm
from rules.intel.tracking.victory import may_judge
from rules.intel.view import PendingView, Public

HELD_WIDTH = 150


def _answers(
    ui: Ui, no: tuple[str, Command], yes: tuple[str, Command] | None, between: kit.Maybe = None
) -> ft.Control:
    size = theme.TITLE if ui.is_stage and ui.is_wide and not ui.layers else theme.LABEL

    def button(label: str, command: Command, tone: kit.Tone) -> ft.Control:
        return kit.button(
            ui.t(label),
            lambda: ui.send(command),
            tone=tone,
            size=size,
            expand=True,
            key=ui.aim(label, command),
        )

    return kit.row(button(*no, "plain"), between, yes and button(*yes, "primary"))


def _answers_and(
    ui: Ui, no: tuple[str, Command], yes: tuple[str, Command] | None, amend: kit.Maybe
) -> list[ft.Control]:
    """`amend` stands between the answers, or over them where three labels don't fit in a row."""
    labels = [no[0], "fs.first.open", *(yes[:1] if yes else ())]
    each = (stage.answers_width(ui) + theme.GAP) / len(labels) - theme.GAP - 2 * kit.KEY_PADDING
    if not amend or ui.is_stage or all(kit.fits(ui.t(label), theme.LABEL, each, 2) for label in labels):
        return [_answers(ui, no, yes, amend)]
    return [kit.row(amend), _answers(ui, no, yes)]


def _can_answer(ui: Ui, pending: PendingView) -> bool:
    if pending.offer:
        return ui.sight.speaks_for(pending.offer.seat)
    return ui.sight.acts and may_confirm(ui.sight.actor, pending.seat, pending.author, pending.author_is_host)


def waiting(ui: Ui) -> Panel | None:
    """The first question that this screen can answer."""
    public, sight = public_of(ui), ui.sight
    for pending in public.pending[:1]:
        if _can_answer(ui, pending):
            return pending_panel(pending.id, ui)
    for seat in public.claims:
        if sight.acts and may_judge(sight.actor, seat):
            return claim_panel(seat, ui)
    return parts_of(ui).question(ui)


def _entry(ui: Ui, public: Public, pending: PendingView) -> ft.Control:
    """With the seat's counts before it, since on a phone the question may cover that seat."""
    t, held = ui.t, public.seat(pending.seat).intel
    counts = {colour: count(held, colour) for colour in COLOURS}
    now = kit.row(kit.hint(t("fs.pending.now")), tokens.row(held, HELD_WIDTH), gap=6)
    spoken = kit.spoken(f"{t('fs.pending.now')} {t('fs.seat.counts', **counts)}", now)
    lead = "fs.pending.also" if pending.is_one_play else "fs.pending.then"
    then = [kit.text(t(lead, what=ui.sentence(each)), theme.LABEL) for each in pending.then]
    shows_counts = pending.kind != "turn_end" and bool(held) and not ui.is_stage
    return kit.column(agreeing.headline(ui, pending), shows_counts and spoken, *then, gap=2)


def pending_panel(pending_id: int, ui: Ui) -> Panel | None:
    t, public = ui.t, public_of(ui)
    if (pending := next((each for each in public.pending if each.id == pending_id), None)) is None:
        return None
    if pending.offer:
        return _offer_panel(ui, public, pending, pending.offer)
    what, drop = _entry(ui, public, pending), ("fs.pending.drop", c.Reject(pending=pending.id))
    parts = parts_of(ui)
    amend = ui.sight.acts and skill_first.button(ui, pending)
    if not _can_answer(ui, pending):
        who = "anyone" if pending.author_is_host else "host" if pending.author == pending.seat else "either"
        waits = kit.hint(t(f"fs.pending.waits_{who}", name=ui.name(pending.seat)))
        lend = pending.author != pending.seat and people.lend_item(ui, ui.sight.chair(pending.seat))
        return Panel(
            t("fs.pending.title"),
            kit.present([what, waits, lend]),
            footer=_answers_and(ui, drop, None, amend),
        )
    asked = (parts.confirming or agreeing.confirming)(ui, pending)
    answers = _answers_and(ui, drop, (asked.label, asked.command), amend)
    body = kit.present([what, *asked.lines])
    return Panel(
        t("fs.pending.title"), body, footer=answers, keys=len(body) > 2 + (pending.kind == "turn_end")
    )


def _offer_panel(ui: Ui, public: Public, pending: PendingView, offer: Offer) -> Panel:
    t, skill = ui.t, public.box.skill(offer.skill)
    answer = functools.partial(c.AnswerOffer, pending=pending.id, seat=offer.seat)
    body = [
        kit.text(t("fs.pending.offer", name=ui.name(offer.seat), skill=skill.name), theme.BODY, theme.GOLD),
        kit.hint(t.of(skill.text)),
    ]
    footer = [_answers(ui, ("fs.pending.no_skill", answer(use=False)), ("fs.use", answer(use=True)))]
    return Panel(
        t("fs.pending.dying", name=ui.name(pending.seat)),
        body,
        footer=footer if _can_answer(ui, pending) else [],
    )


def claim_panel(seat: SeatId, ui: Ui) -> Panel | None:
    t, public = ui.t, public_of(ui)
    if seat not in public.claims:
        return None
    claimant = public.seat(seat)
    identity = claimant.identity or "drifter"
    colour = FACTION_COLOUR.get(identity)
    for_faction = colour and claimant.held_mission is None  # with a mission too, it may be for either
    says = t(
        "fs.claimed_faction" if for_faction else "fs.claimed", name=ui.name(seat), identity=t.term(identity)
    )
    mission, may_uphold = missions.line(t, claimant, is_drifter=not colour), may_judge(ui.sight.actor, seat)
    asked = parts_of(ui).upholding(ui, seat) or Asked(
        [], "fs.claim_stands", c.JudgeClaim(seat=seat, upheld=True)
    )
    body = [
        kit.text(says, theme.BODY, theme.GOLD),
        mission and kit.text(mission, theme.LABEL),
        kit.hint(t("fs.claim_check_faction", intel=t.term(colour)) if colour else t("fs.claim_check")),
        *(asked.lines if may_uphold else ()),
    ]
    uphold = (asked.label, asked.command) if may_uphold else None
    answers = _answers(ui, ("fs.claim_fails", c.JudgeClaim(seat=seat, upheld=False)), uphold)
    return Panel(t("fs.claim"), kit.present(body), footer=[answers], keys=len(kit.present(asked.lines)) > 1)
