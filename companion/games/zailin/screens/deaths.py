"""What a death asks here: who shares the kill, whether 老鬼 stays hidden, and whether anyone claims."""

import functools

import flet as ft

from companion.games.intel.screens.shared.parts import Asked
from companion.games.intel.screens.shared.pieces import Remembered, notice_button, public_of
from companion.games.intel.screens.sheets import agreeing, ending
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.ui import CROWDED_NAME, Panel, Ui
from rules.core.model import SeatId
from rules.intel.commands import Confirm, JudgeClaim, Reveal
from rules.intel.view import PendingView
from rules.zailin.settling import KeepHidden

Killers = tuple[SeatId, ...] | None  # None until the table has said


def _killers(ui: Ui, pending: PendingView, named: Remembered, chosen: Killers) -> ft.Control:
    """Each name is a switch."""

    now = chosen or ()
    names = [
        (seat, ui.name(seat), seat in now, functools.partial(named.pick, tuple(sorted({*now} ^ {seat}))))
        for seat in pending.senders
    ]
    nobody = ("nobody", ui.t("fs.pending.nobody"), chosen == (), functools.partial(named.pick, ()))
    return agreeing.name_keys(ui, [*names, nobody])


def _whose_killers(
    ui: Ui, tabs: list[tuple[SeatId, str]], victim: SeatId, asked: Remembered
) -> list[ft.Control]:
    """Between a stage's tiles the victims stand beside the question, or names would be out of sight."""
    question = kit.close_set(ui.t("zl.killers", name=ui.name(victim)), theme.LABEL, theme.FADED)
    if len(tabs) == 1:
        return [question]
    if not agreeing.is_between_tiles(ui):
        return [kit.keyed("victims", kit.choice(tabs, victim, asked.pick, across=2)), question]
    victims = [(seat, label, seat == victim, functools.partial(asked.pick, seat)) for seat, label in tabs]
    keys = kit.keyed("victims", agreeing.name_keys(ui, victims, share=0.5), expand=True)
    return [kit.row(keys, ft.Container(question, expand=True))]


def confirming(ui: Ui, pending: PendingView) -> Asked:
    if not pending.doomed:
        return agreeing.confirming(ui, pending)
    t, agreed = ui.t, agreeing.Agreement(ui, pending.id, pending)
    named = {seat: Remembered(ui, f"killers-{seat}", pending.id) for seat in pending.doomed}
    first = pending.seat if pending.seat in named else pending.doomed[0]
    named[first] = agreed.picked["givers"]
    answers: dict[SeatId, Killers] = {seat: killers.answer for seat, killers in named.items()}
    is_plain = pending.is_one_play or not pending.then
    if sender := is_plain and pending.sender:
        answers = {seat: (sender,) if each is None else each for seat, each in answers.items()}
        answers[first] = agreed.givers
    # A screen has room for one death's killers, and a skill can cause four.
    asked = Remembered(ui, "victim", (pending.id, pending.doomed))
    victim = asked.answer or pending.doomed[0]
    tabs = [
        (seat, t("zl.victim.open" if killers is None else "zl.victim.answered", name=ui.name(seat)))
        for seat, killers in answers.items()
    ]
    asking: list[kit.Maybe] = [
        *_whose_killers(ui, tabs, victim, asked),
        kit.keyed(f"killers-{victim}", _killers(ui, pending, named[victim], answers[victim])),
    ]
    if sender:
        changing = agreed.changing.answer
        switches = agreed.switches("sender", "turn") if pending.is_sent else agreed.switches("sender")
        dead = t("zl.doomed", names=t.listing([ui.name(each) for each in pending.doomed]))
        unopened = [bool(pending.then) and kit.hint(dead), agreed.names(changing)]
        asking = [switches, *(asking if changing == "sender" else unopened)]
    killers = {seat: each for seat, each in answers.items() if each is not None}
    return Asked(asking, "fs.pending.confirm", Confirm(pending=pending.id, killers=killers, turn=agreed.turn))


def upholding(ui: Ui, seat: SeatId) -> Asked | None:
    """致命香水 in a faction may have met either goal, and only one of them brings her team along."""
    claimant, by_spare = public_of(ui).seat(seat), Remembered(ui, "by-spare", seat)
    if claimant.held_mission is None or claimant.identity == "drifter":
        return None
    is_spare = by_spare.answer is not False
    goals = [(True, ui.t("zl.claim.by_spare")), (False, ui.t("zl.claim.by_faction"))]
    command = JudgeClaim(seat=seat, upheld=True, by_spare=is_spare)
    return Asked([kit.choice(goals, is_spare, by_spare.pick)], "fs.claim_stands", command)


def _undecided(ui: Ui) -> Panel | None:
    t, public = ui.t, public_of(ui)
    if not public.undecided or public.stage != "playing":
        return None
    seat = public.undecided[0]
    button = functools.partial(kit.button, size=theme.BODY if ui.is_stage else theme.LABEL, expand=True)
    keys = kit.row(
        button(t("fs.reveal"), lambda: ui.finish(Reveal(seat=seat)), key="reveal"),
        button(t("zl.hidden.keep"), lambda: ui.finish(KeepHidden(seat=seat)), key="keep"),
    )
    says = kit.text(t("zl.hidden.ask", name=ui.name(seat)), theme.BODY, theme.GOLD)
    return Panel(t("zl.hidden.title"), [says], footer=[keys] if ui.sight.speaks_for(seat) else [])


def question(ui: Ui) -> Panel | None:
    """The host is asked only for a player who has no phone."""
    for seat in public_of(ui).undecided[:1]:
        chair = ui.sight.chair(seat)
        if ui.sight.me == seat or (ui.sight.actor.host and not (chair and chair.has_phone)):
            return _undecided(ui)
    return None


def _chance_to_claim(ui: Ui) -> Panel:
    t, sight = ui.t, ui.sight
    able = [each.seat for each in public_of(ui).seats if sight.speaks_for(each.seat)]
    names = [(seat, f"{t('fs.claim')}: {ui.name(seat)}") for seat in able]
    claims = kit.choice(
        names, None, harmless(lambda seat: ui.open(ending.claim_sheet(ui, seat))), across=1 + (len(able) > 1)
    )
    return Panel(t("fs.claim"), [kit.text(t("zl.claim.after_death"), theme.LABEL), claims])


def notice(ui: Ui) -> ft.Control | None:
    """The same on every screen, whoever might have such a mission."""
    t, public = ui.t, public_of(ui)
    if public.undecided:
        return notice_button(
            ui, t("zl.hidden.waiting", name=ui.short_name(public.undecided[0], CROWDED_NAME)), _undecided
        )
    return notice_button(ui, t("zl.claim.notice"), _chance_to_claim) if public.just_died else None
