"""Rate limits on anything that can be guessed or done without a seat."""

import time
from typing import Literal, NamedTuple

from rules.core.model import Refusal


class Limit(NamedTuple):
    tries: int
    seconds: int


Kind = Literal["code", "pin", "open", "knock"]
LIMITS: dict[Kind, Limit] = {
    "code": Limit(20, 60),  # wrong table codes, host keys and seat links, from one address
    "pin": Limit(5, 600),  # wrong PINs for one seat on one phone
    "open": Limit(40, 600),  # new tables from one address
    "knock": Limit(60, 60),  # forms posted at one table by one address, or by one seated phone
}


class TooFast(Refusal):
    pass


class RateLimits:
    """Timed by the monotonic clock, so that setting the date locks nobody out and lets nobody in."""

    def __init__(self) -> None:
        self._expiries: dict[tuple[str, ...], list[float]] = {}  # of each one's tries, oldest first

    def _counted(self, kind: Kind, *who: str) -> list[float]:
        now = time.monotonic()
        return [expiry for expiry in self._expiries.get((kind, *who), ()) if expiry > now]

    def require_allowed(self, kind: Kind, *who: str) -> None:
        if len(self._counted(kind, *who)) >= LIMITS[kind].tries:
            raise TooFast("too_many_tries")

    def count(self, kind: Kind, *who: str) -> None:
        self.require_allowed(kind, *who)
        self._expiries[kind, *who] = [*self._counted(kind, *who), time.monotonic() + LIMITS[kind].seconds]

    def forget_expired(self) -> None:
        now = time.monotonic()
        self._expiries = {key: expiries for key, expiries in self._expiries.items() if expiries[-1] > now}
