import time
from types import SimpleNamespace

import pytest

from companion.storage.store import Store
from companion.tables.hall import Hall


@pytest.fixture
def path(tmp_path):
    return tmp_path / "companion.sqlite3"


@pytest.fixture
def hall(path):
    hall = Hall(Store(path))
    hall.store.db.execute("PRAGMA synchronous = OFF")
    yield hall
    hall.store.close()


@pytest.fixture
def restart(path):
    """A second hall on the same file, as the next start would see it."""
    stores = []

    def start():
        stores.append(Store(path))
        return Hall(stores[-1])

    yield start
    for store in stores:
        store.close()


@pytest.fixture
def wait(monkeypatch):
    """Move the table layer's clocks on."""
    waited = []
    clock = SimpleNamespace(
        time=lambda: time.time() + sum(waited), monotonic=lambda: time.monotonic() + sum(waited)
    )
    in_tables = ("hall", "clocks.presence", "rate_limits", "recent_commands", "seat_links", "table")
    for module in (*(f"tables.{each}" for each in in_tables), "storage.store", "seating.loans"):
        monkeypatch.setattr(f"companion.{module}.time", clock)
    return waited.append
