"""QR codes: to join, to take host rights along, and to carry a seat to another phone."""

import functools
import re

import flet as ft
import qrcode

from companion.ui import kit, theme
from companion.ui.events import part
from companion.ui.ui import Layer, Panel, Ui


def qr_svg(link: str, dense: bool = False) -> str:
    """A `dense` link is long and random: large dots help more than spare ones, and any mask will do."""
    sparing = {"error_correction": qrcode.ERROR_CORRECT_L, "mask_pattern": 0} if dense else {}
    code = qrcode.QRCode(border=3, **sparing)
    code.add_data(link)
    matrix = code.get_matrix()
    dots = "".join(
        f"M{run.start()} {y}h{len(run[0])}v1H{run.start()}z"
        for y, row in enumerate(matrix)
        for run in re.finditer(b"\1+", bytes(row))
    )
    side = len(matrix)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}">'
        f'<rect width="{side}" height="{side}" fill="#fffaf0"/><path d="{dots}" fill="#15120f"/></svg>'
    )


_remembered_svg = functools.lru_cache(maxsize=64)(qr_svg)


@part
def qr(link: str, size: float, says: str, dense: bool = False) -> ft.Control:
    # As an SVG string: Flet draws no image from bytes on a plain http address.
    return ft.Image(
        src=_remembered_svg(link, dense), width=size, height=size, border_radius=6, semantics_label=says
    )


def join_link(ui: Ui) -> str:
    return ui.addresses.link(f"/j/{ui.sight.code}")


def _shown(link: str, says: str, detail: str) -> ft.Control:
    address = kit.text(link, theme.LABEL, theme.GOLD, centre=True, selectable=True)
    return kit.column(qr(link, 230, says), address, kit.hint(detail, centre=True), centre=True)


def page(ui: Ui) -> Panel:
    t, sight, addresses = ui.t, ui.sight, ui.addresses
    body = [_shown(join_link(ui), t("invite.qr"), t("invite.detail", code=sight.code))]
    if sight.actor.host:
        body += [kit.heading(t("invite.trouble")), kit.text(t("invite.causes"), theme.LABEL)]
        # The server's address is everyone's, so only its own tables may change it.
        if len(addresses.candidates) > 1 and ui.access.is_servers_own:
            options = [(each.ip, f"{each.ip}\n{each.adapter}") for each in addresses.candidates]
            body += [
                kit.heading(t("invite.address")),
                kit.choice(options, addresses.current, addresses.choose, across=2),
            ]
    return Panel(t("invite.title"), body, page=True)


def host_page(ui: Ui) -> Panel | None:
    if not ui.sight.actor.host:
        return None
    link = ui.addresses.link(f"/h/{ui.sight.code}/{ui.sight.host_key}")
    return Panel(
        ui.t("menu.host_link"),
        [_shown(link, ui.t("menu.host_link"), ui.t("invite.host"))],
        page=True,
        secret=True,
        slow=True,
    )


def _seat_link_page(ui: Ui, for_substitute: bool) -> Layer:
    link = ui.addresses.link(f"/c/{ui.access.seat_link_token(for_substitute=for_substitute)}")
    title = ui.t("invite.someone_else" if for_substitute else "invite.me")
    rights = ui.sight.actor.host and kit.text(
        ui.t("invite.carry_host"), theme.LABEL, theme.ALERT, centre=True
    )
    body = kit.present([_shown(link, title, ui.t("invite.carry")), rights])
    return lambda ui: Panel(title, body, page=True, secret=True, slow=True)


def hand_over(ui: Ui) -> Panel:
    """The notebook is the giver's secret, so it is the giver who says who is coming."""

    def item(key: str, for_substitute: bool) -> ft.Control:
        return kit.item(
            ui.t(f"invite.{key}"),
            lambda: ui.replace(_seat_link_page(ui, for_substitute)),
            detail=ui.t(f"invite.{key}_detail"),
            key=key,
        )

    return Panel(ui.t("menu.carry"), [item("me", False), item("someone_else", True)])
