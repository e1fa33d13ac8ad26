"""A released import path, kept for games written against it."""

from companion.packs.section import Section

__all__ = ["Section"]
