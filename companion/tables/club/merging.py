"""The host says that two names are one person, or takes that back. No stored game changes."""

from contextlib import suppress

from companion.tables.club.standings import Scope, Standings
from companion.tables.table import Table
from rules.core.model import Actor, Refusal, note


def _say(table: Table, actor: Actor, code: str, names: str) -> None:
    # It is done, even on a server too full to say so in the log.
    with suppress(Refusal):
        table.change(table.roster, actor, note(code, text=names))


def merge(standings: Standings, table: Table, actor: Actor, name: str, kept: str) -> None:
    actor.require_host()
    club = table.roster.club
    board = standings.board(Scope(club), lambda: None)
    one, other = (board and board.find(each) for each in (name, kept))
    if not (board and one and other) or one == other:
        raise Refusal("moved_on")
    if board.have_met(one, other):
        raise Refusal("club.have_met")
    standings.put_merge(club, name, kept)
    _say(table, actor, "club.merged", f"{name} → {kept}")


def unmerge(standings: Standings, table: Table, actor: Actor, name: str, kept: str) -> None:
    actor.require_host()
    if (name, kept) not in standings.merges(table.roster.club):
        raise Refusal("moved_on")
    standings.put_merge(table.roster.club, name, None)
    _say(table, actor, "club.unmerged", f"{name} / {kept}")
