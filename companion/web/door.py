"""The ways in: the home page, the door that the QR code opens, the host's link and a carried seat."""

from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from companion import seating
from companion.packs.boxes import one_of_each
from companion.seating import pins
from companion.seating.names import looks_alike
from companion.seating.rights import is_host_key
from companion.tables.seat_links import SeatLink
from companion.tables.table import Table
from companion.web.pages import Caller, Guest, mended_path, see, typed_key
from rules.core.model import Actor, Refusal

router = APIRouter()
Typed = Annotated[str, Form()]
RECENT_TABLES = 6
MAX_KEPT = 100  # characters of a refused field that are shown again


def home_page(guest: Guest, status: int = 200, error: Refusal | None = None) -> Response:
    """Also where a refused request ends up, unless it is a mistyped link that can be understood."""
    cause = error and error.note.code
    if cause == "no_such_page" and (path := mended_path(guest.path)) and path != guest.path:
        return see(path)
    rosters = guest.hall.rosters_of(guest.device, RECENT_TABLES)
    code = guest.typed_code[:MAX_KEPT] if cause in ("no_such_table", "too_many_tries") else ""
    played = guest.hall.last_played(guest.hall.club_of(guest.device))
    games = sorted(one_of_each(*played), key=lambda game: game not in played[:1])
    return guest.page("home", status, error, games=games, rosters=rosters, code=code)


@router.get("/")
async def home(guest: Caller) -> Response:
    return home_page(guest)


@router.get("/join")
async def typed_code(guest: Caller, code: str = "") -> Response:
    if not code.strip():
        return home_page(guest, 400, Refusal("code_empty"))
    return see(f"/j/{guest.table(code).roster.code}")


@router.post("/tables")
async def open_table(guest: Caller, game: Typed = "") -> Response:
    guest.hall.rate_limits.count("open", guest.address)
    guest.require_handed_back()
    return see(f"/t/{guest.hall.open(guest.device, game, guest.address).roster.code}")


def _door(
    guest: Guest, table: Table, error: Refusal | None = None, name: str = "", *, returning: bool = False
) -> Response:
    template = "returning" if returning or table.in_play else "door"
    # Someone who types a name that is here may be that player, on a browser that has lost its cookie.
    namesake = next((seat for seat in table.roster.seats if looks_alike(name, seat.name)), None)
    values = {"roster": table.roster, "name": name, "namesake": namesake, "dealt": table.in_play}
    known = guest.hall.standings.regulars(table.roster.club, seated=table.roster.names.values())
    regulars = seating.names_on_offer(known, table.roster.names.values())
    return guest.page(template, 400 if error else 200, error, regulars=regulars, **values)


@router.get("/j/{code}")
async def door(guest: Caller, code: str, asked: bool = False) -> Response:
    table = guest.table(code)
    roster = table.roster
    if roster.member(guest.device).seat:
        return see(f"/t/{roster.code}")
    if asked and (request := seating.keep_asking(table, guest.device)):
        return guest.page(
            "waiting", roster=roster, request=request, host_online=seating.is_host_online(table)
        )
    seating.withdraw_request(table, guest.device)
    return _door(guest, table, Refusal("request_refused") if asked else None)


@router.post("/j/{code}")
async def sit(guest: Caller, code: str, name: Typed = "") -> Response:
    table = guest.table(code)
    guest.knock(table)
    try:
        seating.join(table, guest.device, name)
    except Refusal as refusal:
        return _door(guest, table, refusal, name[:MAX_KEPT])
    return see(f"/t/{table.roster.code}")


@router.get("/j/{code}/back")
async def returning(guest: Caller, code: str) -> Response:
    table = guest.table(code)
    if table.roster.member(guest.device).seat:
        return see(f"/t/{table.roster.code}")
    seating.withdraw_request(table, guest.device)
    return _door(guest, table, returning=True)


@router.post("/j/{code}/back")
async def ask_or_watch(guest: Caller, code: str, seat: Typed = "", pin: Typed = "") -> Response:
    table = guest.table(code)
    guest.knock(table)
    try:
        if not seat:
            seating.watch(table, guest.device)
            return see(f"/t/{table.roster.code}")
        is_guarded = pins.is_guarded(table, seat)
        if is_guarded and (page := _pin_page(guest, table, seat, pin)):
            return page
        seating.ask_for_seat(table, guest.device, seat, knows_pin=is_guarded)
    except Refusal as refusal:
        return _door(guest, table, refusal, returning=True)
    return see(f"/j/{table.roster.code}?asked=1")


def _pin_page(guest: Guest, table: Table, seat: str, typed: str) -> Response | None:
    """None once the PIN is right. Guesses are counted by address, since a new cookie costs nothing."""
    if not typed:
        return guest.page("pin", roster=table.roster, seat=table.roster.seat(seat))
    try:
        pins.require_pin(table, guest.hall.rate_limits, guest.address, seat, typed)
    except Refusal as refusal:
        return guest.page("pin", 400, refusal, roster=table.roster, seat=table.roster.seat(seat))
    return None


@router.get("/h/{code}/{key}")
async def host_link(guest: Caller, code: str, key: str) -> Response:
    table = guest.table(code)
    if table.roster.member(guest.device).host:
        return see(f"/t/{table.roster.code}")
    guest.hall.rate_limits.require_allowed("code", guest.address)
    if not is_host_key(table.roster, typed_key(key)):
        raise guest.wrong_guess("wrong_host_link")
    seating.enter_as_host(table, guest.device, typed_key(key))
    return see(f"/t/{table.roster.code}")


def _carried(guest: Guest, token: str) -> tuple[Table, SeatLink]:
    guest.hall.rate_limits.require_allowed("code", guest.address)
    link = guest.hall.seat_links.find(typed_key(token))
    table = guest.hall.find(link.code) if link else None
    if not (link and table and link.holds_at(table.roster)):
        raise guest.wrong_guess("link_used")
    return table, link


def _carry_page(
    guest: Guest, table: Table, link: SeatLink, error: Refusal | None = None, name: str = ""
) -> Response:
    roster, own = table.roster, table.roster.member(guest.device).seat
    return guest.page(
        "carry",
        400 if error else 200,
        error,
        roster=roster,
        player=roster.seat(link.seat).name,
        name=name or roster.names.get(own or "", ""),
        is_own=own == link.seat,
        for_substitute=link.for_substitute,
    )


@router.get("/c/{token}")
async def carry(guest: Caller, token: str) -> Response:
    """Only a tap spends the link: chat apps fetch every link that they see."""
    return _carry_page(guest, *_carried(guest, token))


@router.post("/c/{token}")
async def take_seat(
    guest: Caller, token: str, name: Typed = "", same: Annotated[bool, Form()] = False
) -> Response:
    table, link = _carried(guest, token)
    substitute = None if same and not link.for_substitute else name
    try:
        seating.move_seat(table, Actor(seat=link.seat), link.seat, guest.device, substitute)
    except Refusal as refusal:
        return _carry_page(guest, table, link, refusal, name[:MAX_KEPT])
    guest.hall.seat_links.spend(typed_key(token))
    return see(f"/t/{table.roster.code}")
