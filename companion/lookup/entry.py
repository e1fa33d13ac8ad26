"""A released import path, kept for games written against it."""

from companion.packs.entry import Entry

__all__ = ["Entry"]
