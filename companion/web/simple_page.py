"""Secrets with no Flet: a simple page for a browser that can't run it, and a card that was taken away."""

import math
import time
from typing import Annotated

import qrcode
from fastapi import APIRouter, Form
from qrcode.image.svg import SvgPathFillImage
from starlette.responses import JSONResponse, Response

from companion.access.sight import Sight
from companion.access.table_access import TableAccess
from companion.games.screens import screens_of
from companion.ui.passing import card_page
from companion.ui.screens import DoorCard
from companion.web.door import Typed
from companion.web.pages import Caller, Guest, see
from rules.core.model import Refusal

router = APIRouter()


def _card(guest: Guest, sight: Sight) -> DoorCard | None:
    secrets, t = screens_of(sight.game).secrets, guest.t.at(sight.game)
    return secrets.door(sight.view, t) if secrets and sight.view is not None else None


def _stage(sight: Sight, card: DoorCard | None) -> str:
    """Public: the page reloads when this changes."""
    choice = card and (card.choosing, card.chosen is not None, card.reads_differently is not None)
    return f"{sight.round}-{choice}-{sight.me}-{sight.actor.host}-{sight.borrowed}"


def _back_to_page(access: TableAccess) -> Response:
    return see(f"/t/{access.table.roster.code}/simple")


@router.get("/t/{code}/simple")
async def simple_page(guest: Caller, code: str) -> Response:
    access = guest.access(code)
    if not access.is_welcome:
        return see(f"/j/{access.table.roster.code}")
    return _page(guest, access)


def _page(guest: Guest, access: TableAccess, error: Refusal | None = None) -> Response:
    sight, roster = access.sight(), access.table.roster
    card = _card(guest, sight)
    return guest.page(
        "simple",
        400 if error else 200,
        error,
        roster=roster,
        name=sight.names.get(sight.own_seat or ""),
        is_host=sight.actor.host,
        is_lent=sight.borrowed,
        exposures=sight.exposures,
        has_secret=bool(card and card.lines),
        choosing=bool(card and card.choosing),
        has_chosen=bool(card and card.chosen),
        can_differ=bool(card and card.reads_differently is not None),
        stage=_stage(sight, card),
    )


@router.get("/t/{code}/simple/stage")
async def stage(guest: Caller, code: str) -> Response:
    try:
        access = guest.access(code)
        sight = access.sight()
    except Refusal:
        # The page reloads and says why. If it kept asking for a closed table, that would count as guessing.
        return JSONResponse("")
    access.table.presence.hear_simple_page(access.device, access.table.notify)
    return JSONResponse(_stage(sight, _card(guest, sight)))


@router.post("/t/{code}/simple/secret")
async def secret(guest: Caller, code: str) -> Response:
    access, t = guest.access(code), guest.t
    card = _card(guest, access.sight())
    if card and (looks := access.note_own_look()):
        # This page doesn't know the phone's time zone.
        warning = t("exposed.after_loan_ago", minutes=math.ceil((time.time() - looks[-1]) / 60))
        card = card._replace(lines=[*card.lines, (warning, t("exposed.not_you"))])
    return JSONResponse(card._asdict() if card else None)


@router.post("/t/{code}/simple/choose")
async def choose(
    guest: Caller, code: str, choice: Typed = "", different: Annotated[bool, Form()] = False
) -> Response:
    access = guest.access(code)
    actor, secrets = access.actor, screens_of(access.table.roster.game).secrets
    if secrets is None or actor.seat is None:
        raise Refusal("not_playing")
    guest.knock(access.table)
    card = _card(guest, access.sight())
    try:
        if secrets.mark_different and card and card.reads_differently not in (None, different):
            access.table.play(actor, secrets.mark_different(actor.seat, different))
        access.table.play(actor, secrets.choose(actor.seat, choice))
    except Refusal as refusal:
        return _page(guest, access, refusal)
    return _back_to_page(access)


@router.post("/t/{code}/simple/mine")
async def take_back(guest: Caller, code: str) -> Response:
    access = guest.access(code)
    if access.sight().borrowed:
        access.take_back()
    return _back_to_page(access)


@router.post("/t/{code}/simple/carry")
async def carry(guest: Caller, code: str) -> Response:
    access = guest.access(code)
    if access.sight().borrowed:
        return _back_to_page(access)
    return see(f"/c/{access.seat_link_token()}")


@router.post("/t/{code}/simple/host")
async def host_link(guest: Caller, code: str) -> Response:
    access = guest.access(code)
    access.actor.require_host()
    roster = access.table.roster
    link = guest.site.addresses.link(f"/h/{roster.code}/{roster.key_of(guest.device)}")
    picture = qrcode.make(link, image_factory=SvgPathFillImage).to_string(encoding="unicode")
    return guest.page("simple_host", roster=roster, link=link, picture=picture)


@router.get("/card")
async def card_folder() -> Response:
    return see("/card/")


# Not async: the first call loads the Traditional converter, which would hold up every table.
@router.get("/card/")
def card_html() -> Response:
    """The secret stays in the link's fragment, and never comes here."""
    return Response(card_page.files()["index.html"], media_type="text/html")


@router.get("/card/card.js")
def card_script() -> Response:
    return Response(card_page.files()["card.js"], media_type="text/javascript")
