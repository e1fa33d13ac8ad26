"""Each club's tallies, shared by all its screens, kept up to date, and never worked out in one long go."""

import math
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime, tzinfo
from typing import Any, NamedTuple, TypeVar

from companion.jobs import Background, Job
from companion.storage.records import PastGame
from companion.storage.roster import Roster
from companion.storage.store import Store
from companion.tables.club.evenings import Evening, latest_evening
from companion.tables.club.names import Merges, People, is_numbered, name_key
from companion.tables.club.tally import Board, Tally, outcome
from rules.core.model import Refusal, SeatId

T = TypeVar("T")
BATCH = 40  # games, which take a few milliseconds
DAY = 24 * 3600
UNREAD_SECONDS = 15 * 60
REGULARS, REGULARS_GAMES = 24, 100


class Scope(NamedTuple):
    """Which finished games count."""

    club: str
    since: float = 0
    game: str | None = None
    table: str | None = None  # its code
    until: float = math.inf


class Counting:
    """One scope's tally, and the games that it has yet to read."""

    def __init__(self, store: Store, scope: Scope, merges: Merges) -> None:
        self._clubs, self._scope, self._people = store.clubs, scope, People(merges)
        self._spellings: dict[str, tuple[float, str]] = {}  # by `name_key`: the latest, with its time
        self._tally, self._seen = Tally(), len(store.clubs.changed)
        self.unread = store.clubs.ended_since(scope.club, scope.since, scope.table, scope.until)
        self.board: Board | None = None
        self.waiting: set[Callable[[], None]] = set()
        self.last_read = time.monotonic()

    def note_changes(self) -> None:
        self.unread += self._clubs.changed[self._seen :]
        self._seen = len(self._clubs.changed)

    def _names(self, game: PastGame) -> dict[SeatId, str]:
        return {seat: self._spelt(self._people.name(name), game.started) for seat, name in game.names.items()}

    def _spelt(self, name: str, started: float) -> str:
        """As it was last typed. When that changes, the games under the old spelling are read again."""
        typed_at, spelling = self._spellings.get(name_key(name), (started, name))
        if started < typed_at:
            return spelling
        self._spellings[name_key(name)] = started, name
        if name != spelling:
            self.unread += self._tally.played_by(spelling)
        return name

    def _is_somebody(self, name: str) -> bool:
        return self._scope.table is not None or not is_numbered(name)

    def take_some(self) -> dict[int, PastGame | None]:
        """The next few games, with people named as they count. None is one that doesn't count."""
        club, since, only, table, until = self._scope
        ids, self.unread = self.unread[:BATCH], self.unread[BATCH:]
        found = {
            game.id: game._replace(names=self._names(game))
            for game in self._clubs.games_among(club, ids, since, until)
            if only in (None, game.game) and table in (None, game.code) and not game.correction.left_out
        }
        return {round_id: found.get(round_id) for round_id in ids}

    def read_some(self) -> None:
        for round_id, game in self.take_some().items():
            if self._tally.put(round_id, game and outcome(game, self._is_somebody)):
                self.board = None
        if not self.unread:
            self.board = self.board or Board(self._tally)

    def read_all(self) -> Job[None]:
        try:
            while self.unread:
                self.read_some()
                yield
        finally:
            waiting, self.waiting = self.waiting, set()
        for ready in waiting:
            ready()


class Standings:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._countings: dict[tuple[Scope, Merges], Counting] = {}
        self._answers: dict[Hashable, Any] = {}
        self._answered_at = 0

    def _remembered(self, question: Hashable, answer: Callable[[], T]) -> T:
        """Until any result changes, since an open page asks in every frame."""
        if self._answered_at != len(self._store.clubs.changed):
            self._answers, self._answered_at = {}, len(self._store.clubs.changed)
        if question not in self._answers:
            self._answers[question] = answer()
        known: T = self._answers[question]
        return known

    def forget_unread(self) -> None:
        since = time.monotonic() - UNREAD_SECONDS
        if stale := [key for key, each in self._countings.items() if each.last_read < since]:
            self._answers = {}
        for key in stale:
            del self._countings[key]

    def merges(self, club: str) -> Merges:
        return self._remembered(("merges", club), lambda: self._store.clubs.merges(club))

    def people(self, club: str) -> People:
        return self._remembered(("people", club), lambda: People(self.merges(club)))

    def put_merge(self, club: str, name: str, kept: str | None) -> None:
        with self._store.saving():
            self._store.clubs.put_merge(club, name, kept)
        self._answers = {}
        self._countings = {key: each for key, each in self._countings.items() if key[0].club != club}

    def past_games(self, club: str, limit: int | None, before: int | None) -> list[PastGame]:
        return self._remembered((club, limit, before), lambda: self._store.clubs.games(club, limit, before))

    def past_game(self, club: str, round_id: int, redraw: Callable[[], None]) -> PastGame | None:
        """`redraw` is called when it may have been corrected or deleted, at any table."""
        clubs = self._store.clubs
        clubs.watchers.add(redraw)
        return self._remembered(
            ("game", club, round_id), lambda: next(clubs.games_among(club, [round_id]), None)
        )

    def months(self, club: str, zone: tzinfo | None) -> list[tuple[int, int]]:
        """Each year and month in which a game ended, the latest first. It takes one query a month."""

        def find() -> Iterator[tuple[int, int]]:
            before = time.time() + DAY
            while (
                ended := self._store.clubs.last_ending(club, before) or 0
            ) > DAY:  # Windows can't date an earlier one
                day = datetime.fromtimestamp(ended, zone)
                yield day.year, day.month
                before = min(ended, datetime(day.year, day.month, 1, tzinfo=zone).timestamp())

        return self._remembered(("months", club, zone), lambda: list(find()))

    def first_since(self, club: str, since: float) -> int | None:
        return self._remembered(("first", club, since), lambda: self._store.clubs.first_since(club, since))

    def regulars(self, club: str, seated: Iterable[str] = ()) -> tuple[str, ...]:
        """Who has played most of late, and of equals the latest; but nobody who is seated, by any name."""

        def ranked() -> list[str]:
            games = self._store.clubs.games(club, REGULARS_GAMES)
            names = [people.name(name) for game in games for name in game.names.values()]
            spellings = {name_key(name): name for name in reversed(names)}
            played = Counter(name_key(name) for name in names if not is_numbered(name))
            return [spellings[key] for key, _ in played.most_common(REGULARS)]

        with suppress(Refusal):  # a damaged past mustn't shut the door
            people = self.people(club)
            here = set(map(people.key, seated))
            return tuple(
                each for each in self._remembered(("regulars", club), ranked) if name_key(each) not in here
            )
        return ()

    def evening(self, club: str, code: str | None = None) -> Evening:
        """The latest in the club, or at one of its tables."""
        return self._remembered(
            ("evening", club, code), lambda: latest_evening(self._store.clubs.endings(club, code))
        )

    def evening_at(self, roster: Roster) -> Scope:
        return Scope(roster.club, self.evening(roster.club, roster.code).began, table=roster.code)

    def _counting(self, scope: Scope) -> Counting:
        key = scope, self.merges(scope.club)
        if key not in self._countings:
            self._countings[key] = Counting(self._store, *key)
        self._countings[key].last_read = time.monotonic()
        self._countings[key].note_changes()
        return self._countings[key]

    def games_in(self, scope: Scope) -> Iterator[list[PastGame]]:
        """A few at a time, the latest first."""
        counting = Counting(self._store, scope, self.merges(scope.club))
        while counting.unread:
            yield [game for game in counting.take_some().values() if game]

    def counted(self, scope: Scope) -> Board:
        """At once, so only for a scope that is small."""
        counting = self._counting(scope)
        while counting.unread or not counting.board:
            counting.read_some()
        return counting.board

    def board(self, scope: Scope, redraw: Callable[[], None]) -> Board | None:
        """None while there is much to count. `redraw` is called when the answer may be different."""
        counting = self._counting(scope)
        self._store.clubs.watchers.add(redraw)
        if not counting.waiting and len(counting.unread) <= BATCH:
            counting.read_some()
            if not counting.unread:
                return counting.board
        if not counting.waiting:
            Background(counting.read_all())
        counting.waiting.add(redraw)
        return None
