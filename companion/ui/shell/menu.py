"""The main menu, and the page for someone who has borrowed this screen."""

import functools

import flet as ft

from companion import seating
from companion.tables.table import Table
from companion.text import Language, Text
from companion.ui import evening, kit, people
from companion.ui.doubts import harmless
from companion.ui.evening import backup
from companion.ui.forms import house
from companion.ui.learning import open_lesson
from companion.ui.people import exposures, invite, new_host, pins
from companion.ui.screens import screens_of
from companion.ui.shell import reminders
from companion.ui.stage import log
from companion.ui.ui import Action, Layer, Panel, Ui


def _switch_language(ui: Ui, language: Language) -> None:
    ui.t, ui.toast = Text(language, ui.t.game), None
    ui.signal(remember={"lang": ui.t.language}, offline=ui.t("reconnecting"))


def _set_large_text(ui: Ui, on: bool) -> None:
    ui.large_text = on
    ui.signal(remember={"large": int(on)})


def screen_settings(ui: Ui) -> list[ft.Control]:
    t = ui.t
    return [
        kit.heading(t("menu.screen")),
        kit.choice([*t.other_languages.items()], None, functools.partial(_switch_language, ui)),
        kit.tick(
            t("menu.large"), ui.large_text, lambda on: _set_large_text(ui, on), icon=ft.Icons.FORMAT_SIZE
        ),
    ]


def main(ui: Ui) -> Panel:
    t, sight, has_server = ui.t, ui.sight, not ui.addresses.one_device

    def opening(label: str, icon: ft.IconData, layer: Layer) -> ft.Control:
        return kit.item(label, functools.partial(ui.open, layer), icon=icon)

    def asking(key: str, icon: ft.IconData, action: Action) -> ft.Control:
        layer = kit.confirmation(t(f"menu.{key}"), t(f"menu.{key}_detail"), t("ok"), action)
        return kit.item(t(f"menu.{key}"), functools.partial(ui.replace, layer), icon=icon, tone="danger")

    about_the_game = [
        *(screens_of(ui).menu(ui) if sight.view is not None and not sight.borrowed else []),
        kit.heading(t("menu.table")),
        kit.item(t("lobby.how"), harmless(lambda: open_lesson(ui)), icon=ft.Icons.HELP_OUTLINE, key="how"),
        opening(t("log.title"), ft.Icons.HISTORY, log.LogPage()),
    ]
    if ui.access.is_demo:
        return Panel(t("menu.title"), [*about_the_game, *screen_settings(ui)], page=True)
    body = [
        *about_the_game,
        opening(t("people.title"), ft.Icons.GROUPS, people.page),
        opening(t("evening.title"), ft.Icons.EMOJI_EVENTS, evening.page),
        opening(t("house.title"), ft.Icons.EDIT_NOTE, house.page),
        sight.actor.host and opening(t("backup.title"), ft.Icons.DOWNLOAD, backup.page),
        not (sight.actor.host or sight.borrowed)
        and opening(t("new_host.title"), ft.Icons.KEY, new_host.page),
        sight.acts and reminders.menu_item(ui),
        *screen_settings(ui),
        bool(sight.own_seat)
        and not sight.borrowed
        and opening(t("menu.carry"), ft.Icons.PHONELINK, invite.hand_over),
        has_server
        and not (sight.own_seat or sight.borrowed)
        and kit.item(t("lobby.sit"), lambda: ui.go(f"/j/{sight.code}"), icon=ft.Icons.PERSON_ADD),
        not sight.borrowed and kit.item(t("menu.home"), lambda: ui.go("/"), icon=ft.Icons.HOME_OUTLINED),
    ]
    abandon = sight.in_play and asking(
        "abandon", ft.Icons.STOP_CIRCLE, lambda: ui.act(Table.to_lobby, sight.round)
    )
    if sight.actor.host and not has_server:
        body.append(abandon)
    elif sight.actor.host:
        body += [
            kit.heading(t("people.mark.host")),
            opening(t("menu.host_link"), ft.Icons.KEY, invite.host_page),
            asking("step_down", ft.Icons.KEY_OFF, lambda: ui.act(seating.set_host, ui.access.device, False)),
            abandon,
            asking("close", ft.Icons.LOGOUT, ui.access.close_table),
        ]
    return Panel(t("menu.title"), kit.present(body), page=True)


def loan_page(ui: Ui) -> Panel:
    t, sight = ui.t, ui.sight
    secrets = screens_of(ui).secrets
    if sight.me is None:
        owner = sight.own_seat and ui.name(sight.own_seat)
        words = [
            kit.title(t("loan.over", name=owner) if owner else t("loan.over_screen"), centre=True),
            kit.hint(t("loan.over_detail"), centre=True),
        ]
        label = t("loan.mine", name=owner) if owner else t("loan.give_back")
        mine = kit.button(label, ui.access.take_back, tone="primary", key="mine")
        return Panel("", words, footer=[mine], page=True)

    body = [
        kit.title(t("loan.title", name=ui.short_name(sight.me)), centre=True),
        kit.hint(t("loan.detail"), centre=True),
        exposures.card(ui),
    ]
    footer = [
        *(secrets.loan(ui) if secrets else []),
        kit.row(
            kit.button(t("loan.set_pin"), functools.partial(pins.choose, ui, sight.me), expand=True),
            kit.button(t("loan.give_back"), ui.access.take_back, tone="primary", expand=True),
        ),
    ]
    return Panel("", kit.present(body), footer=footer, page=True)
