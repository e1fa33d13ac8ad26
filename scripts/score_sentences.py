"""Scores the sentence reader on a file of arguments: `python -m scripts.score_sentences FILE [--misses]`.

Each line has a `game`, a sentence `q`, perhaps `seats`, and in `expect` some of a ruling's keys and `legal`.
An `expect` of null is a general question, and "ask" is a sentence that must get a question and no ruling.
"""

import json
from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

import companion.games.registry  # noqa: F401
from companion.games.intel.sentences.answer import ruling_record
from companion.house.model import House
from companion.text import Text

Mark = Literal["right", "asked or unread", "wrong"]


def cases_in(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def answer(case: dict[str, Any]) -> dict[str, Any] | None:
    return ruling_record(case["q"], case["game"], case.get("seats"), House(), Text("zh"))


def mark(case: dict[str, Any]) -> Mark:
    """Entries in place of a ruling are wrong, since the first may be stamped as the answer."""
    record, expected = answer(case), case["expect"]
    if record is None:
        return "right" if expected is None else "wrong"
    if (ruling := record["ruling"]) is None:
        return "right" if expected == "ask" else "asked or unread"
    if not isinstance(expected, dict):
        return "wrong"
    ruling = {**ruling, "legal": ruling["refused"] is None}
    differing = {key for key, value in expected.items() if ruling[key] != value}
    if differing == {"intel_at"} and ruling["intel_at"] is None:
        return "asked or unread"
    return "wrong" if differing else "right"


def main(
    file: Path, misses: Annotated[bool, typer.Option(help="Print them too: not for a held-out set.")] = False
) -> None:
    totals: dict[str, Counter[Mark]] = {}
    for case in cases_in(file):
        given = mark(case)
        for group in ("all", case["game"]):
            totals.setdefault(group, Counter())[given] += 1
        if misses and given != "right":
            record = answer(case) or {}
            got = {key: (record.get("ruling") or {}).get(key) for key in ("resolved", "intel_at")}
            print(given, case["game"], case["q"])
            print(f"  {record.get('title')} {got}\n  wanted {case['expect']}")
    for group, marks in totals.items():
        shares = (f"{count} {name} ({count / marks.total():.1%})" for name, count in sorted(marks.items()))
        print(f"{group}, {marks.total()} sentences: {', '.join(shares)}")


if __name__ == "__main__":
    typer.run(main)
