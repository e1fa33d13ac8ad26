"""Everything that one screen may know about a table."""

from typing import Any, NamedTuple

from companion.house.model import House
from companion.tables.history import Mark
from companion.tables.store import Line
from companion.tables.table import Spotlight, Table
from rules.core.model import Actor, Note, SeatId


class Chair(NamedTuple):
    seat: SeatId
    name: str
    has_phone: bool
    has_pin: bool
    online: bool
    host: bool
    sitting_out: bool
    can_borrow: bool


class Sight(NamedTuple):
    code: str
    actor: Actor
    borrowed: bool  # with no seat in `actor`, the loan has lapsed
    chairs: tuple[Chair, ...]
    names: dict[SeatId, str]
    first: SeatId | None
    game: str
    options: Any
    house: House
    round: int | None
    view: Any  # the game's own, for `actor.seat`
    finished: bool
    undo: Mark | None
    redo: Mark | None
    recent: tuple[Line, ...]
    announcement: Line | None
    news: Note | None
    countdown: int | None
    spotlight: Spotlight | None
    requests: tuple[tuple[SeatId, str], ...]  # a seat and the asker's check number; hosts only

    @property
    def me(self) -> SeatId | None:
        return self.actor.seat

    @property
    def acts(self) -> bool:
        """A watcher only looks."""
        return self.actor.host or self.actor.seat is not None

    @property
    def in_play(self) -> bool:
        return self.view is not None and not self.finished

    def chair(self, seat: SeatId) -> Chair | None:
        return next((chair for chair in self.chairs if chair.seat == seat), None)

    def speaks_for(self, seat: SeatId) -> bool:
        return self.actor.host or self.me == seat


def sight(table: Table, actor: Actor, borrowed: bool) -> Sight:
    room, history = table.room, table.history
    phones = {member.seat: (device, member) for device, member in room.members.items()}
    chairs = []
    for seat in room.seats:
        device, member = phones.get(seat.id, ("", None))
        online, host = device in table.tabs, bool(member and member.host)
        can_borrow = not member and history is not None and seat.id in history.players
        chairs.append(
            Chair(
                seat.id, seat.name, bool(member), bool(seat.pin), online, host, seat.sitting_out, can_borrow
            )
        )
    return Sight(
        code=room.code,
        actor=actor,
        borrowed=borrowed,
        chairs=tuple(chairs),
        names=room.names,
        first=room.first,
        game=room.game,
        options=table.options(),
        house=table.house,
        round=room.round,
        view=history.rules.view(history.state, actor.seat) if history else None,
        finished=bool(history and history.finished),
        undo=history.undo if history else None,
        redo=history.redo if history else None,
        recent=table.recent,
        announcement=table.announcement,
        news=table.news,
        countdown=table.countdown,
        spotlight=table.spotlight,
        requests=tuple((each.seat, each.check) for each in room.requests) if actor.host else (),
    )
