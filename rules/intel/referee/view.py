"""What a referee adds to the public view."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.core.model import SeatId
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
