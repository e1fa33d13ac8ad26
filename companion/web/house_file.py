"""House rules as a file: download and upload."""

import asyncio

from fastapi import APIRouter, Request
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


@router.get("/t/{code}/house.toml")
async def download(guest: Caller, code: str) -> Response:
    """For anyone who has the code, as the table's lookup is."""
    text = await asyncio.to_thread(house_file.to_toml, guest.table(code).house)
    headers = {"Content-Disposition": f'attachment; filename="{FILE_NAME}"'}
    return Response(text, media_type="application/toml; charset=utf-8", headers=headers)


def _is_host(visit: Visit) -> bool:
    return visit.is_welcome and visit.table.room.members[visit.device].host


def _page(guest: Guest, visit: Visit, error: Refusal | None = None, imported: bool = False) -> Response:
    host, table = _is_host(visit), visit.table
    status, error = (400 if error else 200, error) if host else (403, Refusal("host_only"))
    summary = house_file.summary(table.house)
    return guest.page("house", status, error, room=table.room, host=host, imported=imported, summary=summary)


@router.get("/t/{code}/house")
async def upload_page(guest: Caller, code: str, imported: bool = False) -> Response:
    return _page(guest, guest.visit(code), imported=imported)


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
        guest.hall.set_house(visit.table, visit.actor, house)
    except Refusal as refusal:
        return _page(guest, visit, refusal)
    return see(f"/t/{visit.table.room.code}/house?imported=1")
