"""The files of Flet's web client that a browser needs, and the fonts that it asks for."""

import re
from importlib import resources
from pathlib import Path

FLET_WEB = Path(str(resources.files("flet_web"))) / "web"

# A browser takes one of these; assets/web/loader.js chooses.
BUILDS = {
    "skwasm": ["main.dart.wasm", "main.dart.mjs", "canvaskit/skwasm.wasm", "canvaskit/skwasm.js"],
    "canvaskit": ["main.dart.js", "canvaskit/canvaskit.wasm", "canvaskit/canvaskit.js"],
}
ON_DEMAND = [
    "assets/AssetManifest.bin.json",
    "assets/shaders/ink_sparkle.frag",
    "assets/shaders/stretch_effect.frag",
]
FONT_MANIFEST = "assets/FontManifest.json"
FALLBACK = "assets/fonts/fallback/"
FALLBACK_REQUEST = re.compile(r"(?P<family>[a-z0-9]+)/v\d+/[\w-]+(?:\.(?P<slice>\d+))?\.woff2")


def fallback_files(requested: str) -> list[str]:
    """The files that may answer one of Flutter's requests for missing glyphs, best first.

    Flutter asks again at every layout for a font that failed, so even a script that we lack gets a font.
    """
    match = FALLBACK_REQUEST.fullmatch(requested)
    if match is None:
        return []
    return [f"{FALLBACK}{match['family']}-{match['slice']}.woff2", f"{FALLBACK}other.woff2"]
