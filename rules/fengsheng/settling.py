"""What follows a change to the record in this box: rescue, death, victory and skills, in their order."""

from rules.core.model import SeatId
from rules.fengsheng import missions, victory
from rules.fengsheng.model.state import State
from rules.fengsheng.referee import skills, travel, triggers
from rules.fengsheng.referee.triggers import is_usable
from rules.intel import ledger, recording
from rules.intel.box import has_colour
from rules.intel.builder import StepBuilder
from rules.intel.referee.timing import advance_moment
from rules.intel.state import Exit, Offer, Player, RecordChange
from rules.intel.victory import declare_if_won


def is_exposed(state: State, player: Player) -> bool:
    shown = state.shown_skills(player)
    return player.alive and any(s.power == "exposed" and len(player.intel) >= s.count for s in shown)


def could_decide(state: State, before: Player, after: Player) -> bool:
    if is_exposed(state, after):
        return True
    if not after.alive:
        return False
    if before.character is None or (before.revealed and before.identity != "drifter"):
        return False
    shown = state.shown_character(before)
    # A card that is face down is one that starts so, unless it was turned down in play.
    candidates = [shown] if shown else [c for c in state.box.characters if c.face_down or before.turned_down]
    return any(
        missions.collects(each.mission, after.intel) and not missions.collects(each.mission, before.intel)
        for each in candidates
    )


def offers(state: State, change: RecordChange) -> tuple[Offer, ...]:
    """救美 comes first: if she lives there is no identity to take."""
    dying, player = change.seat, state.player(change.seat)
    if state.options.first == "victory" and any(
        each.seat == dying for each in victory.declarations(ledger.written(state, change))
    ):
        return ()
    possible = {"rescue": missions.has_gender(state, player, "woman"), "inherit": not player.revealed}
    return tuple(
        Offer(seat=seat, skill=skill.id)
        for power in filter(possible.get, possible)
        for seat in state.living_from(state.turn)
        for skill in state.shown_skills(state.player(seat))
        if seat != dying and skill.power == power and is_usable(skill, state.player(seat))
    )


def after_write(builder: StepBuilder[State], change: RecordChange) -> None:
    if change.add and change.chore is None:
        triggers.clear_cues(builder)
    if change.kind == "accept" and builder.state.flight:
        builder.set(flight=None, locked=(), lured=(), passes=(), resolved=(), phase="play_again")
        advance_moment(builder)
    elif change.way == "sent" and not builder.state.guided and not builder.state.flight:
        # Track isn't told of the sending, so this is the intel that a 锁定 from Ask was waiting for.
        builder.set(locked=(), lured=())
    skills.tick_chore(builder, change.chore, change.giver or change.seat)


def settle(builder: StepBuilder[State], change: RecordChange, *, heir: SeatId | None = None) -> None:
    """After `write`: death, then victory, then the skills that the change sets off."""
    seat, turn = change.seat, builder.state.turn
    player = builder.state.player(seat)
    if builder.state.options.first == "victory" and declare_if_won(builder):
        return
    killed = ledger.remove_if_gone(builder, change, heir)
    if declare_if_won(builder):
        return
    if is_exposed(builder.state, builder.state.player(seat)):
        builder.say("exposed", "community", player.character, who=seat)
        ledger.remove_seat(builder, Exit(seat=seat, cause="out"))
        if declare_if_won(builder):
            return
    if change.kind in ("gain", "accept"):
        # A cue decides nothing, so it may rest on a guessed sender.
        happening = triggers.Happening(
            "receipt", change.sender, seat, intel=change.add[0], sent=change.way == "sent", turn=turn
        )
        triggers.announce(builder, happening)
    if killed:
        triggers.announce(builder, triggers.Happening("death", change.sender, seat, turn=turn))


def settle_with_offer(builder: StepBuilder[State], change: RecordChange, offer: Offer) -> None:
    skill = builder.state.box.skill(offer.skill)
    if skill.power == "rescue":
        builder.reveal(offer.seat)
        for seat in (change.seat, offer.seat):
            intel = builder.state.player(seat).intel
            builder.edit(seat, intel=tuple(card for card in intel if not has_colour(card, "black")))
        builder.say("rescued", "community", "masked_man", who=offer.seat, whom=change.seat)
        for stale in [each for each in builder.state.pending if each.concerns(offer.seat)]:
            recording.drop_pending(builder, stale)
    inherits = skill.power == "inherit"
    if inherits:
        builder.say("inherited", "community", "perfume", who=offer.seat, whom=change.seat)
    settle(builder, change, heir=offer.seat if inherits else None)
    if inherits and builder.state.stage == "playing":
        skills.take_effect(builder, offer.seat, skill, None)


def after_exit(builder: StepBuilder[State], seat: SeatId) -> None:
    skills.tick_chore(builder, None, seat)
    state = builder.state
    if not state.living:
        builder.set(flight=None)
    elif state.turn == seat:
        if state.flight:
            builder.say("intel_discarded", "reading", "death", who=seat)
    elif state.flight and state.flight.at == seat:
        travel.pass_on(builder, state.flight)
    elif state.stack:
        # The last seat that the table was waiting for may be the one that has gone.
        waiting = [each for each in state.living if each.seat not in state.passes]
        builder.set(passes=state.passes if waiting else ())
