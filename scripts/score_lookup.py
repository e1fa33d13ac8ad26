"""Prints how well the lookup answers files of questions (by default, those in tests/data)."""

import argparse
import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from companion.games.registry import PACKS
from companion.house.model import House
from companion.lookup.library import library_for
from companion.packs.entry import Entry

DATA = Path(__file__).parents[1] / "tests" / "data"


class Outcome(NamedTuple):
    question: str
    related: bool
    answers: list[Entry]
    rank: int | None  # of the first right answer, from 1


class Score(NamedTuple):
    related: int
    first: int
    top_three: int
    unrelated: int
    silent: int


def _is_right(entry: Entry, record: dict[str, Any]) -> bool:
    """It is or quotes one of the `ids`, or its title and text in one language match all of `want`."""
    if want := record.get("want"):
        texts = map("\n".join, zip(entry.title, entry.text, strict=True))
        return any(all(re.search(pattern, text) for pattern in want) for text in texts)
    return any(f"{entry.game}/{id}" in record.get("ids", ()) for id in (entry.id, *entry.parts))


def outcomes(path: Path) -> list[Outcome]:
    """A file whose name ends in a game's id is asked at that game's table."""
    library, found = library_for(House()), []
    table = next((game for game in PACKS if path.stem.endswith(f"-{game}")), None)
    for line in filter(str.strip, path.read_text(encoding="utf-8-sig").splitlines()):
        record = json.loads(line)
        answers = library.search(record["q"], prefer=record.get("game", table))
        right = (rank for rank, entry in enumerate(answers, start=1) if _is_right(entry, record))
        related = bool(record.get("want")) or "ids" in record
        found.append(Outcome(record["q"], related, answers, next(right, None)))
    return found


def score(results: list[Outcome]) -> Score:
    ranks = [each.rank for each in results if each.related]
    unrelated = [each for each in results if not each.related]
    return Score(
        related=len(ranks),
        first=ranks.count(1),
        top_three=sum(rank in (1, 2, 3) for rank in ranks),
        unrelated=len(unrelated),
        silent=sum(not each.answers for each in unrelated),
    )


def _share(part: int, whole: int) -> str:
    return f"{part}/{whole} ({part / whole:.1%})" if whole else "none asked"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(DATA.glob("questions-*.jsonl")))
    parser.add_argument(
        "--misses", action="store_true", help="list each question that was not answered first"
    )
    args = parser.parse_args()
    for path in args.files:
        results = outcomes(path)
        total = score(results)
        print(
            f"{path.name}: first {_share(total.first, total.related)},"
            f" top three {_share(total.top_three, total.related)},"
            f" unrelated finding nothing {_share(total.silent, total.unrelated)}"
        )
        for each in results if args.misses else ():
            if each.rank != 1 and (each.related or each.answers):
                print(f"  {each.question}: rank {each.rank} in {[entry.id for entry in each.answers[:4]]}")


if __name__ == "__main__":
    main()
