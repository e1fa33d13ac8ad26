"""What happened to a seat, as a sentence."""

from companion.games.intel.screens.history.words import Names
from companion.text import Text
from rules.core.model import SeatId
from rules.intel.beats import Arrival, Beat


def arrival(t: Text, came: Arrival, seat: SeatId, names: Names) -> str:
    how = (
        "got" if came.sender is None or came.how == "unknown" else "own" if came.sender == seat else came.how
    )
    return t(
        f"fs.replay.{how}", sender=names.get(came.sender or ""), name=names[seat], intel=t.term(came.intel)
    )


def fate(t: Text, beat: Beat, names: Names) -> str:
    """For a beat in which a seat leaves or rejoins play."""
    name, others = names[beat.seat], [names[each] for each in beat.killers if each != beat.seat]
    if others:
        return t("fs.recap.killed", name=name, killer=t.listing(others))
    return t(f"fs.recap.{beat.status}", name=name)
