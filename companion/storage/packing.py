"""Steps, log lines and boxes, compressed. Nothing here parses a state, so each comes back as it was written.

A game is packed a run of steps at a time while it is played, so its last step costs no more than others.
"""

import hashlib
import json
import sqlite3
import zlib
from collections.abc import Sequence
from typing import Any

RUN = 64  # steps, or log lines, in one row
MAX_BYTES = 64 * 2**20  # of one game, unpacked: a restored file may come from anywhere
Row = Sequence[Any]  # a step's number, state, label, tells and final


def packed(items: Sequence[object]) -> bytes:
    return zlib.compress(json.dumps(items, separators=(",", ":")).encode())


def _inflated(data: bytes, limit: int) -> bytes:
    stream = zlib.decompressobj()
    inflated = stream.decompress(data, limit)
    if not stream.eof:
        raise zlib.error("cut short, or too long")
    return inflated


def unpacked(data: bytes, limit: int = MAX_BYTES) -> list[Any]:
    return list(json.loads(_inflated(data, limit)))


def _runs(rows: list[Any]) -> list[list[Any]]:
    return [rows[start : start + RUN] for start in range(0, len(rows), RUN)]


def pack(db: sqlite3.Connection, round_id: int, *, finished: bool) -> None:
    """A game in play keeps its last step and line loose, since a run of taps rewrites them."""
    end = None if finished else -1
    query = (
        "SELECT number, CAST(state AS TEXT), CAST(label AS TEXT), tells != 0, final != 0 FROM steps"
        " WHERE round = ? AND typeof(number) = 'integer' ORDER BY number"
    )
    for run in _runs(db.execute(query, (round_id,)).fetchall()[:end]):
        span = round_id, run[0][0], run[-1][0]
        db.execute("INSERT INTO packed_steps VALUES (?, ?, ?, ?)", (*span, packed(run)))
        db.execute("DELETE FROM steps WHERE round = ? AND number BETWEEN ? AND ?", span)
    query = "SELECT id, line FROM log WHERE round = ? AND typeof(line) = 'text' ORDER BY id"
    for run in _runs(db.execute(query, (round_id,)).fetchall()[:end]):
        ids, lines = zip(*run, strict=True)
        db.executemany("DELETE FROM log WHERE id = ?", zip(ids[:-1]))
        db.execute("UPDATE log SET line = ? WHERE id = ?", (packed(lines), ids[-1]))


def steps(db: sqlite3.Connection, round_id: int, first: int, last: int) -> list[Row]:
    """In order, whether they are packed or loose."""
    span = round_id, first, last
    query = "SELECT number, state, label, tells, final FROM steps WHERE round = ? AND number BETWEEN ? AND ?"
    rows: list[Row] = db.execute(query, span).fetchall()
    query = "SELECT last, steps FROM packed_steps WHERE round = ? AND last >= ? AND first <= ?"
    runs = db.execute(query, span).fetchall()
    for end, data in runs:
        rows += (row for row in unpacked(data, MAX_BYTES // len(runs)) if first <= row[0] <= min(last, end))
    return sorted(rows, key=lambda row: row[0])


def drop_steps(db: sqlite3.Connection, round_id: int, first: int) -> None:
    """This one and all after it. A run that it cuts is only marked shorter."""
    start = round_id, first
    db.execute("DELETE FROM steps WHERE round = ? AND number >= ?", start)
    db.execute("DELETE FROM packed_steps WHERE round = ? AND first >= ?", start)
    db.execute("UPDATE packed_steps SET last = ? WHERE round = ? AND last >= ?", (first - 1, *start))


def lines(stored: str | bytes) -> list[str]:
    """Those in one row of the log, oldest first."""
    return unpacked(stored) if isinstance(stored, bytes) else [stored]


def put_box(db: sqlite3.Connection, box: bytes) -> str:
    """Games dealt with the same cards share a row, named by the digest. Storing it again mends it."""
    digest = hashlib.sha256(box).hexdigest()[:32]
    db.execute(
        "INSERT INTO boxes VALUES (?, ?) ON CONFLICT (digest) DO UPDATE SET box = excluded.box"
        " WHERE box != excluded.box",
        (digest, zlib.compress(box)),
    )
    return digest


def box(db: sqlite3.Connection, digest: str) -> str:
    (data,) = db.execute("SELECT box FROM boxes WHERE digest = ?", (digest,)).fetchone()
    return _inflated(data, MAX_BYTES).decode()


def drop_unused_boxes(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM boxes WHERE NOT EXISTS (SELECT 1 FROM rounds WHERE rounds.box = digest)")
