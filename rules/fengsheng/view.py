"""What this box adds to the record's view. It too copies named fields in, and never blanks any out."""

from dataclasses import dataclass

from rules.core.model import SeatId
from rules.fengsheng import victory
from rules.fengsheng.model.box import Box, Character, Skill
from rules.fengsheng.model.state import Chore, Flight, Options, State
from rules.fengsheng.referee import skills, stack
from rules.fengsheng.referee.triggers import is_usable
from rules.intel.referee.model import Cue
from rules.intel.referee.view import RefereedPublic, refereed_fields
from rules.intel.state import Player
from rules.intel.view import RecordSecret, RecordView, once_a_step, public_part, secret_part


@dataclass(frozen=True)
class Secret(RecordSecret):
    character: Character | None
    usable: tuple[Skill, ...]
    cues: tuple[Cue, ...]


@dataclass(frozen=True)
class Public(RefereedPublic):
    box: Box
    options: Options
    flight: Flight | None
    lured: tuple[SeatId, ...]
    nudged: tuple[SeatId, ...]
    chores: tuple[Chore, ...]
    partners: tuple[tuple[SeatId, SeatId], ...]  # a declarer with 风度, and whom he may pick
    chosen: tuple[SeatId, ...]


@dataclass(frozen=True)
class View(RecordView):
    public: Public
    secret: Secret | None


def view(state: State, viewer: SeatId | None) -> View:
    own = next((player for player in state.players if player.seat == viewer), None)
    return View(_public(state), _secret(state, own) if own else None)


def _secret(state: State, player: Player) -> Secret:
    character = state.character_of(player)
    return Secret(
        **vars(secret_part(state, player)),
        usable=tuple(skill for skill in character.skills if is_usable(skill, player)) if character else (),
        cues=tuple(cue for cue in state.cues if cue.seat == player.seat),
    )


@once_a_step
def _public(state: State) -> Public:
    face_down = tuple(
        seat for seat in state.living_from(state.turn) if state.is_face_down(state.player(seat))
    )
    return Public(
        **vars(public_part(state)),
        **refereed_fields(state, stack.priority(state)),
        lured=state.lured,
        nudged=face_down if state.nudge else (),
        chores=tuple(chore.but(seats=tuple(skills.open_seats(state, chore))) for chore in state.chores),
        partners=tuple(
            (each.seat, partner)
            for each in state.declarations
            for partner in victory.partners(state, each.seat)
        ),
        chosen=state.chosen,
    )
