"""The judge, the lookup and the sentence reader."""

import itertools
import json
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.report import Row, ms, p95
from companion.games.intel.sentences.answer import ruling_record
from companion.house.model import House
from companion.lookup.library import Library, library_for
from companion.text import Text

DATA = Path(__file__).parent.parent / "tests" / "data"
CASES = 5000


def _lines(pattern: str) -> list[str]:
    return [
        line for path in sorted(DATA.glob(pattern)) for line in path.read_text(encoding="utf-8").splitlines()
    ]


def judge(folder: Path) -> Iterator[Row]:
    cases = folder / "cases.jsonl"
    cases.write_text(
        "\n".join(itertools.islice(itertools.cycle(_lines("rulings.jsonl")), CASES)), encoding="utf-8"
    )
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", "companion", "judge", cases, "--json"], capture_output=True, check=True
    )
    took = time.perf_counter() - start
    met = took < 10 and len(done.stdout.splitlines()) == CASES
    yield Row(f"`companion judge`, {CASES:,} cases, with start-up", "", f"{took:.1f} s", "10 s", met)


def lookup(folder: Path) -> Iterator[Row]:
    questions = [question for line in _lines("questions-*.jsonl") if (question := json.loads(line).get("q"))]
    printed = library_for(House())
    for copies, limit in ((1, 0.02), (10, 0.1)):
        library = Library(
            entry.but(id=f"{entry.id}{copy or ''}") for copy in range(copies) for entry in printed.entries
        )
        library.warm()
        times = []
        for question in questions:
            start = time.perf_counter()
            library.search(question)
            times.append(time.perf_counter() - start)
        size = len(printed.entries) * copies
        yield Row(
            f"A lookup in {size:,} entries",
            "",
            f"p95 {ms(p95(times))}",
            f"{limit * 1000:.0f} ms",
            p95(times) < limit,
        )


def sentence(folder: Path) -> Iterator[Row]:
    """The ruling and the related entries, as a page or the command gets them."""
    cases, house, text = [json.loads(line) for line in _lines("sentences-*.jsonl")], House(), Text("zh")
    times: list[float] = []
    for _ in ("to warm up", "to measure"):
        times.clear()
        for case in cases:
            start = time.perf_counter()
            ruling_record(case["q"], case["game"], case.get("seats"), house, text)
            library_for(house).find(case["q"], case["game"])
            times.append(time.perf_counter() - start)
    yield Row(
        f"A spoken argument's ruling, of {len(cases)}",
        "",
        f"p95 {ms(p95(times))}",
        "50 ms",
        p95(times) < 0.05,
    )
