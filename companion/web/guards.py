"""What every request passes first: who it is, where it comes from, and how big it is."""

import hashlib
import re
import secrets
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.text import Language, Text, language_for

COOKIE = "seat"
YEAR = 365 * 24 * 3600
MAX_FORM_BYTES = 4096
MAX_UPLOAD_BYTES = 1024 * 1024 + MAX_FORM_BYTES
UPLOAD_PATH = re.compile(r"/t/\w+/house")
PAGE_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'self' blob: data:; script-src 'self' 'wasm-unsafe-eval' blob:;"
        " style-src 'self' 'unsafe-inline';"
        " connect-src 'self' ws: wss: blob: data:; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def language_of(request: HTTPConnection) -> Language:
    return language_for(
        request.query_params.get("lang")
        or request.cookies.get("lang")
        or request.headers.get("accept-language", "zh")
    )


class Guards:
    """Leaves `device`, the hash of the browser's cookie, in the request's state. The token is never kept."""

    def __init__(self, app: ASGIApp, public_url: str | None) -> None:
        self.app = app
        self.public = urlsplit(public_url or "")

    def _is_foreign(self, request: HTTPConnection) -> bool:
        # A browser always names the page behind a form or a socket; any other client had to bring the cookie.
        if (origin := request.headers.get("origin")) is None:
            return False
        scheme, _, site = origin.partition("://")
        if site and site == self.public.netloc:
            return scheme != self.public.scheme
        return not site or site != request.headers.get("host")

    def _fault(self, request: HTTPConnection) -> PlainTextResponse | None:
        t = Text(language_of(request))
        if self._is_foreign(request):
            return PlainTextResponse(t("door.foreign"), 403)
        is_upload = UPLOAD_PATH.fullmatch(request.scope["path"])
        length = request.headers.get("content-length", "0")
        if "transfer-encoding" in request.headers or not length.isdecimal():
            return PlainTextResponse(t("note.bad_request"), 411)
        if int(length) > (MAX_UPLOAD_BYTES if is_upload else MAX_FORM_BYTES):
            return PlainTextResponse(t("door.file_too_big" if is_upload else "door.too_big"), 413)
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        token = request.cookies.get(COOKIE, "")
        if not re.fullmatch(r"[A-Za-z0-9_-]{43}", token):
            token = secrets.token_urlsafe(32)
        request.state.device = hashlib.sha256(token.encode()).hexdigest()
        if scope["type"] == "websocket":
            if self._is_foreign(request):
                return await send({"type": "websocket.close", "code": 1008})
            return await self.app(scope, receive, send)

        secure = scope["scheme"] == "https" or self.public.scheme == "https"
        lasting = f"Max-Age={YEAR}; Path=/; SameSite=Lax{'; Secure' if secure else ''}"

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(PAGE_HEADERS)
                # A form from another site comes with no cookie, and a new one would unseat the player.
                if not self._is_foreign(request):
                    headers.append("Set-Cookie", f"{COOKIE}={token}; HttpOnly; {lasting}")
                if "lang" in request.query_params:
                    headers.append("Set-Cookie", f"lang={language_of(request)}; {lasting}")
            await send(message)

        fault = self._fault(request) if scope["method"] not in ("GET", "HEAD") else None
        return await (fault or self.app)(scope, receive, send_guarded)
