"""The database, which is a file in memory, and its copy in the browser's storage."""

import asyncio
import shutil
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from companion.house.model import House
from companion.storage.database import saved_copies
from companion.storage.roster import MAIN_CLUB
from companion.storage.store import Store
from companion.tables.hall import Hall

DATABASE = "companion.sqlite3"
BLOCK_BYTES = 8192
BUILT_IN = "built-in"  # in a club's place, for the site's own house rules as they were last offered

# Given the size, the changed blocks by offset and whether a game is in play, it stores all or nothing.
# It answers with the name of what went wrong, if anything did.
Write = Callable[[int, list[tuple[int, bytes]], bool], Awaitable[str]]


class NotKept(Exception):
    """The browser refused a write, so the hall is ahead of what is stored, and must not be shown."""


def _open_image(folder: Path, image: bytes) -> Store:
    """In place of whatever is in the folder. With no bytes, a new database."""
    with suppress(FileNotFoundError):
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    if image:
        (folder / DATABASE).write_bytes(image)
    store = Store(folder / DATABASE)
    for copy in saved_copies(store.path):
        copy.unlink()  # it takes memory, and the browser keeps the old file until a write replaces it
    return store


def _offer(store: Store, house: House) -> None:
    """The site's rules follow the site, until this device changes them."""
    offered = store.house(BUILT_IN)
    if house != offered:
        with store.saving():
            if store.house(MAIN_CLUB) == offered:
                store.put_house(MAIN_CLUB, house)
            store.put_house(BUILT_IN, house)


class DeviceDatabase:
    def __init__(self, folder: Path, image: bytes, write: Write, built_in: House) -> None:
        self._folder, self._write, self._built_in = folder, write, built_in
        self._stored = image
        self._writing = asyncio.Lock()
        self._open(image)

    def _open(self, image: bytes) -> None:
        store = _open_image(self._folder, image)
        _offer(store, self._built_in)
        self.hall = Hall(store)
        self._kept_changes = store.db.total_changes
        self._fault = ""

    def image(self) -> bytes:
        return self.hall.store.db.serialize()

    def roll_back(self) -> None:
        self.hall.store.close()
        self._open(self._stored)

    async def keep(self) -> None:
        """Returns once every change so far is stored. A write that has begun outlives its caller."""
        if self.hall.store.db.total_changes != self._kept_changes:
            await asyncio.shield(self._store_changes())
        if self._fault:
            raise NotKept(self._fault)

    async def _store_changes(self) -> None:
        async with self._writing:
            changes = self.hall.store.db.total_changes
            if changes == self._kept_changes or self._fault:
                return
            image, stored = self.image(), self._stored
            blocks = [
                (at, block)
                for at in range(0, len(image), BLOCK_BYTES)
                if not stored.startswith(block := image[at : at + BLOCK_BYTES], at)
            ]
            rounds = (table.roster.round for table in self.hall.tables.values())
            self._fault = await self._write(
                len(image), blocks, any(map(self.hall.store.is_unfinished, rounds))
            )
            if not self._fault:
                self._stored, self._kept_changes = image, changes
