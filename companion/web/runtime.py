"""Serves Flet's web runtime, the fonts and the pages' own files: offline, gzipped and cached for good."""

import gzip
import hashlib
import json
import os
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from importlib import resources
from pathlib import Path, PurePosixPath

import deflate
from filelock import FileLock
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from companion.flet_bridge.client_files import (
    BUILDS,
    FALLBACK,
    FLET_WEB,
    FONT_MANIFEST,
    ON_DEMAND,
    fallback_files,
)

ASSETS = Path(str(resources.files("assets")))
FONT_FAMILIES = {
    "Sans": "fonts/sans.woff2",
    "Serif": "fonts/serif.woff2",
    "MaterialIcons": "fonts/icons.woff2",
    # Flutter's default families, in which a first frame is drawn. It would otherwise fetch other fonts.
    "Roboto": "fonts/sans.woff2",
    "CupertinoSystemText": "fonts/sans.woff2",  # on an iPhone
}

# Not from `mimetypes`, which on Windows trusts a registry that often calls .js plain text.
MEDIA_TYPES = {
    ".css": "text/css",
    ".frag": "application/octet-stream",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".wav": "audio/wav",
    ".woff2": "font/woff2",
}
# Browsers take only gzip on plain http. At this level libdeflate beats zlib's best by 5%, as quickly.
GZIP_LEVEL = 10
ALREADY_COMPRESSED = (".png", ".woff2")
PAGE_FILE_TYPES = (".css", ".js", ".png", ".svg")
STAGE_FOLDERS = ("motion", "sounds")  # which no phone asks a server for
# In order. They run beside Flet on a server's page and on the static site's.
PAGE_SCRIPTS = (
    "loader.js",
    "link.js",
    "cover.js",
    "awake.js",
    "counting.js",
    "reminders.js",
    "sound.js",
    "motion.js",
    "files.js",
    "back.js",
    "app.js",
)


class Runtime:
    """Everything under /static/, held in memory so that a version's bytes never change while it is served."""

    def __init__(self, cache_dir: Path) -> None:
        files = dict(read_files())
        digests = {name: hashlib.sha256(body).hexdigest() for name, body in files.items()}
        version = hashlib.sha256(json.dumps(digests, sort_keys=True).encode()).hexdigest()[:12]

        self.prefix = f"/static/{version}"
        self.config: dict[str, object] = {"prefix": self.prefix, "builds": build_sizes(files)}
        self.app: ASGIApp = self._serve

        compressible = [name for name in files if not name.endswith(ALREADY_COMPRESSED)]
        gzipped = _gzip_once(cache_dir / "runtime", {digests[name]: files[name] for name in compressible})
        self._bodies = files | {name: gzipped[digests[name]] for name in compressible}

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._respond(Request(scope))(scope, receive, send)

    def _respond(self, request: Request) -> Response:
        name = self._find(request.scope["path"])
        if name is None:
            return PlainTextResponse("Not found", 404, {"Cache-Control": "no-store"})
        if request.method not in ("GET", "HEAD"):
            return PlainTextResponse("Method not allowed", 405, {"Allow": "GET, HEAD"})

        body = self._bodies[name]
        headers = {
            "Cache-Control": "public, max-age=31536000, immutable",
            "X-Content-Type-Options": "nosniff",
        }
        if not name.endswith(ALREADY_COMPRESSED):
            headers["Vary"] = "Accept-Encoding"
            if "gzip" in request.headers.get("Accept-Encoding", ""):
                headers["Content-Encoding"] = "gzip"
            else:
                body = gzip.decompress(body)
        return Response(body, headers=headers, media_type=MEDIA_TYPES[PurePosixPath(name).suffix])

    def _find(self, path: str) -> str | None:
        if not path.startswith(f"{self.prefix}/"):
            return None
        name = path.removeprefix(f"{self.prefix}/")
        candidates = fallback_files(name.removeprefix(FALLBACK)) if name.startswith(FALLBACK) else [name]
        return next((candidate for candidate in candidates if candidate in self._bodies), None)


def build_sizes(files: Mapping[str, bytes]) -> dict[str, dict[str, int]]:
    """What a browser fetches before Flet starts, for each renderer."""
    common = ["flutter.js", FONT_MANIFEST, *(f"assets/{font}" for font in FONT_FAMILIES.values())]
    return {
        renderer: {name: len(files[name]) for name in names + common} for renderer, names in BUILDS.items()
    }


def read_files() -> Iterator[tuple[str, bytes]]:
    for name in ["flutter.js", *ON_DEMAND, *(name for build in BUILDS.values() for name in build)]:
        yield name, (FLET_WEB / name).read_bytes()
    for path in (ASSETS / "web").iterdir():
        if path.suffix in PAGE_FILE_TYPES:
            yield f"web/{path.name}", path.read_bytes()
    yield "picture.js", (ASSETS / "picture" / "picture.js").read_bytes()
    for folder in STAGE_FOLDERS:
        for path in (ASSETS / folder).glob("*"):
            if path.suffix in MEDIA_TYPES:
                yield f"{folder}/{path.name}", path.read_bytes()
    for path in (ASSETS / "fonts").rglob("*.woff2"):
        yield f"assets/{path.relative_to(ASSETS).as_posix()}", path.read_bytes()
    yield FONT_MANIFEST, font_manifest(FONT_FAMILIES)


def font_manifest(families: Mapping[str, str]) -> bytes:
    return json.dumps(
        [{"family": name, "fonts": [{"asset": font}]} for name, font in families.items()]
    ).encode()


def _gzip_once(folder: Path, bodies: Mapping[str, bytes]) -> dict[str, bytes]:
    """Gzip each body, keyed by its digest, and leave just those results in the folder for the next start."""

    def gzipped(digest: str) -> bytes:
        path = folder / f"{digest}.gz"
        if not path.exists():
            partial = path.with_suffix(".partial")
            with partial.open("wb") as file:
                file.write(deflate.gzip_compress(bodies[digest], GZIP_LEVEL))
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        return path.read_bytes()

    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"), ThreadPoolExecutor() as pool:
        results = dict(zip(bodies, pool.map(gzipped, bodies), strict=True))
        for path in [*folder.glob("*.gz"), *folder.glob("*.partial")]:
            if path.stem not in bodies:
                path.unlink()
    return results
