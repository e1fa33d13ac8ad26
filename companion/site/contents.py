"""Every file of the site.

The app's files are gzipped here and named by their digests. assets/site/install.js unpacks them into the
browser's cache, so a host need not compress anything, or know any media type.
"""

import functools
import hashlib
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import PurePosixPath

import deflate

from companion.flet_bridge.client_files import BUILDS, FALLBACK, FONT_MANIFEST
from companion.house.model import House
from companion.site import page, python_files
from companion.ui.passing import card_page
from companion.web import runtime

HANT = "assets/fonts/hant/"
LAST_RESORT_FONT = "other.woff2"
FONT_LICENCES = ("NOTICE.txt", "Apache-2.0.txt", "OFL.txt")
WORKER_SCRIPTS = ("storage.js", "python.js", "worker.js")
KEEP_CARD = (
    b'if (navigator.serviceWorker) navigator.serviceWorker.register("../sw.js").catch(function () {});\n'
)


def _digest(*bodies: bytes) -> str:
    return hashlib.sha256(b"".join(bodies)).hexdigest()[:20]


@functools.lru_cache(maxsize=64)
def _gzipped(body: bytes) -> bytes:
    return bytes(deflate.gzip_compress(body, runtime.GZIP_LEVEL))


def _entry(name: str, body: bytes, packed: bytes) -> dict[str, object]:
    return {
        "name": name,
        "digest": _digest(body),
        "size": len(packed),
        "type": runtime.MEDIA_TYPES.get(PurePosixPath(name).suffix, "application/octet-stream"),
        "renderer": next((renderer for renderer, names in BUILDS.items() if name in names), None),
    }


def _under(folder: str, files: dict[str, bytes]) -> dict[str, bytes]:
    return {name.removeprefix(folder): files[name] for name in sorted(files) if name.startswith(folder)}


def _fonts(client: dict[str, bytes]) -> tuple[dict[str, bytes], dict[str, object]]:
    """Those that are fetched once the app has started, and the settings that say where they are."""
    fallback, hant = _under(FALLBACK, client), _under(HANT, client)
    folder = f"fonts/{_digest(*fallback.values())}/"
    hant_folder = f"{folder}hant-{_digest(*hant.values())}/"
    likeliest_first = sorted(fallback, key=lambda name: ("sc-" not in name, "hk-" not in name))
    files = {
        **{folder + name: body for name, body in fallback.items()},
        **{hant_folder + name: body for name, body in hant.items()},
        f"{folder}list.json": json.dumps(likeliest_first).encode(),
    }
    return files, {"fonts": folder, "hantFonts": hant_folder}


def _font_manifest() -> bytes:
    """Flutter tries Roboto for any glyph that a text's own font lacks, so the rarest characters go there."""
    return runtime.font_manifest(runtime.FONT_FAMILIES | {"Roboto": "fonts/rare.woff2"})


def _card() -> dict[str, bytes]:
    files = {f"card/{name}": body for name, body in card_page.files().items()}
    files["card/card.js"] += KEEP_CARD
    return files


def contents(house: House, wheels: dict[str, bytes]) -> dict[str, bytes]:
    """By path, in the order to write them: the two that name the others come last."""
    client = dict(runtime.read_files()) | {FONT_MANIFEST: _font_manifest()}
    fonts, settings = _fonts(client)
    settings["builds"] = runtime.build_sizes(client)
    plain = {name: (folder / name).read_bytes() for name, folder in page.ICONS.items()}
    plain["manifest.json"] = page.manifest()
    app = {
        **{name: body for name, body in client.items() if not name.startswith((FALLBACK, HANT, "web/"))},
        **plain,
        **python_files.files(wheels),
        "worker.js": b"\n".join((page.SITE / name).read_bytes() for name in WORKER_SCRIPTS),
        "house.json": house.model_dump_json().encode(),
        LAST_RESORT_FONT: client[FALLBACK + LAST_RESORT_FONT],
    }
    card = _card()
    version = _digest(page.index(settings), *app.values(), *card.values())
    app["index.html"] = index = page.index(settings | {"version": version})
    with ThreadPoolExecutor() as pool:
        packed = dict(zip(app, pool.map(_gzipped, app.values()), strict=True))
    release = {"version": version, "files": [_entry(name, app[name], packed[name]) for name in app]}
    return {
        **{f"files/{_digest(app[name])}.bin": packed[name] for name in app},
        **fonts,
        **{f"fonts/{name}": (runtime.ASSETS / "fonts" / name).read_bytes() for name in FONT_LICENCES},
        **plain,
        **card,
        "sw.js": (page.SITE / "sw.js").read_bytes(),
        "release.json": json.dumps(release).encode(),
        "index.html": index,
    }
