"""Dealing in one pass: a screen goes round once, and each player chooses and then looks.

A seat draws its identity as it fixes its character, so nobody chooses knowing their side. Public characters
stay down until the deal is complete.
"""

from rules.core.game import Chance
from rules.core.model import Refusal, SeatId, shuffled
from rules.intel import dealing
from rules.intel.builder import StepBuilder
from rules.intel.state import StateT


class Seal(Chance):
    """I keep the character that I chose, and draw my identity."""

    seat: SeatId


class PassOn(Chance):
    """I have looked, and the screen goes to the next player."""

    seat: SeatId


def seal(builder: StepBuilder[StateT], command: Seal) -> None:
    builder.actor.require_owner(command.seat)
    player = builder.state.player(command.seat)
    if not player.ready:
        raise Refusal("fs.choose_first")
    if player.identity is None:
        drawn = shuffled(dealing.undealt(builder.state), command.draws)[0]
        dealing.draw_identity(builder, player.seat, drawn, command.draws)
    builder.final = True


def pass_on(builder: StepBuilder[StateT], command: PassOn) -> None:
    builder.actor.require_owner(command.seat)
    if builder.state.stage == "choosing" and builder.state.player(command.seat).identity is None:
        raise Refusal("fs.look_first")
    builder.edit(builder.state.player(command.seat).seat, looked=True)
    state = builder.state
    # Once others have begun to play, their steps must stay within undo's reach.
    builder.final = state.turn_number == 1 and not state.deliveries
    if state.stage == "choosing" and all(player.looked for player in state.players):
        dealing.deal_rest(builder, command.draws)
