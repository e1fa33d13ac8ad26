"""The pages that hand over to Flet, and the socket that they talk through."""

from fastapi import APIRouter, WebSocket
from starlette.responses import Response

from companion.games.registry import PACKS
from companion.tables.hall import MAIN_CLUB
from companion.ui import lookup
from companion.ui.screens import screens_of
from companion.ui.session import Screen
from companion.ui.ui import Ui
from companion.web.pages import Caller, Guest, see
from rules.core.model import Refusal

router = APIRouter()
MAX_SCREENS = 600
MAX_ATTEMPT = 10**6


def _app(guest: Guest, *, code: str | None = None, name: str | None = None) -> Response:
    return guest.page("app", code=code, name=name, runtime=guest.site.runtime.config)


@router.get("/t/{code}")
async def table_page(guest: Caller, code: str) -> Response:
    room = guest.table(code).room
    if guest.device not in room.members:
        return see(f"/j/{room.code}")
    return _app(guest, code=room.code, name=room.names.get(room.members[guest.device].seat or ""))


@router.get("/rules/{code}")
async def table_rules_page(guest: Caller, code: str) -> Response:
    guest.table(code)
    return _app(guest)


@router.get("/rules")
@router.get("/ask")
async def seatless_page(guest: Caller) -> Response:
    return _app(guest)


@router.get("/alive")
async def alive(guest: Caller) -> Response:
    return Response(guest.site.runtime.prefix, media_type="text/plain")


def _enter(guest: Guest, ui: Ui, route: str) -> None:
    if len(ui.addresses.listeners) > MAX_SCREENS:
        raise Refusal("too_many_screens", limit=MAX_SCREENS)
    match route.partition("?")[0].strip("/").split("/"):
        case ["t", code]:
            ui.visit = guest.visit(code)
            ui.look()
        case ["rules", code]:
            ui.house = guest.table(code).house
            ui.base = lookup.search_page(ui)
        case ["rules"]:
            ui.house = guest.hall.store.house(MAIN_CLUB)
            ui.base = lookup.search_page(ui)
        case ["ask"]:
            ui.house = guest.hall.store.house(MAIN_CLUB)
            ui.base = next(referee(ui, None) for game in PACKS if (referee := screens_of(game).referee))
        case _:
            raise Refusal("no_such_page")


@router.websocket("/ws")
async def socket(guest: Caller, socket: WebSocket, attempt: int = 0) -> None:
    await socket.accept()
    addresses = guest.site.addresses
    screen = Screen(socket, guest.t, addresses, attempt % MAX_ATTEMPT)
    screen.ui.large_text = socket.cookies.get("large") == "1"
    addresses.listeners.add(screen.redraw)
    try:
        await screen.serve(lambda ui, route: _enter(guest, ui, route))
    finally:
        addresses.listeners.discard(screen.redraw)
