"""One-use links that take a seat to another browser. They don't outlive the server."""

import time
from typing import NamedTuple

from companion.tables.room import Device, Room, new_key
from rules.core.model import Refusal, SeatId

CARRY_SECONDS = 10 * 60
FRESH_SECONDS = 60


class Carry(NamedTuple):
    code: str
    seat: SeatId
    giver: Device
    until: float

    def holds_at(self, room: Room) -> bool:
        """A link dies as soon as its seat has moved, and is no use to someone who has borrowed the phone."""
        return room.holder(self.seat) == self.giver and not room.member(self.giver).is_lent


class Carries:
    def __init__(self) -> None:
        self._by_token: dict[str, Carry] = {}

    def issue(self, room: Room, giver: Device) -> str:
        """An earlier link goes on working, since someone may be in the middle of using it."""
        member, now = room.member(giver), time.monotonic()
        if member.seat is None:
            raise Refusal("not_at_table")
        if member.is_lent:
            raise Refusal("phone_lent", text=room.code)
        self._by_token = {token: carry for token, carry in self._by_token.items() if carry.until > now}
        new = Carry(room.code, member.seat, giver, now + CARRY_SECONDS)
        for token, carry in self._by_token.items():
            if carry._replace(until=new.until) == new and new.until - carry.until < FRESH_SECONDS:
                return token
        token = new_key()
        self._by_token[token] = new
        return token

    def find(self, token: str) -> Carry | None:
        carry = self._by_token.get(token)
        return carry if carry and carry.until > time.monotonic() else None

    def spend(self, token: str) -> None:
        """The seat's other links go with it."""
        spent = self._by_token[token]
        self._by_token = {
            other: carry
            for other, carry in self._by_token.items()
            if (carry.code, carry.seat) != (spent.code, spent.seat)
        }
