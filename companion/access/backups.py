"""A host saves a backup, or adds what one holds to their club. Restoring never takes anything away."""

import asyncio
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal, NamedTuple

from companion.access.table_access import TableAccess
from companion.house.model import House
from companion.jobs import Job, in_slices
from companion.storage import backups, restoring
from companion.storage.damage import StoredRecord, Unreadable
from companion.storage.restoring import Copier, SavedGame
from companion.storage.roster import MAIN_CLUB, Member, Roster, new_key
from companion.storage.store import Store
from companion.tables.club.names import Merges, People
from companion.tables.codes import CODE_LENGTH, CODE_LETTERS
from companion.tables.history import History
from companion.tables.notebooks import read_afresh
from rules.core.model import Refusal, note

MAX_MEGABYTES, SERVERS_OWN_MEGABYTES = 50, 200
GAMES_A_SAVE = 10  # which take a few milliseconds


def max_bytes(access: TableAccess, *, one_device: bool) -> int:
    return (SERVERS_OWN_MEGABYTES if access.is_servers_own and not one_device else MAX_MEGABYTES) * 2**20


def of_device(access: TableAccess) -> bytes:
    """Everything, for a device that holds the only copy of its game in play."""
    access.actor.require_host()
    return access.table.store.db.serialize()


async def of_club(access: TableAccess) -> bytes:
    access.actor.require_host()
    return await asyncio.to_thread(backups.of_club, access.table.store.path, access.table.roster.club)


class SavedTable(NamedTuple):
    roster: Roster
    game: SavedGame | None = None  # in play


@dataclass(eq=False)
class SavedClub:
    """What a backup holds of one club, and how much of that is new here."""

    id: str
    unreadable: int
    names: tuple[str, ...] = ()  # of its latest game's players
    finished: list[SavedGame] = field(default_factory=list)
    playing: int = 0
    in_play: list[SavedTable] = field(default_factory=list)  # only those that are new
    lobby: Roster | None = None  # its latest table, if nobody is seated here
    house: House | None = None
    # "extras" are games that are here, but without a correction or a notebook.
    new: Counter[Literal["games", "extras", "merges"]] = field(default_factory=Counter)


async def opened(access: TableAccess, data: bytes, limit: int) -> "Backup":
    access.actor.require_host()
    if len(data) > limit:
        raise Refusal("backup.too_large", limit=limit // 2**20)
    backup = Backup(access, await asyncio.to_thread(backups.opened, data))
    with backups.refusing("backup.damaged"):
        await in_slices(backup.survey())
    return backup


class Backup:
    """An opened file, beside the club that it may be added to."""

    def __init__(self, access: TableAccess, source: Store) -> None:
        self.clubs: list[SavedClub] = []
        self._access, self._source, self._store = access, source, access.table.store
        self._club = access.table.roster.club
        self._copier = Copier(source, self._store, self._club)
        self._codes: dict[str, str] = {}

    # What it holds

    def survey(self) -> Job[None]:
        for club, count in ({MAIN_CLUB: 0} | restoring.clubs(self._source)).items():
            saved = SavedClub(club, unreadable=count)
            for _ in self._new_merges(club):
                saved.new["merges"] += 1
                yield
            if not self._source.is_house_readable(club):
                saved.unreadable += 1
            elif (house := self._source.house(club)) != House():
                saved.house = house
            for game in restoring.games(self._source, club):
                with suppress(Unreadable), self._source.damage.reading(StoredRecord("game", "", game.id)):
                    (self._count_finished if game.is_finished else self._count_in_play)(saved, game)
                    saved.unreadable -= 1
                yield
            if not self._access.table.roster.seats:
                saved.lobby = self._new_lobby(club)
            if count or saved.house or saved.lobby or saved.unreadable:
                self.clubs.append(saved)

    def _count_finished(self, saved: SavedClub, game: SavedGame) -> None:
        [past] = self._source.clubs.games_among(saved.id, [game.id])
        if (ours := self._copier.twin(game)) is None:
            self._source.round(game.id)
            saved.new["games"] += 1
        else:
            saved.new["extras"] += bool(self._copier.extras(game, ours))
        saved.names = tuple(past.names.values())
        saved.finished.append(game)

    def _count_in_play(self, saved: SavedClub, game: SavedGame) -> None:
        roster = self._source.roster(game.code)
        if roster is None or roster.round != game.id:
            raise LookupError("a game with no table")
        History.load(self._source, game.id).seated(roster)
        saved.names, saved.playing = tuple(roster.names.values()), saved.playing + 1
        if self._copier.twin(game) is None:
            saved.in_play.append(SavedTable(roster, game))

    def _new_lobby(self, club: str) -> Roster | None:
        roster = next((each for each in self._source.rosters_in(club) if each.seats), None)
        return roster if roster and not self._store.codes_like(roster.code) else None

    def _new_merges(self, club: str) -> Iterator[tuple[str, str]]:
        """Oldest first. The club's own word on a name stands."""
        merges: Merges = self._store.clubs.merges(self._club)
        people = People(merges)
        for name, kept in reversed(self._source.clubs.merges(club)):
            if not people.is_merged(name) and people.key(name) != people.key(kept):
                people = People(merges := ((name, kept), *merges))
                yield name, kept

    # Adding it

    @property
    def own_house(self) -> House:
        return self._access.table.house

    @property
    def own_game(self) -> Roster | None:
        """The table here, if it is in mid-game."""
        return self._access.table.roster if self._access.table.in_play else None

    async def restore(
        self, clubs: Sequence[SavedClub], house: House | None, tables: Sequence[SavedTable]
    ) -> list[str]:
        """Gives the codes of the tables that it opens.

        Each save holds whole games, so after a kill or a full disk, restoring again adds the rest.
        """
        self._access.actor.require_host()
        return await in_slices(self._restore(clubs, house, tables))

    def _restore(
        self, clubs: Sequence[SavedClub], house: House | None, tables: Sequence[SavedTable]
    ) -> Job[list[str]]:
        hall, table, actor = self._access.hall, self._access.table, self._access.actor
        for saved in clubs:
            # Two clubs of one file may hold the same game.
            self._copier = Copier(self._source, self._store, self._club)
            games = iter(saved.finished)
            while batch := list(islice(games, GAMES_A_SAVE)):
                self._add_finished(batch)
                yield
            for name, kept in self._new_merges(saved.id):
                hall.standings.put_merge(self._club, name, kept)
                yield
            with self._store.saving():
                self._copier.add_last_setups(saved.id)
        if house:
            hall.set_house(table, actor, house, whole=table.house != House())
        table.change(table.roster, actor, note("backup.restored"))
        codes = []
        for roster, game in tables:
            if game is None or self._copier.twin(game) is None:
                codes.append(self._add_table(roster, game))
                yield
        return codes

    def _code_for(self, code: str) -> str:
        """A game keeps its table's code, unless that would put it among another club's."""
        if code not in self._codes:
            is_code = re.fullmatch(f"[{CODE_LETTERS}]{{{CODE_LENGTH}}}", str(code))
            is_kept = is_code and not self._copier.is_anothers(code)
            self._codes[code] = code if is_kept else self._access.hall.new_code()
        return self._codes[code]

    def _add_finished(self, games: list[SavedGame]) -> None:
        changed = []
        with self._store.saving():
            self._store.require_space(self._access.table.roster)
            for game in games:
                if (ours := self._copier.twin(game)) is None:
                    self._copier.leave_out_unfinished(game)
                    changed.append(self._copier.add(game, self._code_for(game.code)))
                elif extras := self._copier.extras(game, ours):
                    self._copier.add_extras(ours, extras)
                    changed.append(ours)
        self._store.clubs.note_change(*changed)
        for table in self._access.hall.tables.values():
            read_afresh(table)

    def _add_table(self, saved: Roster, game: SavedGame | None) -> str:
        """Its own table, so that no game here is touched. Players take their seats back as at any other."""
        code = self._code_for(saved.code)
        if self._store.codes_like(code):
            code = self._access.hall.new_code()
        with self._store.saving():
            self._store.require_space(self._access.table.roster)
            round_id = self._copier.add(game, code) if game else None
            hosts = {self._access.device: Member(host=True)}
            roster = _renumbered(saved, round_id).but(members=hosts, requests=(), nomination=None)
            self._store.put_roster(roster.but(code=code, club=self._club, host_key=new_key()))
            if game and round_id:
                self._copier.add_log(game, round_id, code)
        return code


def _renumbered(roster: Roster, round_id: int | None) -> Roster:
    seats = tuple(
        seat.but(
            came_during=round_id if seat.came_during == roster.round else None,
            exposures=tuple(
                each.but(round=round_id) for each in seat.exposures if each.round == roster.round
            ),
        )
        for seat in roster.seats
    )
    return roster.but(round=round_id, seats=seats)
