"""The people at the table, and what can be done about each one's seat."""

import functools

import flet as ft

from companion import seating
from companion.access.sight import Chair
from companion.ui import kit, theme
from companion.ui.people import names, pins, renaming
from companion.ui.screens import screens_of
from companion.ui.ui import Action, Layer, Panel, Ui
from rules.core.model import SeatId


def marks(ui: Ui, chair: Chair, *, mine: bool, first: bool = False) -> str:
    facts = {
        "me": mine,
        "host": chair.host,
        "first": first,
        "no_phone": not (chair.has_phone or ui.addresses.one_device),
        "offline": chair.has_phone and not chair.online,
        "late": chair.late and not chair.sitting_out,
        "queued": chair.queued,
        "sitting_out": chair.sitting_out and not chair.queued,
    }
    return " · ".join(ui.t(f"people.mark.{name}") for name, holds in facts.items() if holds)


def page(ui: Ui) -> Panel:
    t, sight = ui.t, ui.sight
    body: list[ft.Control] = [kit.hint(t("people.order"))]
    for chair in sight.chairs:
        detail = marks(ui, chair, mine=chair.seat == sight.me, first=chair.seat == sight.first)
        open_sheet = functools.partial(ui.open, functools.partial(sheet, chair.seat))
        body.append(kit.item(chair.name, open_sheet, detail=detail, key=chair.seat))

    if sight.other_host_screens:
        label, drop = t("new_host.drop_screens"), functools.partial(ui.act, seating.drop_host_screens)
        asking = kit.confirmation(label, t("new_host.drop_screens_detail"), t("ok"), drop)
        body.append(kit.item(label, functools.partial(ui.open, asking), icon=ft.Icons.KEY_OFF, tone="danger"))

    footer = [kit.button(names.title(ui), lambda: names.add(ui), key="add")] if sight.actor.host else []
    return Panel(t("people.title"), body, footer=footer, page=True)


def lend(ui: Ui, chair: Chair) -> None:
    def accept(pin: str) -> None:
        ui.access.lend(chair.seat, pin)
        ui.toast = None

    if chair.has_pin:
        pins.ask(ui, chair.seat, accept)
    else:
        accept("")


def lend_item(ui: Ui, chair: Chair | None, *, is_answer: bool = False) -> ft.Control | None:
    """A line in a list, or one of a question's answers."""
    sight = ui.sight
    has_secrets = screens_of(ui).secrets and not sight.finished
    if chair is None or not chair.can_borrow or not has_secrets or not sight.acts:
        return None
    label = ui.t("people.lend", name=ui.short_name(chair.seat) if is_answer else chair.name)
    action, key = functools.partial(lend, ui, chair), f"lend-{chair.seat}"
    if is_answer:
        return kit.button(label, action, tone="primary", size=theme.SMALL, key=key, expand=True)
    return kit.item(label, action, icon=ft.Icons.SMARTPHONE, key=key)


def _free_sheet(seat: SeatId, ui: Ui) -> Panel | None:
    t, chair = ui.t, ui.sight.chair(seat)
    if chair is None or not chair.has_phone:
        return None
    free = functools.partial(ui.act, seating.free_seat, seat)
    body = [
        kit.text(t("people.free_detail")),
        kit.item(t("people.free_same", name=chair.name), free, key="same"),
        kit.item(
            t("people.free_another"), lambda: renaming.ask_substitutes_name(ui, seat, free), key="another"
        ),
    ]
    return Panel(f"{t('people.free')}: {chair.name}", body)


def _swap_sheet(seat: SeatId, ui: Ui) -> Panel:
    def swap(other: SeatId) -> None:
        ui.act(seating.swap, seat, other)
        ui.close_all()

    others = [(chair.seat, chair.name) for chair in ui.sight.chairs if chair.seat != seat]
    return Panel(ui.t("lobby.swap_with", name=ui.name(seat)), [kit.choice(others, None, swap, across=3)])


def sheet(seat: SeatId, ui: Ui) -> Panel | None:
    t, sight = ui.t, ui.sight
    if (chair := sight.chair(seat)) is None:
        return None
    host, in_lobby = sight.actor.host, sight.view is None

    def doing(key: str, action: Action, *, icon: ft.IconData) -> ft.Control:
        def act_and_close() -> None:
            action()
            ui.close()

        return kit.item(t(f"people.{key}"), act_and_close, icon=icon, key=key)

    def asking(key: str, label: str, question: Layer, *, icon: ft.IconData) -> ft.Control:
        return kit.item(t(label), functools.partial(ui.replace, question), icon=icon, key=key, tone="danger")

    removal = kit.confirmation(
        f"{t('people.remove')}: {chair.name}",
        t("people.remove_detail" if chair.has_phone else "people.games_kept"),
        t("ok"),
        lambda: ui.act(seating.remove, seat),
    )

    def move() -> None:
        if in_lobby and not chair.sitting_out:
            ui.memory["moving"] = seat
            ui.close_all()
        else:
            ui.replace(functools.partial(_swap_sheet, seat))

    def retype() -> None:
        ui.close()
        renaming.rename(ui, seat)

    def toggle_host() -> None:
        ui.act(seating.set_seat_host, seat, not chair.host)

    own = sight.speaks_for(seat)
    needs_pin = screens_of(ui).secrets and not (chair.has_phone or chair.has_pin)
    status = marks(ui, chair, mine=seat == sight.me) or (t("people.mark.online") if chair.online else "")
    body = [
        bool(status) and kit.hint(status),
        lend_item(ui, chair),
        needs_pin
        and sight.acts
        and kit.item(t("loan.set_pin"), lambda: pins.choose(ui, seat), icon=ft.Icons.KEY, key="pin"),
        host and len(sight.chairs) > 1 and kit.item(t("people.move"), move, icon=ft.Icons.SWAP_HORIZ),
        host
        and in_lobby
        and not chair.sitting_out
        and doing("make_first", lambda: ui.act(seating.pick_first, seat), icon=ft.Icons.FLAG),
        own and kit.item(t("people.rename"), retype, icon=ft.Icons.EDIT),
        own
        and not sight.in_play
        and doing(
            "come_back" if chair.sitting_out else "sit_out",
            lambda: ui.act(seating.sit_out, seat, not chair.sitting_out),
            icon=ft.Icons.WEEKEND,
        ),
        host
        and chair.has_phone
        and doing("unmake_host" if chair.host else "make_host", toggle_host, icon=ft.Icons.KEY),
        host
        and chair.has_phone
        and asking(
            "free", "people.free", functools.partial(_free_sheet, seat), icon=ft.Icons.PHONELINK_ERASE
        ),
        host
        and chair.has_pin
        and seat not in sight.pins_clearing
        and asking("clear-pin", "pin.clear", pins.clearing_question(ui, chair), icon=ft.Icons.KEY_OFF),
        host
        and not chair.dealt_in
        and asking("remove", "people.remove", removal, icon=ft.Icons.PERSON_REMOVE),
    ]
    return Panel(chair.name, kit.present(body))
