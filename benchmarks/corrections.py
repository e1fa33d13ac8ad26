"""What putting the record right costs, in taps through the screens. Each script checks the whole history."""

from rules.intel.commands import RecordIntel
from tests.support.paced import Paced

CHARACTERS = ("holmes", "flash", "old_gun", "decoder", "steel_agent", "viper")
# The sender, the receiver and the colour in turns 1 to 4
AS_PLAYED = (("s1", "s3", "red"), ("s2", "s5", "blue"), ("s3", "s6", "black"), ("s4", "s1", "blue"))


def _recorded(table: Paced, *turns: tuple[str, str, str]) -> Paced:
    table.dealt(*CHARACTERS)
    for sender, seat, intel in turns:
        table.given(RecordIntel.model_validate({"seat": seat, "intel": intel, "sender": sender}))
    return table


def _check(table: Paced) -> None:
    history = [(each.turn, (each.sender, each.to, each.intel)) for each in table.state.deliveries]
    assert history == list(enumerate(AS_PLAYED, 1))
    assert (table.state.turn, table.state.turn_count.number) == ("s5", 5)


def forgotten_entry(table: Paced) -> None:
    """From the board's own offer. The receiver's sheet takes as many taps."""
    _recorded(table, AS_PLAYED[0], *AS_PLAYED[2:]).tap(table.phones["s1"], "fill-gap", "s5", "补记蓝情报")
    _check(table)


def wrong_colour(table: Paced) -> None:
    _recorded(table, ("s1", "s3", "blue"), *AS_PLAYED[1:])
    table.tap(table.phones["s1"], "seat-s3", "delivery-1", "改成红情报")
    _check(table)
