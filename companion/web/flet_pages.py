"""The pages that hand over to Flet, and the socket that they talk through."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from fastapi import APIRouter, WebSocket
from starlette.responses import Response

from companion.access.table_access import TableAccess
from companion.games.registry import PACKS
from companion.games.screens import screens_of
from companion.storage.roster import MAIN_CLUB
from companion.ui import demo, lookup
from companion.ui.shell.session import Session
from companion.ui.ui import Ui
from companion.web import sockets
from companion.web.pages import Caller, Guest, see
from companion.web.runtime import PAGE_SCRIPTS
from companion.web.websocket_transport import WebSocketTransport
from rules.core.model import Refusal

router = APIRouter()
MAX_SCREENS = sockets.MAX_SCREENS
MAX_SCREENS_EACH = 300  # at tables, from one address, which a whole café may share
MAX_SEATLESS_EACH = 30
MAX_ATTEMPT = 10**6


def _app(
    guest: Guest, *, code: str | None = None, name: str | None = None, game: str | None = None
) -> Response:
    scripts = [*PAGE_SCRIPTS, "socket.js", "hosted.js"]
    return guest.page(
        "app", code=code, name=name, game=game, runtime=guest.site.runtime.config, scripts=scripts
    )


@router.get("/t/{code}")
async def table_page(guest: Caller, code: str) -> Response:
    roster = guest.table(code).roster
    if guest.device not in roster.members:
        return see(f"/j/{roster.code}")
    name = roster.names.get(roster.members[guest.device].seat or "")
    return _app(guest, code=roster.code, name=name, game=roster.game)


@router.get("/rules/{code}")
async def table_rules_page(guest: Caller, code: str) -> Response:
    guest.table(code)
    return _app(guest)


@router.get("/rules")
@router.get("/ask")
@router.get("/demo")
async def seatless_page(guest: Caller) -> Response:
    return _app(guest)


@router.get("/alive")
async def alive(guest: Caller) -> Response:
    return Response(guest.site.runtime.prefix, media_type="text/plain")


@contextmanager
def _counted(guest: Guest, access: TableAccess | None) -> Iterator[None]:
    """Players at the terminal's own tables always get in, whoever else is connected."""
    screens, key = guest.site.screens, (guest.address, access is not None)
    if not (access and access.is_servers_own and access.sight().acts):
        share = MAX_SCREENS_EACH if access else MAX_SEATLESS_EACH
        for count, limit in ((screens[key], share), (screens.total(), MAX_SCREENS)):
            if count >= limit:
                raise Refusal("too_many_screens", limit=limit)
    screens[key] += 1
    try:
        yield
    finally:
        screens -= Counter([key])


def _enter(guest: Guest, ui: Ui, route: str) -> None:
    match route.partition("?")[0].strip("/").split("/"):
        case ["t", code]:
            ui.enter_table(guest.access(code))
        case ["rules", code]:
            table = guest.table(code)
            ui.house, ui.base = table.house, lookup.search_page(ui, table.roster.game)
        case ["rules"]:
            ui.house = guest.hall.store.house(MAIN_CLUB)
            ui.base = lookup.search_page(ui)
        case ["ask"]:
            ui.house = guest.hall.store.house(MAIN_CLUB)
            games = (*guest.hall.last_played(MAIN_CLUB), *PACKS)  # the box last played comes first
            ui.base = next(referee(ui, None) for game in games if (referee := screens_of(game).referee))
        case ["demo"]:
            demo.begin_alone(ui)
        case _:
            raise Refusal("no_such_page")


@router.websocket("/ws")
async def socket(guest: Caller, socket: WebSocket, attempt: int = 0) -> None:
    await socket.accept()
    addresses = guest.site.addresses
    session = Session(WebSocketTransport(socket), guest.t, addresses, screens_of, attempt % MAX_ATTEMPT)
    session.ui.large_text = socket.cookies.get("large") == "1"
    with ExitStack() as stack:

        def enter(ui: Ui, route: str) -> None:
            _enter(guest, ui, route)
            stack.enter_context(_counted(guest, ui.access if ui.at_table else None))
            addresses.listeners.add(session.redraw)
            stack.callback(addresses.listeners.discard, session.redraw)

        await session.serve(enter)
