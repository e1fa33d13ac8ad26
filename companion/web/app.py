"""The web server: routes, guards and the jobs that run beside them."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from companion.games.registry import PACKS
from companion.games.screens import screens_of
from companion.tables.rate_limits import TooFast
from companion.text import Text
from companion.ui.events import report
from companion.web import door, flet_pages, house_file, simple_page
from companion.web.guards import Guards, language_of
from companion.web.network import adapters
from companion.web.pages import Guest, NotFound, Site
from rules.core.model import Refusal

JOB_SECONDS = 3
QUIET_SECONDS = 1
SWEEP_SECONDS = 3600
Job = Callable[[], Awaitable[None]]


async def _every(seconds: float, job: Job) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            await job()
        except Refusal:
            pass  # a full disk: the next round tries again
        except Exception as error:
            report(error)


async def _jobs(site: Site, show_links: Callable[[], None]) -> None:
    async def often() -> None:
        site.hall.put_away_idle()
        if site.addresses.can_change:
            site.addresses.update(await asyncio.to_thread(adapters))
        show_links()

    async def seldom() -> None:
        site.hall.close_forgotten()

    async def keep_whole() -> None:
        site.hall.store.make_whole_if_quiet()

    await asyncio.gather(
        _every(QUIET_SECONDS, keep_whole), _every(JOB_SECONDS, often), _every(SWEEP_SECONDS, seldom)
    )


async def _failed(request: Request, error: Exception) -> Response:
    return PlainTextResponse(Text(language_of(request))("fault"), 500)


async def _hung_up(request: Request, error: Exception) -> Response:
    """A phone that drops out in the middle of a form is no fault, and nobody is left to answer."""
    return Response(status_code=400)


async def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException) and error.status_code == 404:
        error = NotFound("no_such_page")
    refusal = error if isinstance(error, Refusal) else Refusal("bad_request")
    status = 404 if isinstance(error, NotFound) else 429 if isinstance(error, TooFast) else 400
    return door.home_page(Guest(request), status, refusal)


def build(site: Site, show_links: Callable[[], None] = lambda: None) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        jobs = asyncio.create_task(_jobs(site, show_links))
        yield
        jobs.cancel()

    for game in PACKS:
        screens_of(game)  # so that a fault in them stops the start, and not a game
    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.site = site
    for routes in (door, simple_page, flet_pages, house_file):
        app.include_router(routes.router)
    for kind in (Refusal, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _refused)
    app.add_exception_handler(ClientDisconnect, _hung_up)
    app.add_exception_handler(Exception, _failed)
    pages = Guards(GZipMiddleware(app), site.addresses.public_url)

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        is_static = scope["type"] == "http" and scope["path"].startswith("/static/")
        await (site.runtime.app if is_static else pages)(scope, receive, send)

    return serve
