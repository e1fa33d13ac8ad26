"""Everything that one screen may know about a table."""

import math
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from companion.access.archive import Archive
from companion.house.model import House
from companion.seating import loans, pins, succession
from companion.seating.handover import open_requests
from companion.seating.rights import is_dealt_in, is_host_online, other_host_screens
from companion.storage.records import Line
from companion.storage.roster import Device, Exposure
from companion.tables import notebooks
from companion.tables.history import Undoable
from companion.tables.replay import Position
from companion.tables.table import Spotlight, Table
from rules.core.model import Actor, Note, SeatId
from rules.core.waiting import Call


class Chair(NamedTuple):
    seat: SeatId
    name: str
    has_phone: bool
    has_pin: bool
    online: bool
    host: bool
    sitting_out: bool
    can_borrow: bool
    dealt_in: bool  # to the game that is on the table
    late: bool  # came during that game, and watches it
    queued: bool


class Candidate(NamedTuple):
    """A player who has asked to be a host."""

    seat: SeatId
    seconds: tuple[SeatId, ...]
    needs_second: bool
    minutes_left: int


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
    notebook: notebooks.OwnNotebook | None  # `actor.seat`'s
    past_notebooks: notebooks.PastNotebooks
    finished: bool
    undo: Undoable | None
    redo: Undoable | None
    recent: tuple[Line, ...]
    announcement: Line | None
    news: Note | None
    countdown: int | None
    calls: frozenset[Call]  # what the table is waiting on `own_seat` for
    turn_seconds: int | None
    turn_ends: float | None  # by `time.monotonic`, while the timer runs
    spotlight: Spotlight | None
    replay: Position | None
    requests: tuple[tuple[SeatId, str], ...]  # a seat and the asker's check number; hosts only
    own_seat: SeatId | None  # the phone's, even while it is lent or only watches
    host_online: bool
    other_host_screens: bool  # that have no seat; hosts only
    exposures: tuple[Exposure, ...]  # those that `actor.seat` is to be told of
    pins_clearing: dict[SeatId, int]  # and the minutes left
    candidate: Candidate | None
    is_voter: bool  # has a say in who becomes a host
    asks_before_start: bool
    has_table_screen: bool
    host_key: str | None  # hosts only
    archive: Archive
    passing: bool  # the screen is lent to go round the table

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


def _candidate(table: Table) -> Candidate | None:
    if (nomination := table.roster.nomination) is None:
        return None
    minutes = max(1, math.ceil(succession.seconds_left(table, nomination) / 60))
    needs_second = not nomination.seconds and len(succession.voters(table)) > 1
    return Candidate(nomination.seat, nomination.seconds, needs_second, minutes)


def _chairs(table: Table, online: frozenset[Device]) -> tuple[Chair, ...]:
    roster = table.roster
    phones = {member.seat: (device, member) for device, member in roster.members.items()}
    chairs = []
    for seat in roster.seats:
        device, member = phones.get(seat.id, ("", None))
        dealt_in = is_dealt_in(table, seat.id)
        chair = Chair(
            seat=seat.id,
            name=seat.name,
            has_phone=bool(member),
            has_pin=bool(seat.pin),
            online=device in online,
            host=bool(member and member.host),
            sitting_out=seat.sitting_out,
            can_borrow=dealt_in and not member,
            dealt_in=dealt_in,
            late=succession.is_late(table, seat.id),
            queued=seat.queued,
        )
        chairs.append(chair)
    return tuple(chairs)


class _Seated(NamedTuple):
    """The part of a sight that is the same on every screen, and that few steps change."""

    grounds: tuple[object, ...]
    chairs: tuple[Chair, ...]
    names: dict[SeatId, str]
    options: Any
    host_online: bool
    has_table_screen: bool


_SEATED: WeakKeyDictionary[Table, _Seated] = WeakKeyDictionary()


def _seated(table: Table) -> _Seated:
    roster, tabs, simple = table.roster, frozenset(table.tabs), frozenset(table.presence.on_simple_page)
    grounds = roster, table.history and table.history.players, table.in_play, tabs, simple
    known = _SEATED.get(table)
    if known is None or known.grounds != grounds:
        known = _SEATED[table] = _Seated(
            grounds,
            _chairs(table, tabs | simple),
            roster.names,
            table.options(),
            is_host_online(table),
            any(device in tabs and not each.seat for device, each in roster.members.items()),
        )
    return known


def _exposures(table: Table, actor: Actor, borrower: loans.Borrower | None) -> tuple[Exposure, ...]:
    if borrower:
        return borrower.exposures
    return loans.untold_exposures(table, actor.seat) if actor.seat else ()


def sight(
    table: Table, archive: Archive, actor: Actor, device: Device, borrower: loans.Borrower | None
) -> Sight:
    roster, history, clock, member = table.roster, table.history, table.clock, table.roster.member(device)
    seated = _seated(table)
    view = history.rules.view(history.state, actor.seat) if history else None
    return Sight(
        code=roster.code,
        actor=actor,
        borrowed=member.is_lent,
        chairs=seated.chairs,
        names=seated.names,
        first=roster.first,
        game=roster.game,
        options=seated.options,
        house=table.house,
        round=roster.round,
        view=view,
        notebook=notebooks.own(table, actor.seat, view),
        past_notebooks=notebooks.PastNotebooks(table, actor.seat, table.showings),
        finished=bool(history and history.finished),
        undo=history.undo if history else None,
        redo=history.redo if history else None,
        recent=table.recent,
        announcement=table.announcement,
        news=table.news,
        countdown=table.countdown,
        calls=clock.waiting.calls_for(member.seat),
        turn_seconds=roster.turn_seconds,
        turn_ends=clock.began + roster.turn_seconds if roster.turn_seconds and clock.waiting.turn else None,
        spotlight=table.spotlight,
        replay=table.replay.position if table.replay else None,
        requests=tuple((each.seat, each.check) for each in open_requests(table)) if actor.host else (),
        own_seat=member.seat,
        host_online=seated.host_online,
        other_host_screens=actor.host and bool(other_host_screens(roster, actor)),
        exposures=_exposures(table, actor, borrower),
        pins_clearing=pins.minutes_left(table),
        candidate=_candidate(table),
        is_voter=succession.is_voter(table, actor),
        asks_before_start=roster.asks_before_start,
        has_table_screen=seated.has_table_screen,
        host_key=roster.key_of(device) if actor.host else None,
        archive=archive,
        passing=member.is_passing,
    )
