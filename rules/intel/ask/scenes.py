"""The table as a what-if begins with it: from public facts alone, or from nothing."""

from collections.abc import Sequence

from rules.core.model import SeatId
from rules.intel.box import Box
from rules.intel.edition import Edition
from rules.intel.state import Player, State
from rules.intel.view import Public

# The fields that a what-if takes from the public view, where they have the same names
SEEN = (
    *("box", "options", "turn", "phase", "sends", "may_send", "this_turn", "used_skills", "last_turn"),
    *("stack", "last_actor", "announced", "window_spent", "flight", "locked", "lured"),
    *("exits", "dying", "unsaved", "asking"),
)


def scene_of(public: Public) -> State:
    """The table as anyone in the room sees it."""
    players = tuple(
        Player(
            seat=seat.seat,
            status=seat.status,
            intel=seat.intel,
            character=seat.character.id if seat.character else None,
            face_up=seat.character is not None,
            revealed=seat.revealed,
            identity=seat.identity,
            reads_differently=seat.revealed,  # it may, in secret, so no mission ends a what-if
        )
        for seat in public.seats
    )
    fields = {name: getattr(public, name) for name in SEEN}
    return public.edition.state_type(what_if=True, guided=True, players=players, **fields)


def blank_scene(edition: Edition, box: Box, seats: Sequence[SeatId]) -> State:
    """With no table: the last seat's turn, so that the first ones are free to respond."""
    players = tuple(Player(seat=seat) for seat in seats)
    return edition.state_type(
        box=box, what_if=True, guided=True, players=players, turn=seats[-1], phase="play"
    )
