"""What skills do with identities and characters, which the app holds. The log says only that it happened."""

from collections.abc import Iterable, Sequence

from rules.core.model import Refusal, SeatId, shuffled
from rules.intel.box import Character
from rules.intel.commands import Reveal, ShowTo
from rules.intel.state import Glimpse, Handover, State
from rules.intel.step import StepBuilder
from rules.intel.tracking import victory


def _dealt_to(state: State, seat: SeatId) -> SeatId:
    for each in reversed(state.handovers):
        seat = each.dead if each.heir == seat else seat
    return seat


def let_see(builder: StepBuilder, viewer: SeatId, seat: SeatId, *, with_mission: bool) -> None:
    state = builder.state
    player = state.player(seat)
    if player.identity is None or state.living_player(viewer).seat == seat:
        raise Refusal("already_so")
    glimpse = Glimpse(
        viewer=viewer,
        seat=seat,
        dealt_to=_dealt_to(state, seat),
        identity=player.identity,
        mission=player.mission if with_mission else None,
        turn_number=state.turn_number,
    )
    builder.set(glimpses=tuple(dict.fromkeys((*state.glimpses, glimpse))))
    builder.tells = True
    builder.say("fs.shown_to", who=seat, whom=viewer)


def show_to(builder: StepBuilder, command: ShowTo) -> None:
    """Not even the host may do it for them: the host could name themselves."""
    builder.actor.require_owner(command.seat)
    let_see(builder, command.to, command.seat, with_mission=False)


def reveal(builder: StepBuilder, command: Reveal) -> None:
    """The character stays as it lies, since its skills depend on that."""
    builder.actor.require_owner(command.seat, or_host=True)
    player = builder.state.player(command.seat)
    if player.revealed or player.identity is None:
        raise Refusal("already_so")
    builder.show_identity(player.seat)


def hand_over(builder: StepBuilder, heir: SeatId, dead: SeatId) -> None:
    taken = builder.state.player(dead)
    builder.edit(heir, identity=taken.identity, mission=taken.mission, revealed=False)
    builder.edit(dead, identity=None, mission=None, revealed=True)
    builder.set(handovers=(*builder.state.handovers, Handover(heir=heir, dead=dead)))
    builder.tells = True
    builder.say("fs.inherited", "community", builder.state.player(heir).character, who=heir, whom=dead)
    victory.drop_claims(builder, heir, dead)


def spares(state: State, characters: Iterable[Character], draws: Sequence[int]) -> list[Character]:
    """Those of these that nobody holds or is choosing between, shuffled."""
    held = {each for player in state.players for each in (player.character, *player.offered)}
    found = [each for each in characters if each.id not in held]
    if not found:
        raise Refusal("fs.too_few_characters", needed=1, has=0)
    return shuffled(found, draws)
