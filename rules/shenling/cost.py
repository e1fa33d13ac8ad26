"""费 for the turn: gained by playing cards, spent on recruits."""

from rules.core.game import Step
from rules.core.model import Actor, Note, Refusal, note
from rules.shenling.commands import AddCost, Recruit
from rules.shenling.state import MAX_COST, Kind, Recruited, State
from rules.shenling.turns import caught_up


def _require_tracking(state: State) -> None:
    if not state.options.track_cost:
        raise Refusal("sl.cost_untracked", "table", "cost")


def add_cost(state: State, command: AddCost, actor: Actor) -> Step[State]:
    _require_tracking(state)
    now = command.counted(state.cost, MAX_COST)
    if now == state.cost and not command.before:
        raise Refusal("sl.out_of_bounds", entry="cost", field="sl.cost", least=0, most=MAX_COST)
    code = "sl.cost_unchanged" if now == state.cost else "sl.cost_changed"
    said = note(code, entry="cost", who=state.turn, was=state.cost, now=now)
    return Step(caught_up(state, "play").but(cost=now), (said,))


def recruit(state: State, command: Recruit, actor: Actor) -> Step[State]:
    _require_tracking(state)
    kind, price = command.kind, command.price
    if price < 0:
        raise Refusal("sl.out_of_bounds", entry="cost", field="sl.cost", least=0, most=MAX_COST)
    if price > state.cost:
        raise Refusal("sl.cannot_afford", "rules", "cost", price=price, left=state.cost)
    after = state.but(cost=state.cost - price, recruited=(*state.recruited, Recruited(kind, price)))
    said = note("sl.recruited", None, "recruit", who=state.turn, kind=f"sl.{kind}", price=price)
    return Step(caught_up(after, "recruit"), (said, *recruit_reminders(kind)))


def recruit_reminders(kind: Kind) -> tuple[Note, ...]:
    on_top = note("sl.goes_on_top", "rules", "recruit")
    return (on_top, note("sl.refill", "reading", "recruit")) if kind == "warrior" else (on_top,)
