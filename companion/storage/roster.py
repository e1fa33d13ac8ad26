"""A table apart from its game: the seats, whose phone is whose, and the settings for the next round."""

import hmac
import secrets
import time
from typing import Any

from pydantic import model_validator

from companion.house.held import HeldEdits
from companion.packs.pack import PACKS
from rules.core.model import Frozen, Note, Refusal, SeatId

Device = str  # the hash of a browser's cookie
MAIN_CLUB = "main"  # the club of the tables that the terminal opens
PASS = "pass-"  # starts the mark of a loan that goes from one borrower to the next
EXPOSURES_KEPT = 4


def new_key() -> str:
    return secrets.token_urlsafe(16)


class Exposure(Frozen):
    """A time when the secrets of a seat with no phone were shown, or could have been. Its player is told."""

    round: int | None
    number: int  # within that game
    at: float
    how: Note


class Seat(Frozen):
    """A person, not a connection."""

    id: SeatId
    name: str
    pin: str | None = None  # guards a seat that borrows screens
    is_pin_inherited: bool = False  # from the last player, to guard their game and no other
    wrong_pins: int = 0  # since the right one
    sitting_out: bool = False
    queued: bool = False  # sits out only until a chair is free
    came_during: int | None = None  # the round that they only watch
    unseen: bool = False  # no host has been connected since they sat down
    player: int = 0  # goes up with each substitute
    exposures: tuple[Exposure, ...] = ()  # the last few of one game, oldest first


class Member(Frozen):
    """A browser at the table. With no seat it watches, or is the table screen."""

    seat: SeatId | None = None
    host: bool = False
    loan: str | None = None  # marks the loan that hasn't been handed back
    sponsors: tuple[
        Device, ...
    ] = ()  # the host who may have made it one, then whoever made that one, and so on
    came_by: str | None = None  # the key of the host's link that it opened
    knows_exposures: bool = False  # its seat's
    handed_back_in: int | None = None  # the round, until the next look at its own secrets
    looks_after_loans: tuple[float, ...] = ()  # when those looks were, until its owner must have been told

    @property
    def is_lent(self) -> bool:
        return self.loan is not None

    @property
    def is_passing(self) -> bool:
        return (self.loan or "").startswith(PASS)


STRANGER = Member()


class SeatRequest(Frozen):
    device: Device
    seat: SeatId
    check: str  # shown on the asking phone, so that the host lets in the right one
    pin: str | None = None  # the seat's, if the asker knew it


class Nomination(Frozen):
    """A player who asks to be a host, and those who agree."""

    seat: SeatId
    seconds: tuple[SeatId, ...] = ()


class Roster(Frozen):
    code: str
    host_key: str  # of the terminal's link. Each host's own link is derived from it.
    club: str  # tables of one club share house rules and past games
    game: str
    options: dict[str, dict[str, Any]] = {}  # by game
    unasked: tuple[str, ...] = ()  # games that have options, but whose first-game question is still to come
    seats: tuple[Seat, ...] = ()
    seats_made: int = 0
    first: SeatId | None = None  # None draws one
    turn_seconds: int | None = None  # None for no timer
    members: dict[Device, Member] = {}
    requests: tuple[SeatRequest, ...] = ()
    nomination: Nomination | None = None
    round: int | None = None
    held_edits: tuple[HeldEdits, ...] = ()  # secret until the game ends

    @model_validator(mode="before")
    @classmethod
    def _without_departures(cls, stored: Any) -> Any:
        """Format 2 listed who had left each seat. The names stored with each game say the same."""
        return {k: v for k, v in stored.items() if k != "departures"} if isinstance(stored, dict) else stored

    @property
    def names(self) -> dict[SeatId, str]:
        return {seat.id: seat.name for seat in self.seats}

    @property
    def players(self) -> list[SeatId]:
        return [seat.id for seat in self.seats if not seat.sitting_out]

    @property
    def free_chairs(self) -> int:
        return max(0, PACKS[self.game].rules.seats[-1] - len(self.players))

    @property
    def asks_before_start(self) -> bool:
        return self.game not in self.options or self.game in self.unasked

    def seat(self, seat_id: SeatId) -> Seat:
        for seat in self.seats:
            if seat.id == seat_id:
                return seat
        raise Refusal("no_such_seat")

    def member(self, device: Device | None) -> Member:
        """A stranger has no more rights than a watcher."""
        return self.members.get(device or "", STRANGER)

    def holder(self, seat_id: SeatId) -> Device | None:
        """None for a player with no phone."""
        return next((device for device, member in self.members.items() if member.seat == seat_id), None)

    def key_of(self, host: Device) -> str:
        """Each host shows a link of their own, so that the table knows who let a screen in."""
        return hmac.new(self.host_key.encode(), host.encode(), "sha256").hexdigest()[:24]

    def with_seat(self, seat_id: SeatId, **changes: Any) -> "Roster":
        changed = self.seat(seat_id).but(**changes)
        return self.but(seats=tuple(changed if seat.id == seat_id else seat for seat in self.seats))

    def with_queue_seated(self) -> "Roster":
        """Free chairs go to those who have waited longest."""
        queue = sorted((seat.id for seat in self.seats if seat.queued), key=lambda seat: (len(seat), seat))
        roster = self
        for seat in queue[: self.free_chairs]:
            roster = roster.with_seat(seat, sitting_out=False, queued=False)
        return roster

    def with_exposure(self, seat_id: SeatId, how: Note) -> "Roster":
        earlier = [each for each in self.seat(seat_id).exposures if each.round == self.round]
        number = earlier[-1].number + 1 if earlier else 1
        latest = Exposure(round=self.round, number=number, at=time.time(), how=how)
        return self.with_seat(seat_id, exposures=(*earlier, latest)[-EXPOSURES_KEPT:])

    def with_substitute(self, seat_id: SeatId, name: str) -> "Roster":
        seat = self.seat(seat_id)
        return self.with_seat(seat_id, name=name, player=seat.player + 1, is_pin_inherited=bool(seat.pin))

    def in_round(self, round_id: int | None) -> "Roster":
        """Another game, or the lobby."""
        seats = (
            seat.but(pin=None, is_pin_inherited=False) if seat.is_pin_inherited else seat
            for seat in self.seats
        )
        return self.but(round=round_id, seats=tuple(seats))

    def with_member(self, device: Device, **changes: Any) -> "Roster":
        return self._with_members({**self.members, device: self.member(device).but(**changes)})

    def without_member(self, device: Device | None) -> "Roster":
        return self._with_members({each: member for each, member in self.members.items() if each != device})

    def _with_members(self, members: dict[Device, Member]) -> "Roster":
        """A nomination ends when its seat leaves its phone, or has host rights."""
        seat = self.nomination and self.nomination.seat
        stands = any(member.seat == seat and not member.host for member in members.values())
        return self.but(members=members, nomination=self.nomination if stands else None)

    def without_request(self, device: Device) -> "Roster":
        return self.but(requests=tuple(each for each in self.requests if each.device != device))
