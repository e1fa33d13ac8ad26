"""What this box adds to the record's view. It too copies named fields in, and never blanks any out."""

from dataclasses import dataclass

from rules.core.model import SeatId
from rules.intel.referee.view import RefereedPublic, refereed_fields
from rules.intel.view import RecordView, public_part, secret_part
from rules.zailin import openings
from rules.zailin.model.box import Box, Skill
from rules.zailin.model.state import Flight, Options, State
from rules.zailin.referee import windows


@dataclass(frozen=True)
class Public(RefereedPublic):
    box: Box
    options: Options
    flight: Flight | None
    announced: bool
    spent: bool
    may_send: int
    just_died: tuple[SeatId, ...]
    undecided: tuple[SeatId, ...]
    openings: tuple[tuple[SeatId, Skill], ...]  # yet to be used
    enemies: tuple[SeatId, ...]
    employers: tuple[SeatId, ...]


@dataclass(frozen=True)
class View(RecordView):
    public: Public


def view(state: State, viewer: SeatId | None) -> View:
    own = next((player for player in state.players if player.seat == viewer), None)
    return View(_public(state), secret_part(state, own) if own else None)


def _public(state: State) -> Public:
    return Public(
        **vars(public_part(state)),
        **refereed_fields(state, windows.priority(state)),
        announced=state.announced,
        spent=state.spent,
        may_send=state.may_send,
        just_died=state.just_died,
        undecided=state.undecided,
        openings=tuple(
            (each.seat, skill) for each in state.players if (skill := openings.unused(state, each))
        ),
        enemies=tuple(named for seat, named in state.enemies.items() if state.player(seat).alive),
        employers=tuple(named for seat, named in state.employers.items() if state.player(seat).alive),
    )
