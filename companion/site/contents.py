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

from companion.flet_bridge.client_files import BUILDS, FALLBACK
from companion.house.model import House
from companion.site import page, python_files
from companion.ui.passing import card_page
from companion.web import runtime

HANT = "assets/fonts/hant/"
LAST_RESORT_FONT = "other.woff2"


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


def contents(house: House, wheels: dict[str, bytes]) -> dict[str, bytes]:
    """By path, in the order to write them: the two that name the others come last."""
    client = dict(runtime.read_files())
    fonts = {name.removeprefix(FALLBACK): body for name, body in client.items() if name.startswith(FALLBACK)}
    font_names = sorted(fonts, key=lambda name: ("sc-" not in name, "hk-" not in name, name))
    font_folder = f"fonts/{_digest(*(fonts[name] for name in font_names))}/"
    hant = {name.removeprefix(HANT): body for name, body in client.items() if name.startswith(HANT)}
    hant_folder = f"{font_folder}hant-{_digest(*(hant[name] for name in sorted(hant)))}/"
    plain = {name: (folder / name).read_bytes() for name, folder in page.ICONS.items()}
    plain |= {f"card/{name}": body for name, body in card_page.files().items()}
    plain["manifest.json"] = page.manifest()
    app = {name: body for name, body in client.items() if not name.startswith((FALLBACK, HANT, "web/"))}
    app |= (
        plain
        | python_files.files(wheels)
        | {
            "worker.js": b"\n".join(
                (page.SITE / name).read_bytes() for name in ("shelf.js", "python.js", "worker.js")
            ),
            "house.json": house.model_dump_json().encode(),
            LAST_RESORT_FONT: fonts[LAST_RESORT_FONT],
        }
    )
    settings: dict[str, object] = {
        "builds": runtime.build_sizes(client),
        "fonts": font_folder,
        "hantFonts": hant_folder,
    }
    version = _digest(page.index(settings), *app.values())
    app["index.html"] = index = page.index(settings | {"version": version})
    with ThreadPoolExecutor() as pool:
        packed = dict(zip(app, pool.map(_gzipped, app.values()), strict=True))
    release = {"version": version, "files": [_entry(name, app[name], packed[name]) for name in app]}
    return {
        **{f"files/{_digest(app[name])}.bin": packed[name] for name in app},
        **{font_folder + name: fonts[name] for name in font_names},
        **{hant_folder + name: body for name, body in hant.items()},
        f"{font_folder}list.json": json.dumps(font_names).encode(),
        **plain,
        "sw.js": (page.SITE / "sw.js").read_bytes(),
        "release.json": json.dumps(release).encode(),
        "index.html": index,
    }
