"""One-use links that take a seat to another browser. They don't outlive the server."""

import time
from typing import NamedTuple

from companion.tables.room import Device, Room, new_key
from rules.core.model import Refusal, SeatId

CARRY_SECONDS = 10 * 60


class Carry(NamedTuple):
    code: str
    seat: SeatId
    giver: Device
    until: float

    def holds_at(self, room: Room) -> bool:
        """A link dies as soon as its seat has moved."""
        return room.holder(self.seat) == self.giver


class Carries:
    def __init__(self) -> None:
        self._by_token: dict[str, Carry] = {}

    def issue(self, room: Room, giver: Device) -> str:
        """A seat has one link at a time."""
        if (seat := room.member(giver).seat) is None:
            raise Refusal("not_at_table")
        now, token = time.monotonic(), new_key()
        self._by_token = {
            earlier: carry
            for earlier, carry in self._by_token.items()
            if carry.until > now and (carry.code, carry.seat) != (room.code, seat)
        }
        self._by_token[token] = Carry(room.code, seat, giver, now + CARRY_SECONDS)
        return token

    def find(self, token: str) -> Carry | None:
        carry = self._by_token.get(token)
        return carry if carry and carry.until > time.monotonic() else None

    def spend(self, token: str) -> None:
        del self._by_token[token]
