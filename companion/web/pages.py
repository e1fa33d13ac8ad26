"""What the plain HTML routes share: finding a table, and rendering a page in the reader's language."""

import ipaddress
from collections import Counter
from dataclasses import dataclass, field
from typing import Annotated

import jinja2
from fastapi import Depends
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response

from companion.tables.hall import Hall, typed_code
from companion.tables.room import Device, Room
from companion.tables.table import Table
from companion.tables.visit import Visit
from companion.text import Text
from companion.web.guards import language_of
from companion.web.network import Addresses
from companion.web.runtime import ASSETS, Runtime
from rules.core.model import Refusal

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(ASSETS / "pages"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


class NotFound(Refusal):
    pass


@dataclass(frozen=True)
class Site:
    hall: Hall
    runtime: Runtime
    addresses: Addresses
    screens: Counter[tuple[str, bool]] = field(default_factory=Counter)  # by address, and if at a table


def _address(request: HTTPConnection) -> str:
    """What the rate limits count by. One IPv6 subscriber has a whole /64."""
    host = request.client.host if request.client else ""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


class Guest:
    """One request's browser."""

    def __init__(self, request: HTTPConnection) -> None:
        self.site: Site = request.app.state.site
        self.hall: Hall = self.site.hall
        self.device: Device = request.state.device
        self.address = _address(request)
        self.t = Text(language_of(request))

    def wrong_guess(self, code: str) -> NotFound:
        self.hall.guesses.count("code", self.address)
        return NotFound(code)

    def table(self, code: str) -> Table:
        """Once an address has guessed too often, only tables that know this browser answer."""
        table = self.hall.find(typed_code(code))
        if table is None or self.device not in table.room.members:
            self.hall.guesses.require_allowed("code", self.address)
        if table is None:
            raise self.wrong_guess("no_such_table")
        return table

    def visit(self, code: str) -> Visit:
        return Visit(self.hall, self.table(code), self.device)

    def knock(self, table: Table) -> None:
        """A seated phone has its own allowance, which a stranger at the same address can't use up."""
        who = self.device if table.room.member(self.device).seat else self.address
        self.hall.guesses.count("knock", who, table.room.code)

    def page(
        self, template: str, status: int = 200, error: Refusal | None = None, **values: object
    ) -> Response:
        room = values.get("room")
        html = TEMPLATES.get_template(f"{template}.html").render(
            t=self.t,
            static=f"{self.site.runtime.prefix}/web",
            error=error and self.t.note(error.note, room.names if isinstance(room, Room) else {}),
            **values,
        )
        return HTMLResponse(html, status)


async def _guest(request: HTTPConnection) -> Guest:
    return Guest(request)


Caller = Annotated[Guest, Depends(_guest)]


def see(path: str) -> Response:
    return RedirectResponse(path, 303)
