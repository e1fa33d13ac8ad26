"""The site's one page, and its manifest. The page holds its scripts, so it never meets another version's."""

import base64
import hashlib
import json
from typing import get_args

from companion.text import Language, Text, catalogue
from companion.ui import files, theme
from companion.web.pages import TEMPLATES
from companion.web.runtime import ASSETS, PAGE_SCRIPTS

SITE = ASSETS / "site"
OWN_SCRIPTS = ("storage.js", "install.js", "start.js")
ICONS = {
    "icon.svg": ASSETS / "web",
    "touch-icon.png": ASSETS / "web",
    "icon-192.png": SITE,
    "icon-512.png": SITE,
}


def index(settings: dict[str, object]) -> bytes:
    paths = [*(ASSETS / "web" / name for name in PAGE_SCRIPTS), *(SITE / name for name in OWN_SCRIPTS)]
    script = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    keys = ["app", *files.WORDS, *(key for key in catalogue() if key.startswith("site."))]
    words = {language: {key: Text(language)(key) for key in keys} for language in get_args(Language)}
    page = TEMPLATES.from_string((SITE / "index.html").read_text(encoding="utf-8")).render(
        t=Text("zh"),
        settings=settings | {"words": words},
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return page.encode()


def manifest() -> bytes:
    t = Text("zh")
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"} for size in (192, 512)
    ]
    fields = {
        "name": t("app"),
        "description": t("site.about"),
        "lang": "zh-CN",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": theme.INK,
        "theme_color": theme.INK,
        "icons": icons,
    }
    return json.dumps(fields, ensure_ascii=False).encode()
