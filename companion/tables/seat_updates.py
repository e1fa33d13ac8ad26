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
    # Whoever holds a shared screen could show a secret in its player's name, read it, and hide it again.
    is_undo = after.position < before.position
    if (step := before.undo if is_undo else after.undo) and step.tells:
        for seat in after.players:
            if not roster.holder(seat) and (is_undo or seat == step.label.args.get("who")):
                roster = roster.with_exposure(seat, note("exposed.undone" if is_undo else "exposed.shown"))
    return roster
