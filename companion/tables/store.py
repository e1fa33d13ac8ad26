"""A released import path, kept for games written against it."""

from companion.storage.records import PastGame
from companion.storage.store import Store

__all__ = ["PastGame", "Store"]
