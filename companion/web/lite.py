"""For a browser that can't run Flet: choose a character, see your secrets, or carry the seat away."""

from fastapi import APIRouter
from starlette.responses import JSONResponse, Response

from companion.tables.sight import Sight
from companion.tables.visit import Visit
from companion.ui.screens import DoorCard, screens_of
from companion.web.door import Typed
from companion.web.pages import Caller, Guest, see
from rules.core.model import Refusal

router = APIRouter()


def _card(guest: Guest, sight: Sight) -> DoorCard | None:
    secrets = screens_of(sight.game).secrets
    return secrets.door(sight.view, guest.t) if secrets and sight.view is not None else None


def _stage(sight: Sight, card: DoorCard | None) -> str:
    """Public: the page reloads when this changes."""
    return f"{sight.round}-{card and card.choosing}-{sight.me}"


@router.get("/t/{code}/lite")
async def lite(guest: Caller, code: str) -> Response:
    visit = guest.visit(code)
    if not visit.is_welcome:
        return see(f"/j/{visit.table.room.code}")
    return _page(guest, visit)


def _page(guest: Guest, visit: Visit, error: Refusal | None = None) -> Response:
    sight = visit.sight()
    card = _card(guest, sight)
    return guest.page(
        "lite",
        400 if error else 200,
        error,
        room=visit.table.room,
        name=sight.names.get(sight.me or ""),
        has_secret=bool(card and card.lines),
        choosing=bool(card and card.choosing),
        stage=_stage(sight, card),
    )


@router.get("/t/{code}/lite/stage")
async def stage(guest: Caller, code: str) -> Response:
    try:
        sight = guest.visit(code).sight()
    except Refusal:
        # The page reloads and says why. If it kept asking for a closed table, that would count as guessing.
        return JSONResponse("")
    return JSONResponse(_stage(sight, _card(guest, sight)))


@router.post("/t/{code}/lite/secret")
async def secret(guest: Caller, code: str) -> Response:
    card = _card(guest, guest.visit(code).sight())
    return JSONResponse({"lines": list(card.lines), "choices": list(card.choices)} if card else None)


@router.post("/t/{code}/lite/choose")
async def choose(guest: Caller, code: str, choice: Typed = "") -> Response:
    visit = guest.visit(code)
    actor, secrets = visit.actor, screens_of(visit.table.room.game).secrets
    if secrets is None or actor.seat is None:
        raise Refusal("not_playing")
    guest.knock(visit.table)
    try:
        visit.table.play(actor, secrets.choose(actor.seat, choice))
    except Refusal as refusal:
        return _page(guest, visit, refusal)
    return see(f"/t/{visit.table.room.code}/lite")


@router.post("/t/{code}/lite/carry")
async def carry(guest: Caller, code: str) -> Response:
    return see(f"/c/{guest.hall.carry_token(guest.table(code), guest.device)}")
