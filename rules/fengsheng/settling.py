"""What follows a change to the record: rescue, death, victory and skills, in their order."""

from rules.core.model import SeatId
from rules.fengsheng import victory
from rules.intel import commands as c
from rules.intel.box import has_colour
from rules.intel.play import Play
from rules.intel.referee import travel, triggers
from rules.intel.referee.resolution import Resolution
from rules.intel.referee.triggers import Event
from rules.intel.state import Change, Exit, Offer, Player, State
from rules.intel.step import StepBuilder
from rules.intel.tracking import identities, ledger, recording
from rules.intel.tracking.victory import declare_if_won

EXPOSED_AT = 6  # intel, for 败露


def is_exposed(state: State, player: Player) -> bool:
    return player.alive and len(player.intel) >= EXPOSED_AT and bool(state.shown_skill(player, "exposed"))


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
        victory.collects(each.mission, after.intel) and not victory.collects(each.mission, before.intel)
        for each in candidates
        if each.mission
    )


def offers(state: State, change: Change) -> tuple[Offer, ...]:
    """救美 comes first: if she lives there is no identity to take."""
    dying, player = change.seat, state.player(change.seat)
    if state.options.first == "victory" and any(
        each.seat == dying for each in victory.declarations(ledger.written(state, change))
    ):
        return ()
    possible = {"rescue": victory.has_gender(state, player, "woman"), "inherit": not player.revealed}
    return tuple(
        Offer(seat=seat, skill=skill.id)
        for handler in filter(possible.get, possible)
        for seat in state.living_from(state.turn)
        for skill in state.shown_skills(state.player(seat))
        if seat != dying
        and skill.handler == handler
        and state.edition.is_usable(state, state.player(seat), skill)
    )


def after_write(builder: StepBuilder, change: Change) -> None:
    if change.add and change.effect is None:
        triggers.forget(builder)
    if change.kind == "accept" and builder.state.flight:
        travel.end_flight(builder)
    elif change.way == "sent" and not builder.state.guided and not builder.state.flight:
        # Track isn't told of the sending, so this is the intel that a 锁定 from Ask was waiting for.
        builder.set(locked=(), lured=())


def settle(builder: StepBuilder, change: Change, *, heir: SeatId | None = None) -> None:
    """After `write`: death, then victory, then the skills that the change sets off."""
    seat, turn = change.seat, builder.state.turn
    player = builder.state.player(seat)
    if builder.state.options.first == "victory" and declare_if_won(builder):
        return
    killed = ledger.remove_if_gone(builder, change, heir)
    if declare_if_won(builder):
        return
    if is_exposed(builder.state, builder.state.player(seat)):
        builder.say("fs.exposed", "community", player.character, who=seat)
        ledger.remove_seat(builder, Exit(seat=seat, cause="out"))
        if declare_if_won(builder):
            return
    if change.kind in ("gain", "accept"):
        triggers.announce(builder, triggers.receipt(builder.state, change), first=turn)
    if killed:
        triggers.announce(builder, Event("death", change.sender, seat), first=turn)


def settle_with_offer(builder: StepBuilder, change: Change, offer: Offer) -> None:
    skill, owner = builder.state.box.skill(offer.skill), builder.state.box.owner(offer.skill).id
    if skill.handler == "rescue":
        builder.edition.reveal(builder, offer.seat)
        for seat in (change.seat, offer.seat):
            intel = builder.state.player(seat).intel
            builder.edit(seat, intel=tuple(card for card in intel if not has_colour(card, "black")))
        builder.say("fs.rescued", "community", owner, who=offer.seat, whom=change.seat)
        for stale in [each for each in builder.state.pending if each.concerns(offer.seat)]:
            recording.drop_pending(builder, stale)
    inherits = skill.handler == "inherit"
    if inherits:
        builder.say("fs.inherited", "community", owner, who=offer.seat, whom=change.seat)
    settle(builder, change, heir=offer.seat if inherits else None)
    if inherits and builder.state.stage == "playing":
        Resolution(builder).use(Play(by=offer.seat, skill=skill.id))


def after_exit(builder: StepBuilder, seat: SeatId) -> None:
    state = builder.state
    if not state.living:
        builder.set(flight=None)
    elif state.turn == seat:
        if state.flight:
            builder.say("fs.intel_discarded", "reading", "death", who=seat)
    elif state.flight and state.flight.at == seat:
        travel.pass_on(builder, state.flight)
    elif state.stack:
        # The last seat that the table was waiting for may be the one that has gone.
        waiting = [each for each in state.living if each.seat not in state.passes]
        builder.set(passes=state.passes if waiting else ())


def uncover(builder: StepBuilder, command: c.TurnCharacter | c.Reveal) -> None:
    """An identity is shown with its character. 败露 strikes as soon as its card is face up."""
    if isinstance(command, c.Reveal):
        identities.reveal(builder, command)
        builder.turn_up(command.seat)
    else:
        recording.turn_character(builder, command)
    state, seat = builder.state, command.seat
    if is_exposed(state, state.player(seat)) and not any(each.concerns(seat) for each in state.pending):
        recording.enter(builder, Change(kind="out", seat=seat))
