"""Every change to a room, and who may make it."""

from companion.tables.seating.chairs import add_phoneless, join, remove, rename, sit_out, swap
from companion.tables.seating.handover import answer_request, ask_for_seat, free_seat, move_seat
from companion.tables.seating.next_round import pick_first, pick_game, set_options
from companion.tables.seating.rights import enter_as_host, set_host, watch

__all__ = [
    "add_phoneless",
    "answer_request",
    "ask_for_seat",
    "enter_as_host",
    "free_seat",
    "join",
    "move_seat",
    "pick_first",
    "pick_game",
    "remove",
    "rename",
    "set_host",
    "set_options",
    "sit_out",
    "swap",
    "watch",
]
