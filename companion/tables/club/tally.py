"""Wins and games, counted so that one game can be added or taken out without going through the rest."""

import sys
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property, lru_cache
from itertools import combinations
from typing import Generic, NamedTuple, TypeVar

from companion.storage.records import PastGame
from companion.tables.club.names import name_key
from rules.core.model import Words

K = TypeVar("K", bound=Hashable)
Side = tuple[str, str]  # a game, and the term for one of its factions
Character = tuple[str, Words]  # a game, and a name
Pair = tuple[str, str]


class Score(NamedTuple, Generic[K]):
    who: K
    wins: int
    games: int

    @property
    def rate(self) -> str:
        return f"{self.wins / self.games:.0%}"


class Part(NamedTuple):
    """One person's part in a game."""

    name: str  # empty where only the faction and the character count
    won: bool
    side: Side | None
    character: Character | None


class Outcome(NamedTuple):
    game: str
    parts: tuple[Part, ...]
    winning_sides: tuple[Side, ...]


@lru_cache(1024)
def _shared(key: K) -> K:
    """One object for all that are equal, since thousands of games repeat them."""
    return key


def outcome(game: PastGame, is_somebody: Callable[[str], bool]) -> Outcome:
    result, parts = game.counted, []
    for seat, name in game.names.items():
        side, character = result.sides.get(seat), result.characters.get(seat)
        parts.append(
            Part(
                sys.intern(name) if is_somebody(name) else "",
                seat in result.winners,
                _shared((game.game, side)) if side else None,
                _shared((game.game, character)) if character else None,
            )
        )
    sides = result.winning_sides
    if sides is None:
        sides = tuple(result.sides[seat] for seat in result.winners if seat in result.sides)
    return Outcome(game.game, tuple(parts), tuple(_shared((game.game, side)) for side in sides))


class Count(Generic[K]):
    def __init__(self) -> None:
        self.wins: dict[K, int] = {}
        self.games: dict[K, int] = {}

    def add(self, results: Iterable[tuple[K | None, bool]], by: int = 1) -> None:
        """One game's. Whoever is in it twice has played once, and has won if either did."""
        once: dict[K, bool] = {}
        for who, won in results:
            if who is not None:
                once[who] = won or once.get(who, False)
        for who, won in once.items():
            self.games[who] = self.games.get(who, 0) + by
            self.wins[who] = self.wins.get(who, 0) + by * won

    def copy(self) -> "Count[K]":
        twin = Count[K]()
        twin.wins, twin.games = self.wins.copy(), self.games.copy()
        return twin

    def ranked(self) -> list[K]:
        """Most wins first, and of those the fewest games."""
        order = sorted(filter(self.games.__getitem__, self.games), key=self.games.__getitem__)
        return sorted(order, key=self.wins.__getitem__, reverse=True)

    def score(self, who: K) -> Score[K]:
        return Score(who, self.wins[who], self.games[who])


class Ranking(Generic[K]):
    """Scores in order. A café may have tens of thousands, so only those that are asked for are made."""

    def __init__(self, count: Count[K]) -> None:
        self._count = count

    @cached_property
    def order(self) -> list[K]:
        return self._count.ranked()

    def __len__(self) -> int:
        return len(self.order)

    def score(self, who: K) -> Score[K]:
        return self._count.score(who)

    def scores(self, start: int = 0, stop: int | None = None) -> list[Score[K]]:
        return [self.score(who) for who in self.order[start:stop]]

    def _standing(self, who: K) -> tuple[int, int]:
        return -self._count.wins[who], self._count.games[who]

    def place(self, who: K) -> int:
        """Equals share one."""
        return bisect_left(self.order, self._standing(who), key=self._standing) + 1


class PairRanking(Ranking[Pair]):
    """The games that two people both won, out of those that both played."""

    def __init__(self, wins: Mapping[Pair, int], attendance: Mapping[str, int]) -> None:
        self._wins, self._attendance = wins, attendance

    @cached_property
    def order(self) -> list[Pair]:
        return sorted(filter(self._wins.__getitem__, self._wins), key=self._wins.__getitem__, reverse=True)

    def score(self, who: Pair) -> Score[Pair]:
        one, other = who
        return Score(who, self._wins[who], (self._attendance[one] & self._attendance[other]).bit_count())

    def _standing(self, who: Pair) -> tuple[int, int]:
        return -self._wins[who], 0


class Tally:
    def __init__(self) -> None:
        self.outcomes: dict[int, Outcome] = {}  # by round
        self.games = Counter[str]()
        self.players, self.sides, self.characters = Count[str](), Count[Side](), Count[Character]()
        self.pairs: dict[Pair, int] = {}
        self.attendance: dict[str, int] = {}  # a bit for each game that a person played
        self._bits: dict[int, int] = {}  # which one, by round

    def put(self, round_id: int, new: Outcome | None) -> bool:
        """In place of whatever that game counted for before. False if that changes nothing."""
        old = self.outcomes.pop(round_id, None)
        if old:
            self._count(round_id, old, -1)
        if new:
            self.outcomes[round_id] = new
            self._count(round_id, new, 1)
        return new != old

    def played_by(self, name: str) -> list[int]:
        return [each for each, game in self.outcomes.items() if any(part.name == name for part in game.parts)]

    def _count(self, round_id: int, game: Outcome, by: int) -> None:
        parts, bit = game.parts, 1 << self._bits.setdefault(round_id, len(self._bits))
        self.games[game.game] += by
        named = [part for part in parts if part.name]
        self.players.add(((part.name, part.won) for part in named), by)
        self.sides.add(((part.side, part.side in game.winning_sides) for part in parts), by)
        self.characters.add(((part.character, part.won) for part in parts), by)
        for pair in combinations(sorted({part.name for part in named if part.won}), 2):
            self.pairs[pair] = self.pairs.get(pair, 0) + by
        for name in {part.name for part in named}:
            self.attendance[name] = self.attendance.get(name, 0) ^ bit


class Person(NamedTuple):
    """One player's own results."""

    score: Score[str]
    sides: Ranking[Side]
    characters: Ranking[Character]
    partners: PairRanking


class Board:
    """A tally at one moment. It never changes, so a screen that has drawn it need not draw it again."""

    def __init__(self, tally: Tally) -> None:
        self._outcomes, self._attendance = list(tally.outcomes.values()), tally.attendance.copy()
        self.games = len(self._outcomes)
        self.played = tuple(game for game, count in tally.games.most_common() if count)
        self.players = Ranking(tally.players.copy())
        self.sides = Ranking(tally.sides.copy())
        self.characters = Ranking(tally.characters.copy())
        self.pairs = PairRanking(tally.pairs.copy(), self._attendance)
        self._people: dict[str, Person] = {}

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {name_key(name): name for name, games in self._attendance.items() if games}

    def find(self, name: str) -> str | None:
        """As it is spelt here. None for someone who isn't on this board."""
        return self._spellings.get(name_key(name))

    def have_met(self, one: str, other: str) -> bool:
        return bool(self._attendance.get(one, 0) & self._attendance.get(other, 0))

    def person(self, name: str) -> Person:
        if name not in self._people:
            own = [(part, game) for game in self._outcomes for part in game.parts if part.name == name]
            sides, characters = Count[Side](), Count[Character]()
            for (side, character, won), times in Counter(
                (p.side, p.character, p.won) for p, _ in own
            ).items():
                sides.add([(side, won)], times)
                characters.add([(character, won)], times)
            partners = Counter(
                (name, other.name)
                for part, game in own
                if part.won
                for other in game.parts
                if other.won and other.name not in (name, "")
            )
            self._people[name] = Person(
                self.players.score(name),
                Ranking(sides),
                Ranking(characters),
                PairRanking(partners, self._attendance),
            )
        return self._people[name]
