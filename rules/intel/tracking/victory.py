"""A win comes in two steps: who declares and why, and then, once the host opens it, everyone who wins."""

from rules.core.model import Actor, Refusal, SeatId, Source
from rules.intel.box import FACTION_COLOUR, IDENTITIES, Identity
from rules.intel.commands import Claim, EndByHand, JudgeClaim, OpenAll
from rules.intel.state import Declaration, Player, State, Win
from rules.intel.step import StepBuilder


def declare_if_won(builder: StepBuilder) -> bool:
    """Declare for everyone who qualifies at this moment, and say whether anyone does."""
    found = builder.edition.declarations(builder.state)
    if found:
        declare(builder, found)
    return bool(found)


def declare(builder: StepBuilder, found: list[Declaration]) -> None:
    builder.set(stage="declared", declarations=(*builder.state.declarations, *found))
    builder.edition.after_declaration(builder)
    builder.tells = True
    for each in found:
        source: Source = (
            "rules" if each.reason in ("faction", "mission", "true_intel", "spare") else "community"
        )
        builder.say(
            f"fs.declared_{each.reason}",
            "table" if each.reason == "agreed" else source,
            "victory",
            who=each.seat,
        )
        builder.edition.reveal(builder, each.seat)
    _overtake_pending(builder)
    if builder.state.what_if:
        _open(builder, builder.edition.wins(builder.state))


def declare_all_dead(builder: StepBuilder) -> None:
    """Nobody wins, unless someone now claims to have won by dying."""
    builder.say("fs.all_dead", "reading", "all-dead")
    declare(builder, [])


def _overtake_pending(builder: StepBuilder) -> None:
    for pending in builder.state.pending:
        builder.say("fs.entry_overtaken", who=pending.change.seat)
    builder.set(pending=())


def drop_claims(builder: StepBuilder, *seats: SeatId) -> None:
    for seat in builder.state.claims:
        if seat in seats:
            builder.say("fs.claim_dropped", who=seat)
    builder.set(claims=tuple(each for each in builder.state.claims if each not in seats))


def winning_sides(state: State) -> tuple[Identity, ...]:
    """The sides to credit. A skill, or the table's ruling, can let someone win without their faction."""
    winners = {win.seat for win in state.wins if win.how != "chosen"}
    sides = {state.player(seat).identity for seat in winners}
    if len(sides) > 1 or all(win.how != "by_hand" for win in state.wins):
        passed_over = (each for each in state.players if each.seat not in winners and not each.has_quit)
        sides -= {each.identity for each in passed_over if each.identity in FACTION_COLOUR}
    return tuple(each for each in IDENTITIES if each in sides)


def _open(builder: StepBuilder, found: list[Win]) -> None:
    state, first_reasons = builder.state, {win.seat: win for win in reversed(found)}
    winners = [first_reasons[seat] for seat in state.order if seat in first_reasons]
    players = (
        each.but(revealed=True, face_up=each.character is not None, offered=()) for each in state.players
    )
    builder.set(stage="over", wins=tuple(winners), players=tuple(players))
    builder.tells = True
    for win in winners:
        source: Source = "table" if win.how in ("together", "by_hand") else "community"
        builder.say(
            f"fs.wins_{win.how}", "rules" if win.how == "faction" else source, "victory", who=win.seat
        )
    _overtake_pending(builder)
    drop_claims(builder, *state.claims)


def open_all(builder: StepBuilder, command: OpenAll) -> None:
    builder.actor.require_host()
    if builder.state.claims:
        raise Refusal("fs.claim_first", who=builder.state.claims[0])
    builder.say("fs.opened")
    _open(builder, builder.edition.wins(builder.state))


def end_by_hand(builder: StepBuilder, command: EndByHand) -> None:
    builder.actor.require_host()
    named = {builder.state.player(seat).seat for seat in command.winners}
    builder.say("fs.ended_by_hand")
    builder.set(declarations=())
    _open(builder, [Win(seat=seat, how="by_hand") for seat in builder.state.order if seat in named])


def _require_able_to_win(builder: StepBuilder, player: Player) -> None:
    if not player.alive and not builder.edition.may_claim_when_dead(builder.state, player):
        raise Refusal("fs.mission_needs_life", "community", "victory", who=player.seat)


def claim(builder: StepBuilder, command: Claim) -> None:
    """Anyone may claim, whatever their identity: a refusal would give it away."""
    state, seat = builder.state, command.seat
    builder.actor.require_owner(seat, or_host=True)
    player = state.player(seat)
    if player.has_quit or player.identity is None:
        raise Refusal("fs.cannot_claim", "reading", "victory", who=seat)
    if seat in state.claims or any(each.seat == seat for each in state.declarations):
        raise Refusal("already_so")
    _require_able_to_win(builder, player)
    builder.set(claims=(*state.claims, seat))
    builder.say("fs.claimed", who=seat)
    builder.edition.reveal(builder, seat)


def may_judge(actor: Actor, claimant: SeatId) -> bool:
    return actor.seat != claimant or actor.alone


def judge_claim(builder: StepBuilder, command: JudgeClaim) -> None:
    state, seat = builder.state, command.seat
    if seat not in state.claims:
        raise Refusal("moved_on")
    builder.set(claims=tuple(each for each in state.claims if each != seat))
    if not command.upheld:
        builder.say("fs.claim_failed", who=seat)
        return
    if not may_judge(builder.actor, seat):
        raise Refusal("fs.second_person")
    _require_able_to_win(builder, state.player(seat))
    if any(pending.confirmed for pending in state.pending):
        raise Refusal("fs.confirm_first", who=state.pending[0].change.seat)
    declare(builder, [builder.edition.upheld(builder, command)])
