"""Rate limits on anything that can be guessed or done without a seat."""

from typing import Literal

from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from rules.core.model import Refusal

Kind = Literal["code", "pin", "open", "knock"]
LIMITS = {
    "code": parse("20/minute"),  # wrong table codes, host keys and seat links, from one address
    "pin": parse("5/10 minutes"),  # wrong PINs for one seat on one phone
    "open": parse("40/10 minutes"),  # new tables from one address
    "knock": parse("60/minute"),  # forms posted at one table by one address, or by one seated phone
}


class TooFast(Refusal):
    pass


class Guesses:
    def __init__(self) -> None:
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def require_allowed(self, kind: Kind, *who: str) -> None:
        if not self._limiter.test(LIMITS[kind], kind, *who):
            raise TooFast("too_many_tries")

    def count(self, kind: Kind, *who: str) -> None:
        if not self._limiter.hit(LIMITS[kind], kind, *who):
            raise TooFast("too_many_tries")
