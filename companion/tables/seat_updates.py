"""What a step of the game, or its undoing, means for the seats."""

from companion.storage.roster import Roster
from companion.tables.history import History
from rules.core.leaving import SaysWhoLeft
from rules.core.model import note


def roster_after(roster: Roster, before: History, after: History) -> Roster:
    """The very same roster, unless something has to be saved."""
    if isinstance(rules := after.rules, SaysWhoLeft):
        was_gone, is_gone = rules.gone_home(before.state), rules.gone_home(after.state)
        for seat in was_gone ^ is_gone:
            roster = roster.with_seat(seat, sitting_out=True, queued=seat in was_gone).with_queue_seated()
    if after.position < before.position and before.undo and before.undo.tells:
        # Whoever holds a shared screen could show a secret, read it, and take the step back.
        for seat in after.players:
            if not roster.holder(seat):
                roster = roster.with_exposure(seat, note("exposed.undone"))
    return roster
