"""When the turn began, so that every screen's timer says the same. Nothing happens when it runs out."""

import time

from companion.tables.history import History
from rules.core.waiting import SaysWaiting, Waiting


class TurnClock:
    def __init__(self, history: History | None, last_step_at: float | None) -> None:
        """After a restart, the turn is known to be at least as old as its last step."""
        self.waiting = _waiting(history)
        self.began = time.monotonic() - max(0.0, time.time() - (last_step_at or time.time()))

    def follow(self, history: History | None) -> None:
        before, self.waiting = self.waiting, _waiting(history)
        if self.waiting.turn != before.turn:
            self.restart()

    def restart(self) -> None:
        self.began = time.monotonic()


def _waiting(history: History | None) -> Waiting:
    view = history and history.rules.view(history.state, None)
    return view.waiting() if isinstance(view, SaysWaiting) else Waiting()
