"""One line of the results table."""

import statistics
from collections.abc import Sequence
from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    baseline: str
    result: str
    target: str
    met: bool

    def __str__(self) -> str:
        return f"| {' | '.join(self[:4])} | {'met' if self.met else '**missed**'} |"


HEADER = "| Measure | Baseline | Result | Target | |\n| --- | --- | --- | --- | --- |"


def p95(samples: Sequence[float]) -> float:
    return statistics.quantiles(samples, n=20)[-1]


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms"
