"""What the host settles before a game: which one, its options, and who goes first."""

from companion.games.registry import PACKS
from companion.tables.seating.chairs import require_lobby
from companion.tables.table import Table
from rules.core.model import Actor, Frozen, Refusal, SeatId, note


def pick_first(table: Table, actor: Actor, seat: SeatId | None) -> None:
    actor.require_host()
    table.change(table.room.but(first=seat and table.room.seat(seat).id), actor)


def pick_game(table: Table, actor: Actor, game: str) -> None:
    actor.require_host()
    require_lobby(table)
    if game not in PACKS:
        raise Refusal("no_such_game")
    if game != table.room.game:
        table.change(table.room.but(game=game), actor, note("game_picked", game=game))


def set_options(table: Table, actor: Actor, options: Frozen) -> None:
    actor.require_host()
    require_lobby(table)
    room = table.room
    if not isinstance(options, PACKS[room.game].rules.options_type):
        raise Refusal("moved_on")
    # `but` checks nothing, and options that can't be read back would keep the table from opening.
    try:
        checked = type(options).model_validate(dict(options))
    except ValueError:
        raise Refusal("bad_request") from None
    table.change(room.but(options={**room.options, room.game: checked.model_dump(mode="json")}), actor)
