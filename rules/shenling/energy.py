"""Energy, and who is still in play. A counter alone never ends anything: a slip of the thumb moves it."""

from rules.core.game import Step
from rules.core.model import Actor, Note, Refusal, SeatId, note
from rules.shenling import turns
from rules.shenling.commands import ChangeEnergy, ConfirmOut, ConfirmWin, EndByHand, Leave, Reinstate
from rules.shenling.state import MAX_ENERGY, Exit, State, Status


def _settled(state: State, said: Note) -> Step[State]:
    """Find the last god standing, or else see that the turn is with someone in play."""
    living = state.living
    if not living:
        return Step(state.but(ending="all_fell"), (said, note("sl.all_fell", "reading", "energy")))
    # One blow can take the last two gods to 0, and then the order of confirming mustn't pick a winner.
    if len(living) == 1 and living[0].god > 0:
        won = note("sl.wins_last_god", "community", "energy", who=living[0].seat)
        return Step(state.but(ending="last_god", winners=(living[0].seat,)), (said, won))
    if state.player(state.turn).status != "alive":
        state = turns.passed_on(state)
        return Step(state, (said, note("sl.turn_set", who=state.turn)))
    return Step(state, (said,))


def change_energy(state: State, command: ChangeEnergy, actor: Actor) -> Step[State]:
    seat, counter = command.seat, command.counter
    was = getattr(state.living_player(seat), counter)
    now = command.counted(was, MAX_ENERGY)
    if now == was and not command.before:
        raise Refusal("sl.out_of_bounds", field="sl.energy", least=0, most=MAX_ENERGY)
    code = "sl.energy_unchanged" if now == was else "sl.energy_changed"
    said = note(code, entry="energy", who=seat, counter=f"sl.{counter}", was=was, now=now)
    return _settled(state.edited(seat, **{counter: now}), said)


def _exited(state: State, seat: SeatId, status: Status) -> State:
    return state.edited(seat, status=status).but(exits=(*state.exits, Exit(seat, status, state.turn_number)))


def confirm_out(state: State, command: ConfirmOut, actor: Actor) -> Step[State]:
    seat = command.seat
    if not state.is_falling(state.living_player(seat)):
        raise Refusal("sl.still_standing", "community", "energy", who=seat)
    return _settled(_exited(state, seat, "out"), note("sl.out", "community", "energy", who=seat))


def leave(state: State, command: Leave, actor: Actor) -> Step[State]:
    seat = state.living_player(command.seat).seat
    return _settled(_exited(state, seat, "left"), note("sl.left", who=seat))


def reinstate(state: State, command: Reinstate, actor: Actor) -> Step[State]:
    player = state.player(command.seat)
    if player.status == "alive":
        raise Refusal("already_so")
    exits = tuple(each for each in state.exits if each.seat != player.seat)
    after = state.edited(player.seat, status="alive", god=max(player.god, 1)).but(exits=exits)
    return Step(after, (note("sl.reinstated", who=player.seat),))


def confirm_win(state: State, command: ConfirmWin, actor: Actor) -> Step[State]:
    player = state.living_player(command.seat)
    if not state.is_ascending(player):
        raise Refusal("sl.not_ascending", "table", "energy", who=player.seat)
    said = note("sl.wins_race", "table", "energy", who=player.seat, energy=state.options.race_energy)
    return Step(state.but(ending="race", winners=(player.seat,)), (said,))


def end_by_hand(state: State, command: EndByHand, actor: Actor) -> Step[State]:
    actor.require_host()
    winners = tuple(sorted({state.player(seat).seat for seat in command.winners}, key=state.order.index))
    wins = (note("sl.wins_by_hand", "table", who=seat) for seat in winners)
    return Step(state.but(ending="by_hand", winners=winners), (note("sl.ended_by_hand"), *wins))
