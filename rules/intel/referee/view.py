"""What a referee adds to the public view."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.core.model import SeatId
from rules.core.waiting import Call, Waiting
from rules.intel.referee.model import Cue, Flight, Play, RefereedState, Resolved
from rules.intel.view import RecordPublic


@dataclass(frozen=True)
class RefereedPublic(RecordPublic):
    guided: bool
    moment: int
    stack: tuple[Play, ...]
    priority: tuple[SeatId, ...]
    last_actor: SeatId | None
    flight: Flight | None
    sends: int
    locked: tuple[SeatId, ...]
    resolved: tuple[Resolved, ...]
    cues: tuple[Cue, ...]

    def waiting(self) -> Waiting:
        """A guided table also waits for an answer to a card, and for whoever the intel has reached."""
        waiting, flight = super().waiting(), self.flight
        if not (self.guided and waiting.turn) or self.pending:
            return waiting
        waiting = Waiting(waiting.turn)  # in Guide every turn is ended
        if self.priority and (self.stack or (flight and flight.accepted)):
            return waiting._replace(others=(Call(self.priority[0], f"answer {self.moment}"),))
        return waiting._replace(others=(Call(flight.at, "intel"),)) if flight else waiting


def refereed_fields(state: RefereedState, priority: Sequence[SeatId]) -> dict[str, Any]:
    """Those that `RefereedPublic` has beyond the record's."""
    return {
        "guided": state.guided,
        "moment": state.moment,
        "stack": state.stack,
        "priority": tuple(priority),
        "last_actor": state.last_actor,
        "flight": state.flight,
        "sends": state.sends,
        "locked": state.locked,
        "resolved": state.resolved,
        "cues": tuple(cue for cue in state.cues if cue.public),
    }
