"""Saving and restoring as a table's host, with no screen."""

import asyncio
from pathlib import Path

from companion.access import backups
from tests.support.parlour import access


def released(version):
    return (Path(__file__).parents[1] / "data" / f"format-{version}.sqlite3").read_bytes()


def saved(hall, table, device="laptop"):
    return asyncio.run(backups.of_club(access(hall, table, device)))


def opened(hall, table, data, device="laptop"):
    return asyncio.run(backups.opened(access(hall, table, device), data, 2**20))


def restore(hall, table, data, device="laptop"):
    """All of it. Gives the tables that it opens."""
    backup = opened(hall, table, data, device)
    house = next((each.house for each in backup.clubs if each.house), None)
    tables = [table for each in backup.clubs for table in each.in_play]
    return [hall.find(code) for code in asyncio.run(backup.restore(backup.clubs, house, tables))]
