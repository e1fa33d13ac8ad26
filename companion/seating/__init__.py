"""Every change to a roster, and who may make it."""

from companion.seating.chairs import add_phoneless, join, remove, rename, sit_out, swap
from companion.seating.handover import (
    answer_request,
    ask_for_seat,
    free_seat,
    keep_asking,
    move_seat,
    substitute,
    withdraw_request,
)
from companion.seating.listing import add_names, set_names, set_player_count
from companion.seating.loans import note_exposures
from companion.seating.next_round import (
    TURN_SECONDS,
    change_options,
    pick_first,
    pick_game,
    set_options,
    set_timer,
    step_option,
)
from companion.seating.pins import clear_pin, set_pin
from companion.seating.regulars import names_on_offer
from companion.seating.rights import (
    drop_host_screens,
    enter_as_host,
    is_host_online,
    set_host,
    set_seat_host,
    watch,
)
from companion.seating.succession import answer_nomination, stand_for_host

__all__ = [
    "TURN_SECONDS",
    "add_names",
    "add_phoneless",
    "answer_nomination",
    "answer_request",
    "ask_for_seat",
    "change_options",
    "clear_pin",
    "drop_host_screens",
    "enter_as_host",
    "free_seat",
    "is_host_online",
    "join",
    "keep_asking",
    "move_seat",
    "names_on_offer",
    "note_exposures",
    "pick_first",
    "pick_game",
    "remove",
    "rename",
    "set_host",
    "set_names",
    "set_options",
    "set_pin",
    "set_player_count",
    "set_seat_host",
    "set_timer",
    "sit_out",
    "stand_for_host",
    "step_option",
    "substitute",
    "swap",
    "watch",
    "withdraw_request",
]
