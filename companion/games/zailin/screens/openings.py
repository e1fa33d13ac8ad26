"""The skills that are used once, after the deal."""

import functools

import flet as ft

from companion.games.intel.screens.shared import character_list
from companion.games.intel.screens.shared.pieces import Remembered, public_of, seat_choice, skills_button
from companion.ui import kit, people, theme
from companion.ui.doubts import harmless
from companion.ui.ui import Panel, Ui
from rules.intel.box import Skill
from rules.intel.commands import DrawSpare
from rules.zailin.skills import NameSeat

REMINDED_TURNS = 2


def own(ui: Ui) -> Skill | None:
    public = public_of(ui)
    return dict(public.openings).get(ui.sight.me or "") if public.stage == "playing" else None


def _draw(ui: Ui, character: str | None) -> None:
    ui.finish(DrawSpare(seat=ui.sight.me or "", character=character))
    ui.say(ui.t("zl.opening.drawn"))


def _real_spare(ui: Ui) -> Panel | None:
    if (skill := own(ui)) is None:
        return None
    allowed = [each for each in public_of(ui).box.characters if not each.never_spare]
    body = [
        kit.hint(ui.t("zl.opening.which")),
        character_list.by_name(ui.t, allowed, functools.partial(_draw, ui)),
    ]
    return Panel(ui.t.of(skill.name), body, page=True, secret=True, slow=True)


def sheet(ui: Ui) -> Panel | None:
    t, skill, me = ui.t, own(ui), ui.sight.me
    if skill is None or me is None:
        return None
    text = kit.text(t.of(skill.text), theme.LABEL)
    if skill.handler == "spare_mission":
        keys = kit.row(
            kit.button(t("zl.opening.real"), harmless(lambda: ui.open(_real_spare)), expand=True, key="real"),
            kit.button(
                t("zl.opening.draw"), lambda: _draw(ui, None), tone="primary", expand=True, key="draw"
            ),
        )
        return Panel(t.of(skill.name), [text], footer=[keys])
    others = [each for each in public_of(ui).living if each != me]
    names = seat_choice(ui, others, lambda target: ui.finish(NameSeat(seat=me, target=target)))
    return Panel(
        t.of(skill.name), [text], footer=[kit.heading(t(f"zl.opening.{skill.handler}")), names], keys=True
    )


def question(ui: Ui) -> Panel | None:
    t, skill, later = ui.t, own(ui), Remembered(ui, "opening", ui.sight.me)
    if skill is None or later.answer or public_of(ui).turn_shown > REMINDED_TURNS:
        return None
    keys = kit.row(
        kit.button(t("fs.later"), functools.partial(later.pick, True), expand=True, key="later"),
        kit.button(t("fs.use"), harmless(lambda: ui.open(sheet)), tone="primary", expand=True, key="opening"),
    )
    says = kit.text(t("zl.opening.yours", skill=skill.name), theme.BODY, theme.GOLD)
    return Panel(t("zl.opening.title"), [says], footer=[keys], reminds=True)


def _waiting(ui: Ui) -> Panel | None:
    t, body = ui.t, list[kit.Maybe]()
    for seat, skill in public_of(ui).openings:
        whose = kit.text(t("fs.notice.owned", name=ui.name(seat), skill=skill.name), theme.BODY, theme.GOLD)
        use = seat == ui.sight.me and kit.button(
            t("fs.use"), harmless(lambda: ui.replace(sheet)), key="opening"
        )
        body.append(
            kit.card(whose, kit.hint(t.of(skill.text)), use, people.lend_item(ui, ui.sight.chair(seat)))
        )
    return (
        Panel(t("zl.opening.title"), [kit.hint(t("zl.opening.where")), *kit.present(body)]) if body else None
    )


def notice(ui: Ui) -> ft.Control | None:
    public = public_of(ui)
    if not public.openings or public.turn_shown > REMINDED_TURNS:
        return None
    names = ui.t.listing([ui.short_name(seat) for seat, _ in public.openings])
    return skills_button(ui, ui.t("zl.opening.waiting", names=names), _waiting)
