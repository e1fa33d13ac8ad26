"""The static page that a card's link opens, for the server and for the site alike."""

import functools
import json
from importlib import resources

from companion.text import LANGUAGES, Text, catalogue

PREFIX = "card_page."


@functools.cache
def files() -> dict[str, bytes]:
    """By name, to be served from one folder. They are the same for every game and every secret."""
    found = {each.name: each.read_bytes() for each in (resources.files("assets") / "card").iterdir()}
    words = {
        key.removeprefix(PREFIX): {language: Text(language).of(each) for language in LANGUAGES}
        for key, each in catalogue().items()
        if key.startswith(PREFIX)
    }
    return {**found, "card.js": found["card.js"].replace(b"{/* words */}", json.dumps(words).encode())}
