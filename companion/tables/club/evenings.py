"""An evening is a run of games with no long break."""

import time
from collections.abc import Iterable
from typing import NamedTuple

EVENING_SECONDS = 8 * 3600  # a longer break starts a new one
LONGEST_EVENING = 24 * 3600  # for a café that never closes


class Evening(NamedTuple):
    began: float  # when its first game ended
    ended: float
    games: int

    @property
    def is_over(self) -> bool:
        return time.time() - self.ended > EVENING_SECONDS


def latest_evening(endings: Iterable[float]) -> Evening:
    """From when each game ended, the latest first."""
    ends: list[float] = []
    for ended in endings:
        if ends and (ends[-1] - ended > EVENING_SECONDS or ends[0] - ended > LONGEST_EVENING):
            break
        ends.append(ended)
    return Evening(ends[-1], ends[0], len(ends)) if ends else Evening(0, 0, 0)
