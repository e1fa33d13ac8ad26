"""What the host settles before a game: which one, its options, and who goes first."""

from collections.abc import Callable, Mapping
from typing import Any

from companion.packs.pack import PACKS
from companion.seating.chairs import require_lobby
from companion.tables.table import Table
from rules.core.model import Actor, Frozen, Refusal, SeatId, note

TURN_SECONDS = (30, 60, 90, 120, 180)


def set_timer(table: Table, actor: Actor, seconds: int | None) -> None:
    """The turn in play gets the whole of the new time."""
    actor.require_host()
    if seconds != table.roster.turn_seconds:
        table.change(table.roster.but(turn_seconds=seconds), actor)
        table.clock.restart()


def pick_first(table: Table, actor: Actor, seat: SeatId | None) -> None:
    actor.require_host()
    table.change(table.roster.but(first=seat and table.roster.seat(seat).id), actor)


def pick_game(table: Table, actor: Actor, game: str) -> None:
    actor.require_host()
    require_lobby(table)
    if game not in PACKS:
        raise Refusal("no_such_game")
    if game != table.roster.game:
        table.change(table.roster.but(game=game).with_queue_seated(), actor, note("game_picked", game=game))


def set_options(table: Table, actor: Actor, options: Frozen, *, answered: bool = True) -> None:
    """Until it is `answered`, the game's question before its first start is still to come."""
    actor.require_host()
    require_lobby(table)
    roster = table.roster
    if not isinstance(options, PACKS[roster.game].rules.options_type):
        raise Refusal("moved_on")
    # `but` checks nothing, and options that can't be read back would keep the table from opening.
    try:
        checked = type(options).model_validate(dict(options))
    except ValueError:
        raise Refusal("bad_request") from None
    unasked = tuple(game for game in roster.unasked if game != roster.game)
    if roster.asks_before_start and not answered:
        unasked += (roster.game,)
    stored = {**roster.options, roster.game: checked.model_dump(mode="json")}
    table.change(roster.but(options=stored, unasked=unasked), actor)


def change_options(table: Table, actor: Actor, changes: Mapping[str, object], *, answered: bool) -> None:
    set_options(table, actor, table.options().but(**changes), answered=answered)


def step_option(table: Table, actor: Actor, step: Callable[[Any], Frozen]) -> None:
    """From the options as they are now, since fast taps outrun the frames."""
    set_options(table, actor, step(table.options()), answered=False)
