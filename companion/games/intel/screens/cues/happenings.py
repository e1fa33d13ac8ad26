"""What has happened to the intel between two public views. The log tells a play from a correction."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rules.core.model import Note, SeatId
from rules.intel.box import Intel
from rules.intel.view import Public

GAINS = ("fs.gain", "fs.gain_sent", "fs.gain_placed", "fs.accept")


class Passage(NamedTuple):
    """One intel changing its place."""

    intel: Intel
    to: SeatId | None  # None if it is burnt
    holder: SeatId | None = None  # who had it until now
    sender: SeatId | None = None  # with neither, it comes from the middle of the table


def _sender(before: Public, after: Public, gain: Note) -> SeatId | None:
    """A table that keeps no history is shown only what it saw: whose turn's intel this was."""
    seat, intel = gain.args["who"], gain.args["intel"]
    if after.deliveries is None:
        deaths = after.exits[len(before.exits) :]
        is_sent = gain.code != "fs.gain_placed" and not before.open_effects
        return next((each.killer for each in deaths if each.seat == seat), before.sender if is_sent else None)
    arrived = (each for each in after.deliveries if (each.to, each.intel) == (seat, intel))
    return max(arrived, key=lambda each: each.id).sender


def passages(before: Public, after: Public, notes: Sequence[Note]) -> list[Passage]:
    """A line of the log counts only if the seats bear it out, since a later step may have put it right."""
    was, now = (
        Counter((seat.seat, intel) for seat in public.seats for intel in seat.intel)
        for public in (before, after)
    )
    gained, lost, found = now - was, was - now, []

    def take(
        cards: Counter[tuple[SeatId, Intel]], seat: object, intel: object
    ) -> tuple[SeatId, Intel] | None:
        card = next((each for each in +cards if each == (seat, intel)), None)
        cards.subtract([card] if card else [])
        return card

    for each in notes:
        who, whom, intel = (each.args.get(name) for name in ("who", "whom", "intel"))
        if each.code in GAINS and (card := take(gained, who, intel)):
            found.append(Passage(card[1], card[0], sender=_sender(before, after, each)))
        elif each.code == "fs.move" and (card := take(gained, whom, intel)):
            found.append(Passage(card[1], card[0], holder=str(who)))
        elif each.code == "fs.burn" and (card := take(lost, who, intel)):
            found.append(Passage(card[1], None, holder=card[0]))
    return found
