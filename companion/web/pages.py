"""What the plain HTML routes share: finding a table, and rendering a page in the reader's language."""

import ipaddress
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from typing import Annotated

import jinja2
from fastapi import Depends
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response

from companion.access.table_access import TableAccess
from companion.storage.roster import Device, Roster
from companion.tables.codes import CODE_LENGTH, typed_code
from companion.tables.hall import Hall
from companion.tables.table import Table
from companion.text import Text
from companion.ui.learning import basics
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
TEMPLATES.globals["basics"] = basics.cards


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


def mended_path(path: str) -> str | None:
    """A link as it was meant: in any case or width, spaced, or with the end of a sentence stuck to it."""
    kind, *rest = re.findall(r"[^/\\]+", "".join(unicodedata.normalize("NFKC", path).split())) or [""]
    kind, rest = kind.lower().rstrip(".,;:!?)。、"), [each for each in rest if re.search(r"\w", each)]
    match kind, rest:
        case (("j" | "t" | "join"), []):
            return "/"
        case (("rules" | "ask"), []):
            return f"/{kind}"
        case (("j" | "t" | "rules"), [code]) if typed_code(code):
            return f"/{kind}/{typed_code(code)}"
        case "h", [code, key] if typed_code(code) and typed_key(key):
            return f"/h/{typed_code(code)}/{typed_key(key)}"
        case "c", [token] if typed_key(token):
            return f"/c/{typed_key(token)}"
    bare = re.fullmatch(f"j?([a-z0-9]{{{CODE_LENGTH}}})", kind) if not rest else None
    return f"/j/{bare[1].upper()}" if bare else None


def typed_key(typed: str) -> str:
    """Without what a chat app took for part of the link."""
    found = re.search(r"[A-Za-z0-9_-]+", typed)
    return found[0] if found else ""


class Guest:
    """One request's browser."""

    def __init__(self, request: HTTPConnection) -> None:
        self.site: Site = request.app.state.site
        self.hall: Hall = self.site.hall
        self.device: Device = request.state.device
        self.address = _address(request)
        self.t = Text(language_of(request))
        self.path: str = request.scope["path"]
        self.typed_code: str = request.path_params.get("code") or request.query_params.get("code", "")

    def wrong_guess(self, code: str) -> NotFound:
        self.hall.rate_limits.count("code", self.address)
        return NotFound(code)

    def table(self, code: str) -> Table:
        """Once an address has guessed too often, only tables that know this browser answer."""
        table = self.hall.find_typed(code)
        if table is None or self.device not in table.roster.members:
            self.hall.rate_limits.require_allowed("code", self.address)
        if table is None:
            raise self.wrong_guess("no_such_table")
        return table

    def access(self, code: str) -> TableAccess:
        table = self.table(code)
        member = table.roster.member(self.device)
        if (member.host or member.seat) and not member.is_lent:
            self.require_handed_back()
        return TableAccess(self.hall, table, self.device)

    def require_handed_back(self) -> None:
        """A borrower must not reach the lender's other tables, or their club through a new one."""
        if roster := self.hall.lent_at(self.device):
            raise Refusal("phone_lent", text=roster.code)

    def knock(self, table: Table) -> None:
        """A seated phone has its own allowance, which a stranger at the same address can't use up."""
        who = self.device if table.roster.member(self.device).seat else self.address
        self.hall.rate_limits.count("knock", who, table.roster.code)

    def page(
        self, template: str, status: int = 200, error: Refusal | None = None, **values: object
    ) -> Response:
        roster = values.get("roster")
        html = TEMPLATES.get_template(f"{template}.html").render(
            t=self.t,
            static=f"{self.site.runtime.prefix}/web",
            error=error and self.t.note(error.note, roster.names if isinstance(roster, Roster) else {}),
            **values,
        )
        return HTMLResponse(html, status)


async def _guest(request: HTTPConnection) -> Guest:
    return Guest(request)


Caller = Annotated[Guest, Depends(_guest)]


def see(path: str) -> Response:
    return RedirectResponse(path, 303)
