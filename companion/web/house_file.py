"""House rules as a file: download, upload, and undoing an upload."""

import asyncio
import hashlib
from typing import Annotated

from fastapi import APIRouter, Form, Request
from starlette.datastructures import UploadFile
from starlette.responses import Response

from companion.access import house_rules
from companion.access.table_access import TableAccess
from companion.house import file as house_file
from companion.house.model import House
from companion.jobs import in_slices
from companion.ui.forms.house_file import FILE_NAME, MEDIA_TYPE, read_import
from companion.web.pages import Caller, Guest, see
from rules.core.model import Refusal

router = APIRouter()
SISTERS_NAMED = 4


@router.get("/t/{code}/house.toml")
async def download(guest: Caller, code: str) -> Response:
    """For anyone who has the code, as the table's lookup is."""
    text = await asyncio.to_thread(house_file.to_toml, guest.table(code).house)
    headers = {"Content-Disposition": f'attachment; filename="{FILE_NAME}"'}
    return Response(text, media_type=MEDIA_TYPE, headers=headers)


def _is_host(access: TableAccess) -> bool:
    return access.is_welcome and access.table.roster.members[access.device].host


def _author(access: TableAccess) -> str:
    return access.actor.seat or access.device


def _digest(house: House) -> str:
    return hashlib.sha256(house.model_dump_json().encode()).hexdigest()


def _page(guest: Guest, access: TableAccess, error: Refusal | None = None, done: str = "") -> Response:
    table = access.table
    if not _is_host(access):
        return guest.page("house", 403, Refusal("host_only"), roster=table.roster, host=False, done="")
    sisters = [roster.code for roster in guest.hall.sister_rooms(table, SISTERS_NAMED + 1)]
    if len(sisters) > SISTERS_NAMED:
        sisters[SISTERS_NAMED:] = ["…"]
    own, earlier = house_rules.own(access, _author(access)), house_rules.replaced(access, _author(access))
    return guest.page(
        "house",
        400 if error else 200,
        error,
        roster=table.roster,
        host=True,
        done=done,
        sisters=guest.t.listing(sisters),
        summary=house_file.summary(own),
        is_held=own != table.house,
        earlier=earlier and (_digest(earlier), house_file.summary(earlier)),
    )


@router.get("/t/{code}/house")
async def upload_page(guest: Caller, code: str, imported: bool = False, undone: bool = False) -> Response:
    return _page(guest, guest.access(code), done="done" if imported else "undone" if undone else "")


async def _uploaded(guest: Guest, request: Request) -> House:
    async with request.form() as form:
        upload = form.get("file")
        if not isinstance(upload, UploadFile) or not upload.filename:
            raise Refusal("house.choose_file")
        data = await upload.read(house_file.MAX_BYTES + 1)
    return await in_slices(read_import(guest.t, upload.filename, data))


@router.post("/t/{code}/house")
async def upload(guest: Caller, request: Request, code: str) -> Response:
    access = guest.access(code)
    if not _is_host(access):
        return _page(guest, access)
    try:
        house = await _uploaded(guest, request)
        access = guest.access(code)  # the table may have been put away or closed meanwhile
        house_rules.replace(access, _author(access), house)
    except Refusal as refusal:
        return _page(guest, access, refusal)
    return see(f"/t/{access.table.roster.code}/house?imported=1")


@router.post("/t/{code}/house/undo")
async def undo(guest: Caller, code: str, to: Annotated[str, Form()] = "") -> Response:
    """The form names the rules that it showed, so a second tap, or a second host's, swaps nothing back."""
    access = guest.access(code)
    if not _is_host(access):
        return _page(guest, access)
    author = _author(access)
    try:
        if _digest(house_rules.own(access, author)) != to:
            earlier = house_rules.replaced(access, author)
            if earlier is None or _digest(earlier) != to:
                raise Refusal("house.replaced_since")
            house_rules.replace(access, author, earlier)
    except Refusal as refusal:
        return _page(guest, access, refusal)
    return see(f"/t/{access.table.roster.code}/house?undone=1")
