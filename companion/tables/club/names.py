"""Who is who from one evening to the next."""

import functools
import re
import unicodedata

from companion.text import catalogue

Merges = tuple[tuple[str, str], ...]  # each name with the one that it was merged into, the latest first
# These shape the characters round them, and don't tell two names apart.
SHAPING = re.compile("[ \u180b-\u180f\u200d\ufe00-\ufe0f\U000e0000-\U000e01ef]")


def plain(name: str) -> str:
    """In one width, and with no spacing."""
    return SHAPING.sub("", unicodedata.normalize("NFKC", name))


@functools.lru_cache(4096)
def name_key(name: str) -> str:
    """The same for two names that differ only in case, width and spacing."""
    return plain(name).casefold()


@functools.lru_cache(1024)
def is_numbered(name: str) -> bool:
    """Such as 玩家2, which is someone else every night."""
    label, digits = re.subn(r"\d+$", "{number}", name_key(name))
    return bool(digits) and label in map(name_key, catalogue()["lobby.numbered"])


class People:
    """A name is one person however it is typed, and so are two names that the host has merged."""

    def __init__(self, merges: Merges) -> None:
        self._kept: dict[str, str] = {}  # by `name_key`
        for name, into in reversed(merges):
            was, now = self.key(name), self.name(into)
            self._kept |= {each: now for each, kept in self._kept.items() if name_key(kept) == was}
            self._kept[was] = now

    def name(self, name: str) -> str:
        """The one that it counts under."""
        return self._kept.get(name_key(name), name)

    def key(self, name: str) -> str:
        return name_key(self.name(name))

    def is_merged(self, name: str) -> bool:
        return self.key(name) != name_key(name)
