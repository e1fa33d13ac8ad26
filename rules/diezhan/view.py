"""What this box adds to the record's view. It too copies named fields in, and never blanks any out."""

from dataclasses import dataclass

from rules.core.model import SeatId
from rules.core.waiting import Call, Waiting
from rules.diezhan import legacies, turns, victory
from rules.diezhan.model.box import Box
from rules.diezhan.model.referee import Flight, ThisTurn, Use
from rules.diezhan.model.state import Legacy, Options, State
from rules.diezhan.referee import order
from rules.intel.referee.view import RefereedPublic, refereed_fields
from rules.intel.view import RecordView, once_a_step, public_part, secret_part


@dataclass(frozen=True)
class Public(RefereedPublic):
    box: Box
    options: Options
    allied: bool
    just_died: tuple[SeatId, ...]
    dying: tuple[SeatId, ...]
    rescuing: SeatId | None
    asking: tuple[SeatId, ...]
    turn_candidates: tuple[SeatId, ...]
    legacies: tuple[Legacy, ...]
    unsaved: tuple[SeatId, ...]
    flight: Flight | None
    this_turn: ThisTurn
    spent: tuple[Use, ...]
    suitors: tuple[SeatId, ...]  # whom 比翼双飞 may still pick

    def waiting(self) -> Waiting:
        """A rescue round calls each living seat in its place, whatever they hold."""
        waiting = super().waiting()
        if self.stage != "playing" or self.pending:
            return waiting
        heirs = tuple(Call(each.heir, f"legacy {each.dead}") for each in self.legacies)
        if self.rescuing:
            return waiting._replace(others=(Call(self.asking[0], f"rescue {self.rescuing}"), *heirs))
        sender = self.this_turn.sender
        ordered = (Call(sender, "send"),) if sender and sender != self.turn else ()
        return waiting._replace(others=(*waiting.others, *ordered, *heirs))


@dataclass(frozen=True)
class View(RecordView):
    public: Public


def view(state: State, viewer: SeatId | None) -> View:
    own = next((player for player in state.players if player.seat == viewer), None)
    return View(_public(state), secret_part(state, own) if own else None)


@once_a_step
def _public(state: State) -> Public:
    return Public(
        **vars(public_part(state)),
        **refereed_fields(state, order.priority(state)),
        allied=victory.is_allied(state),
        just_died=state.just_died,
        dying=state.dying,
        rescuing=state.rescuing,
        asking=state.asking,
        turn_candidates=turns.candidates(state),
        legacies=legacies.open_legacies(state),
        unsaved=state.unsaved,
        this_turn=state.this_turn,
        spent=state.spent,
        suitors=tuple(victory.unpaired(state)),
    )
