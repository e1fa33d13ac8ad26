"""One-use links that take a seat to another browser. They don't outlive the server."""

import time
from typing import NamedTuple

from companion.storage.roster import Device, Roster, new_key
from rules.core.model import Refusal, SeatId

LINK_SECONDS = 10 * 60
FRESH_SECONDS = 60


class SeatLink(NamedTuple):
    code: str
    seat: SeatId
    giver: Device
    for_substitute: bool  # as its giver said, so no taker can claim to be them
    until: float

    def holds_at(self, roster: Roster) -> bool:
        """A link dies as soon as its seat has moved, and is no use to someone who has borrowed the phone."""
        return roster.holder(self.seat) == self.giver and not roster.member(self.giver).is_lent


class SeatLinks:
    def __init__(self) -> None:
        self._by_token: dict[str, SeatLink] = {}

    def issue(self, roster: Roster, giver: Device, *, for_substitute: bool = False) -> str:
        """An earlier link goes on working, since someone may be in the middle of using it."""
        member, now = roster.member(giver), time.monotonic()
        if member.seat is None:
            raise Refusal("not_at_table")
        if member.is_lent:
            raise Refusal("phone_lent", text=roster.code)
        self._by_token = {token: link for token, link in self._by_token.items() if link.until > now}
        new = SeatLink(roster.code, member.seat, giver, for_substitute, now + LINK_SECONDS)
        for token, link in self._by_token.items():
            if link._replace(until=new.until) == new and new.until - link.until < FRESH_SECONDS:
                return token
        token = new_key()
        self._by_token[token] = new
        return token

    def find(self, token: str) -> SeatLink | None:
        link = self._by_token.get(token)
        return link if link and link.until > time.monotonic() else None

    def spend(self, token: str) -> None:
        """The seat's other links go with it."""
        spent = self._by_token[token]
        self._by_token = {
            other: link
            for other, link in self._by_token.items()
            if (link.code, link.seat) != (spent.code, spent.seat)
        }
