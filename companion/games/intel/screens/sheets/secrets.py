"""The only screens that show a secret. Each looks the same from the next chair, whatever it says."""

import functools
from dataclasses import dataclass

import flet as ft

from companion.games.intel.screens.notebook import guesses, page
from companion.games.intel.screens.shared import missions
from companion.games.intel.screens.shared.parts import parts_of
from companion.games.intel.screens.shared.pieces import explain, public_of, secret_of
from companion.games.intel.screens.sheets import choosing, ending, seat_sheet, showing
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.events import Handler
from companion.ui.ui import Action, Panel, Ui
from rules.intel.box import Skill
from rules.intel.view import Secret


def hold_button(ui: Ui, expand: int, first: Action | None = None) -> ft.Control:
    def press() -> None:
        if first:
            first()
        ui.holding = True

    let_go = Handler(lambda: setattr(ui, "holding", False))
    cover = ft.Container(
        kit.row(
            ft.Icon(ft.Icons.FINGERPRINT, size=18, color=theme.STAMP),
            kit.text(ui.t("fs.hold"), 13.5, theme.PAPER_INK),
            gap=2,
            centre=True,
        ),
        height=theme.TOUCH,
        bgcolor=theme.PAPER,
        border_radius=8,
    )
    # Pan events, since a tap is cancelled when the finger drifts.
    sensor = ft.GestureDetector(
        content=cover,
        on_pan_down=Handler(press if first else harmless(press), rapid=True),
        on_pan_end=let_go,
        on_pan_cancel=let_go,
        key="hold",
    )
    return ft.Semantics(
        content=sensor,
        label=ui.t("fs.hold_spoken"),
        button=True,
        container=True,
        exclude_semantics=True,
        expand=expand,
        key="cover",
    )


def _identity_lines(ui: Ui, secret: Secret) -> list[ft.Control]:
    t, identity = ui.t, secret.identity
    name = kit.title(
        t.term(identity) if identity else t("fs.identity.none"), 22, theme.PAPER_INK, centre=True
    )
    goal = t(f"fs.goal.{identity}") if identity else t("fs.goal.none")
    if secret.offered and not secret.character:
        name, goal = (
            kit.title(t("fs.choose.title"), 22, theme.PAPER_INK, centre=True),
            t("note.fs.choose_first"),
        )
    return [
        name,
        ft.Container(kit.text(goal, 13, theme.PAPER_INK, centre=True), height=58, alignment=kit.CENTRE),
    ]


def identity_card(ui: Ui) -> ft.Control:
    t, secret = ui.t, secret_of(ui) if ui.sight.view is not None else None
    if secret is None:
        return ft.Container()
    heading = t("fs.identity.title") + (f" · {t.of(secret.character.name)}" if secret.character else "")
    top = kit.row(kit.line(heading, 13, theme.PAPER_FADED, expand=True), kit.stamp(t("door.stamp"), 14))
    rule = ft.Container(height=1, bgcolor=theme.PAPER_FADED)
    return ft.Container(
        kit.column(
            top,
            rule,
            *_identity_lines(ui, secret),
            kit.text(
                missions.small_print(t, public_of(ui), secret),
                11.5,
                theme.PAPER_FADED,
                centre=True,
                max_lines=4,
            ),
        ),
        width=280,
        height=250,
        padding=16,
        bgcolor=theme.PAPER,
        border_radius=4,
        shadow=ft.BoxShadow(blur_radius=40, spread_radius=12, color="#000000"),
    )


def loan_controls(ui: Ui) -> list[ft.Control]:
    if ui.sight.view is None or (secret := secret_of(ui)) is None:
        return []
    chooses = choosing.may_choose(public_of(ui), secret)
    first = choosing.choose_button(ui) if chooses else hold_button(ui, expand=1)
    dossier = kit.button(ui.t("fs.skills"), harmless(lambda: ui.open(Dossier())), expand=True)
    if ui.sight.finished:
        return kit.present([guesses.agreement(ui, ui.sight.round or 0), kit.row(first, dossier)])
    return [kit.row(first, dossier, page.button(ui, ui.open))]


@dataclass(eq=False)
class Dossier:
    """Skills and mission take longer to read than a thumb can hold."""

    with_identity: bool = False  # for a screen reader, which can't hold

    def __call__(self, ui: Ui) -> Panel | None:
        t, public, secret = ui.t, public_of(ui), secret_of(ui)
        if secret is None:
            return None
        body: list[kit.Maybe] = [kit.hint(t("fs.no_character"))]
        if character := secret.character:
            about = kit.icon_button(
                ft.Icons.HELP_OUTLINE, t("fs.about", name=character.name), explain(ui, character.id)
            )
            body = [
                kit.row(
                    kit.text(t.of(character.name), 17),
                    kit.hint(choosing.traits(t, character), expand=True),
                    about,
                ),
                *(_skill(ui, skill) for skill in character.skills),
                character.mission
                and kit.card(kit.hint(t("fs.mission")), kit.text(t.of(character.mission.text), 14)),
            ]
        body += showing.own_items(ui)
        if public.stage != "choosing":
            body.append(
                kit.tick(
                    t("fs.identity.here"),
                    self.with_identity,
                    functools.partial(setattr, self, "with_identity"),
                )
            )
        if self.with_identity:
            rest = (
                kit.text(each, 13, theme.PAPER_INK, centre=True) for each in missions.apart(t, public, secret)
            )
            body.append(kit.card(*_identity_lines(ui, secret), *rest, colour=theme.PAPER))
        own = public.seat(secret.seat)
        turning = public.stage in ("playing", "declared") and secret.character is not None
        footer = kit.row(
            turning
            and kit.button(
                t("fs.turn_down" if own.character else "fs.turn_up"),
                lambda: seat_sheet.turn_character(ui, own),
                expand=True,
            ),
            public.stage in ("playing", "declared")
            and kit.button(
                t("fs.claim"),
                harmless(lambda: ui.open(ending.claim_sheet(ui, secret.seat))),
                expand=True,
                key="claim",
            ),
            not ui.sight.borrowed and page.button(ui, ui.replace),
            kit.button(t("fs.cover"), ui.close, tone="primary", expand=True),
        )
        return Panel(t("fs.dossier"), kit.present(body), footer=[footer], page=True, secret=True)


def _skill(ui: Ui, skill: Skill) -> ft.Control:
    t, parts = ui.t, parts_of(ui)
    head = kit.row(
        kit.text(t.of(skill.name), 15),
        *parts.skill_tags(ui, skill),
        skill.disputed and kit.tag(t("fs.disputed")),
        wrap=True,
    )
    words = kit.column(head, kit.text(t.of(skill.text), 14), gap=4, expand=True)
    use = parts.skill_use(ui, skill)
    button = use and kit.button(
        t("fs.use"),
        harmless(lambda: ui.open(kit.confirmation(t.of(skill.name), t("fs.use_detail"), t("fs.use"), use))),
        size=14,
        key=skill.id,
        says=t("fs.use_named", name=skill.name),
    )
    return kit.card(kit.row(words, button))
