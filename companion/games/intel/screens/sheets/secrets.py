"""The only screens that show a secret. Each looks the same from the next chair, whatever it says."""

import functools
from dataclasses import dataclass

import flet as ft

from companion.games.intel.screens.notebook import guesses, page
from companion.games.intel.screens.shared import character_list, own_card
from companion.games.intel.screens.shared.parts import parts_of
from companion.games.intel.screens.shared.pieces import explain, public_of, secret_of
from companion.games.intel.screens.sheets import choosing, ending, seat_sheet, showing
from companion.ui import kit, theme
from companion.ui.doubts import harmless, is_harmless
from companion.ui.events import Handler
from companion.ui.ui import Action, Panel, Ui
from rules.intel.box import Skill
from rules.intel.view import Secret

HELD = "held"  # in `ui.memory`: the key of what was last held
TALL_CARD, WIDE_CARD = (296, 368), (548, 220)
CARD_LINES = ft.TextStyle(height=1.25, letter_spacing=0)
SMALL_PRINT_LINES = 6  # more than any printed mission needs; a table's own is whole in the dossier


def hold_sensor(ui: Ui, cover: ft.Control, key: str, expand: int, first: Action | None = None) -> ft.Control:
    """Shows the card while a finger is on `cover`."""

    def press() -> None:
        if first:
            first()
        ui.holding, ui.memory[HELD] = True, key

    let_go = Handler(lambda: setattr(ui, "holding", False))
    # Pan events, since a tap is cancelled when the finger drifts.
    sensor = ft.GestureDetector(
        content=cover,
        on_pan_down=Handler(press if first and not is_harmless(first) else harmless(press), rapid=True),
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
        key=key,
    )


def hold_button(ui: Ui, expand: int, first: Action | None = None) -> ft.Control:
    label = kit.close_set(ui.t("fs.hold"), theme.LABEL, theme.PAPER_INK, centre=True)
    cover = ft.Container(
        kit.row(
            ft.Icon(ft.Icons.FINGERPRINT, size=18, color=theme.STAMP),
            ft.Container(label, expand=True, expand_loose=True),
            gap=2,
            centre=True,
        ),
        height=theme.TOUCH,
        bgcolor=theme.PAPER,
        border_radius=8,
    )
    return hold_sensor(ui, cover, "cover", expand, first)


def _card_parts(ui: Ui, words: own_card.CardWords) -> list[ft.Control]:
    size = theme.LABEL if ui.t.language == "en" else theme.BODY

    def part(heading: str, text: str) -> ft.Control:
        return kit.column(
            kit.close_set(ui.t(heading) if text else "", theme.SMALL, theme.STAMP),
            kit.text(text, size, theme.PAPER_INK, style=CARD_LINES),
            gap=2,
        )

    return [
        kit.title(words.identity, theme.TITLE, theme.PAPER_INK, style=kit.CLOSE_SET),
        part("fs.card.goal", words.goal),
        part("fs.card.teammates", words.teammates),
    ]


def identity_card(ui: Ui) -> ft.Control:
    """Each part has a place of its own, so the lines fall alike on every card."""
    t, secret = ui.t, secret_of(ui) if ui.sight.view is not None else None
    if secret is None:
        return ft.Container()
    words = own_card.words(t, public_of(ui), secret)
    identity, goal, teammates = _card_parts(ui, words)
    heading = kit.close_set(t("fs.identity.title"), theme.SMALL, theme.PAPER_FADED, expand=True)
    top = kit.column(kit.row(heading, kit.stamp(t("door.stamp"), theme.SMALL)), identity, gap=0)
    character = t("fs.card.character", name=secret.character.name) if secret.character else ""
    last = kit.column(
        kit.close_set(character, theme.LABEL, theme.PAPER_INK),
        kit.text(
            words.small_print,
            theme.SMALL,
            theme.PAPER_FADED,
            style=CARD_LINES,
            max_lines=SMALL_PRINT_LINES,
            overflow=ft.TextOverflow.ELLIPSIS,
        ),
        gap=4,
    )
    main = kit.column(ft.Container(goal, height=88), ft.Container(teammates, height=64), gap=0)
    inside: ft.Control
    if ui.is_wide:
        halves = (ft.Container(each, expand=True) for each in (kit.column(top, _rule(), last, gap=6), main))
        inside = kit.row(*halves, gap=2 * theme.MARGIN, vertical_alignment=ft.CrossAxisAlignment.START)
    else:
        inside = kit.column(top, _rule(), main, _rule(), last, gap=6)
    width, height = WIDE_CARD if ui.is_wide else TALL_CARD
    return ft.Container(
        inside,
        width=width,
        height=height,
        padding=14,
        bgcolor=theme.PAPER,
        border_radius=4,
        shadow=ft.BoxShadow(blur_radius=40, spread_radius=12, color="#000000"),
    )


def _rule() -> ft.Control:
    return ft.Container(height=1, bgcolor=theme.PAPER_FADED)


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
            name = kit.text(t.of(character.name))
            body = [
                kit.row(
                    kit.column(name, kit.hint(character_list.traits(t, character)), gap=0, expand=True), about
                ),
                *(_skill(ui, skill) for skill in character.skills),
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
        words = own_card.words(t, public, secret)
        if self.with_identity:
            small_print = kit.text(words.small_print, theme.SMALL, theme.PAPER_FADED)
            body.append(kit.card(*_card_parts(ui, words), small_print, colour=theme.PAPER))
        # Without the card, it must not say whether the mission counts.
        if character and character.mission and (secret.held_mission or not self.with_identity):
            mission = kit.text(t.of(character.mission.text), theme.LABEL)
            body.append(kit.card(kit.hint(t("fs.mission")), mission))
        return Panel(t("fs.dossier"), kit.present(body), footer=[_footer(ui, secret)], page=True, secret=True)


def _footer(ui: Ui, secret: Secret) -> ft.Control:
    t, public = ui.t, public_of(ui)
    own, is_playing = public.seat(secret.seat), public.stage in ("playing", "declared")
    turn = t("fs.turn_down" if own.character else "fs.turn_up")
    claim = harmless(lambda: ui.open(ending.claim_sheet(ui, secret.seat)))
    buttons = kit.present(
        [
            is_playing
            and secret.character
            and kit.button(turn, lambda: seat_sheet.turn_character(ui, own), expand=True),
            is_playing and kit.button(t("fs.claim"), claim, expand=True, key="claim"),
            not ui.sight.borrowed and page.button(ui, ui.replace),
            kit.button(t("fs.cover"), ui.close, tone="primary", expand=True),
        ]
    )
    most = kit.columns_for([t("fs.turn_up"), t("fs.claim"), t("notebook.open")], len(buttons), theme.BODY)
    return kit.grid(buttons, most if most == len(buttons) else 2)


def _skill(ui: Ui, skill: Skill) -> ft.Control:
    t, parts = ui.t, parts_of(ui)
    head = kit.row(
        kit.text(t.of(skill.name)),
        *parts.skill_tags(ui, skill),
        skill.disputed and kit.tag(t("fs.disputed")),
        wrap=True,
    )
    words = kit.column(head, kit.text(t.of(skill.text), theme.LABEL), gap=4, expand=True)
    use = parts.skill_use(ui, skill)
    button = use and kit.button(
        t("fs.use"),
        harmless(lambda: ui.open(kit.confirmation(t.of(skill.name), t("fs.use_detail"), t("fs.use"), use))),
        size=theme.LABEL,
        key=skill.id,
        says=t("fs.use_named", name=skill.name),
    )
    return kit.card(kit.row(words, button))
