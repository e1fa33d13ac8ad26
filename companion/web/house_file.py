"""House rules as a file: download, upload, and undoing an upload."""

import asyncio
import hashlib
from typing import Annotated

from fastapi import APIRouter, Form, Request
from starlette.datastructures import UploadFile
from starlette.responses import Response

from companion.house import file as house_file
from companion.house.model import House
from companion.house.names import quoted
from companion.tables.visit import Visit
from companion.web.pages import Caller, Guest, see
from rules.core.model import Refusal, Words

router = APIRouter()
FILE_NAME = "house-rules.toml"
SISTERS_NAMED = 4


@router.get("/t/{code}/house.toml")
async def download(guest: Caller, code: str) -> Response:
    """For anyone who has the code, as the table's lookup is."""
    text = await asyncio.to_thread(house_file.to_toml, guest.table(code).house)
    headers = {"Content-Disposition": f'attachment; filename="{FILE_NAME}"'}
    return Response(text, media_type="application/toml; charset=utf-8", headers=headers)


def _is_host(visit: Visit) -> bool:
    return visit.is_welcome and visit.table.room.members[visit.device].host


def _digest(house: House) -> str:
    return hashlib.sha256(house.model_dump_json().encode()).hexdigest()


def _page(guest: Guest, visit: Visit, error: Refusal | None = None, done: str = "") -> Response:
    table = visit.table
    if not _is_host(visit):
        return guest.page("house", 403, Refusal("host_only"), room=table.room, host=False, done="")
    sisters = [room.code for room in guest.hall.sister_rooms(table)]
    if len(sisters) > SISTERS_NAMED:
        sisters[SISTERS_NAMED:] = ["…"]
    earlier = guest.hall.store.replaced_house(table.room.club)
    return guest.page(
        "house",
        400 if error else 200,
        error,
        room=table.room,
        host=True,
        done=done,
        sisters=guest.t.listing(sisters),
        summary=house_file.summary(table.house),
        earlier=earlier and earlier != table.house and (_digest(earlier), house_file.summary(earlier)),
    )


@router.get("/t/{code}/house")
async def upload_page(guest: Caller, code: str, imported: bool = False, undone: bool = False) -> Response:
    return _page(guest, guest.visit(code), done="done" if imported else "undone" if undone else "")


async def _uploaded(guest: Guest, request: Request) -> House:
    async with request.form() as form:
        upload = form.get("file")
        if not isinstance(upload, UploadFile) or not upload.filename:
            raise Refusal("house.choose_file")
        data = await upload.read(house_file.MAX_BYTES + 1)
    try:
        return await asyncio.to_thread(house_file.from_toml, data)
    except Refusal as refusal:
        why = guest.t("house_file.bad", file=quoted(upload.filename), why=guest.t.note(refusal.note, {}))
        raise Refusal("house.not_imported", why=Words(why, why)) from None


@router.post("/t/{code}/house")
async def upload(guest: Caller, request: Request, code: str) -> Response:
    visit = guest.visit(code)
    if not _is_host(visit):
        return _page(guest, visit)
    try:
        house = await _uploaded(guest, request)
        visit = guest.visit(code)  # the table may have been put away or closed meanwhile
        guest.hall.set_house(visit.table, visit.actor, house, whole=True)
    except Refusal as refusal:
        return _page(guest, visit, refusal)
    return see(f"/t/{visit.table.room.code}/house?imported=1")


@router.post("/t/{code}/house/undo")
async def undo(guest: Caller, code: str, to: Annotated[str, Form()] = "") -> Response:
    """The form names the rules that it showed, so a second tap, or a second host's, swaps nothing back."""
    visit = guest.visit(code)
    if not _is_host(visit):
        return _page(guest, visit)
    table = visit.table
    try:
        if _digest(table.house) != to:
            earlier = guest.hall.store.replaced_house(table.room.club)
            if earlier is None or _digest(earlier) != to:
                raise Refusal("house.replaced_since")
            guest.hall.set_house(table, visit.actor, earlier, whole=True)
    except Refusal as refusal:
        return _page(guest, visit, refusal)
    return see(f"/t/{table.room.code}/house?undone=1")
