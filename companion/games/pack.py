"""A released import path, kept for games written against it."""

from companion.packs.pack import Editor, Pack

__all__ = ["Editor", "Pack"]
