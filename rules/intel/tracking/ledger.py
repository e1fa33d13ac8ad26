"""Changes to the public record: judging one, writing it, and taking a seat out of play."""

from collections.abc import Sequence
from functools import reduce
from typing import Literal

from rules.core.model import Note, Refusal, SeatId, note
from rules.intel import deliveries
from rules.intel.box import COLOURS, DECISIVE, FACTION_COLOUR, Colour, Identity, Intel, count
from rules.intel.state import Change, Delivery, Exit, Player, State
from rules.intel.step import StepBuilder
from rules.intel.tracking import open_effects, victory
from rules.intel.tracking.turns import begin_turn

MAX_INTEL = 20
EXITS: dict[str, Literal["out", "left", "forfeited"]] = {
    "out": "out",
    "leave": "left",
    "forfeit": "forfeited",
}


def _without(player: Player, removed: tuple[Intel, ...]) -> list[Intel]:
    intel = list(player.intel)
    for card in removed:
        if card not in intel:
            raise Refusal("fs.no_such_intel", who=player.seat, intel=card)
        intel.remove(card)
    return intel


def written(state: State, change: Change) -> State:
    """The state with the change's intel in place, and nothing settled."""
    giver = state.player(change.giver or change.seat)
    held = {player.seat: list(player.intel) for player in state.players}
    held[giver.seat] = _without(giver, change.remove)
    held[change.seat] += change.add
    if len(held[change.seat]) > MAX_INTEL:
        raise Refusal("fs.too_much_intel", limit=MAX_INTEL)
    changed = {giver.seat, change.seat}
    players = (p.but(intel=tuple(held[p.seat])) if p.seat in changed else p for p in state.players)
    return state.but(players=tuple(players))


def has_fatal_intel(player: Player) -> bool:
    return player.alive and count(player.intel, "black") >= DECISIVE


def one_short(intel: tuple[Intel, ...], shown: Identity | None) -> list[Colour]:
    """The colours of which one more would kill or could win, given the identity that the table has seen."""
    winning = (colour for identity, colour in FACTION_COLOUR.items() if shown in (None, identity))
    decisive: list[Colour] = [*winning, "black"]
    return [colour for colour in decisive if count(intel, colour) == DECISIVE - 1]


def deciding_colours(state: State, player: Player) -> tuple[Colour, ...]:
    """As `one_short`, and those that would complete a mission which the table has seen."""
    if state.stage != "playing" or not player.alive:
        return ()
    found = one_short(player.intel, player.identity if player.revealed else None)
    meets = state.edition.meets_open_mission
    if (player.revealed or player.seat in state.spares_shown) and not meets(state, player):
        with_one_more = {each: player.but(intel=(*player.intel, each)) for each in FACTION_COLOUR.values()}
        found += [colour for colour, after in with_one_more.items() if meets(state, after)]
    return tuple(colour for colour in COLOURS if colour in found)


def doomed(state: State, changes: Sequence[Change]) -> tuple[SeatId, ...]:
    """The seats that these changes, taken as one, bring to three black."""
    after = reduce(written, changes, state).players
    return tuple(
        now.seat for now in after if has_fatal_intel(now) and not has_fatal_intel(state.player(now.seat))
    )


def is_fatal(state: State, change: Change) -> bool:
    return change.seat in doomed(state, [change])


def possible_senders(state: State) -> tuple[SeatId, ...]:
    """The living, and then the dead: some skills place a card as their owner dies."""
    return (*(each.seat for each in state.living), *(each.seat for each in state.deaths))


def needs_confirming(builder: StepBuilder, change: Change) -> bool:
    """Whether the change could kill or win, whatever the seat's secrets are."""
    state = builder.state
    if change.kind == "choose":  # a mission may be met already
        return bool(state.player(change.seat).intel or state.exits)
    if change.kind in (*EXITS, "revive", "recast", "turn_end", "check") or is_fatal(state, change):
        return True
    touched = (change.seat, change.giver or change.seat)
    if change.kind == "correct" and any(each.seat in touched for each in state.deaths):
        return True  # missions rest on who killed, and on what the dead held
    before, after = state.player(change.seat), written(state, change).player(change.seat)
    for identity, colour in FACTION_COLOUR.items():
        possible = after.alive and (not before.revealed or before.identity == identity)
        if possible and count(before.intel, colour) < DECISIVE <= count(after.intel, colour):
            return True
    return builder.edition.could_decide(state, before, after)


def correction_note(state: State, card: Delivery, *, deletes: bool) -> Note:
    """For an intel that is to stand as `card`, or to be deleted."""
    was, who, intel = deliveries.whole(deliveries.reconciled(state).deliveries, card.id), card.to, card.intel
    if was is None and card.turn and card.sender and state.options.history:
        return note("fs.forgotten_sent", who=who, whom=card.sender, intel=intel, number=card.turn)
    if was is None:
        return note("fs.forgotten", who=who, intel=intel)
    if deletes:
        return note("fs.intel_deleted", who=who, intel=intel)
    if was.intel != intel:
        return note("fs.colour_set", who=who, was=was.intel, intel=intel)
    if was.to != who:
        return note("fs.holder_set", who=who, whom=was.to, intel=intel)
    if was.gone != card.gone:
        return note("fs.burn" if card.gone else "fs.intel_restored", who=who, intel=intel)
    if card.sender:
        return note("fs.sender_set", who=who, whom=card.sender, intel=intel)
    return note("fs.sender_unknown", who=who, intel=intel)


def description(state: State, change: Change) -> Note:
    if change.kind == "correct" and change.about:
        return correction_note(state, change.about, deletes=not (change.add or change.about.gone))
    code = f"fs.{change.kind}"
    if change.kind == "gain" and change.how == "placed" and not change.sender:
        return note("fs.gain_placed", who=change.seat, intel=change.add[0])
    if change.kind == "gain" and change.way == "sent" and change.sender and state.options.history:
        return note("fs.gain_sent", who=change.seat, whom=change.sender, intel=change.add[0])
    if change.kind in ("gain", "accept", "burn"):
        return note(code, who=change.seat, intel=(*change.add, *change.remove)[0])
    if change.giver:
        return note(code, who=change.giver, whom=change.seat, intel=change.add[0])
    if change.kind == "correct":
        intel = written(state, change).player(change.seat).intel
        red, blue, black = (count(intel, colour) for colour in COLOURS)
        return note(code, who=change.seat, red=red, blue=blue, black=black)
    if change.covered:
        return note("fs.recast_covered", who=change.seat)
    if change.kind == "recast" and change.character:
        return note(code, who=change.seat, name=state.box.character(change.character).name)
    return note(code, who=change.seat)


def skill_note(change: Change) -> Note:
    if change.giver:
        return note("fs.move", who=change.giver, whom=change.seat, intel=change.add[0])
    if change.add:
        return note("fs.gain_placed", who=change.seat, intel=change.add[0])
    return note("fs.burn", who=change.seat, intel=change.remove[0])


def _as_corrected(death: Exit, before: State, after: State) -> Exit:
    """A death follows its seat's intel: how much of it was true, and who sent the fatal one."""
    seat = death.seat
    more = count(after.player(seat).intel, "true") - count(before.player(seat).intel, "true")
    was, now = ([d.sender for d in state.deliveries if d.fatal and d.to == seat] for state in (before, after))
    if now and now != was:
        death = death.but(
            killer=now[0], accomplices=tuple(each for each in death.accomplices if each != now[0])
        )
    return death.but(true_intel=max(0, death.true_intel + more))


def write(builder: StepBuilder, change: Change) -> None:
    before, is_correction = builder.state, change.kind == "correct"
    builder.notes.append(description(before, change))
    listed = deliveries.after(before, change, is_fatal=is_correction and is_fatal(before, change))
    builder.state = written(before, change).but(deliveries=listed)
    if is_correction and change.about:  # nothing has happened at the table, so what is under way stays
        builder.set(exits=tuple(_as_corrected(each, before, builder.state) for each in before.exits))
        return
    if change.kind == "recast":
        builder.edit(
            change.seat, character=change.character, face_up=not change.covered, ready=True, offered=()
        )
    elif change.kind == "choose" and change.character:
        builder.edit(change.seat, character=change.character, ready=True, offered=())
        builder.tells = True  # even a card that stays down shows that it is one that starts so
        if (
            builder.state.player(change.seat).revealed
            or not builder.state.box.character(change.character).face_down
        ):
            builder.turn_up(change.seat)
    elif change.kind == "revive":
        builder.edit(change.seat, status="alive")
        builder.set(exits=tuple(each for each in builder.state.exits if each.seat != change.seat))
        builder.set(deliveries=deliveries.without_fatal(builder.state, change.seat))
    builder.set(just_died=(), undecided=())  # play has gone on, and nothing more was shown
    builder.edition.after_write(builder, change)
    open_effects.tick_off(builder, change.effect, change.giver or change.seat)


def remove_if_gone(builder: StepBuilder, change: Change, heir: SeatId | None = None) -> bool:
    """Take out the seat that a written change kills or sends away, and say whether black intel killed it."""
    seat, player = change.seat, builder.state.player(change.seat)
    leaving = Exit(seat=seat, cause=EXITS.get(change.kind, "black"), true_intel=count(player.intel, "true"))
    if change.kind in EXITS:
        remove_seat(builder, leaving)
        return False
    killed = has_fatal_intel(player)
    if killed:
        if change.sender:
            builder.say("fs.killed", "rules", "death", who=seat, whom=change.sender)
        else:
            builder.say("fs.died", "rules", "death", who=seat)
        for accomplice in change.accomplices:
            builder.say("fs.kill_shared", "rules", "killer", who=seat, whom=accomplice)
        builder.set(deliveries=deliveries.with_fatal(builder.state, seat))
        remove_seat(builder, leaving.but(killer=change.sender, accomplices=change.accomplices), heir)
    return killed


def remove_seat(builder: StepBuilder, leaving: Exit, heir: SeatId | None = None) -> None:
    """An `heir` takes the seat's identity unseen."""
    seat = leaving.seat
    builder.edit(seat, status="dead" if leaving.is_death else leaving.cause)
    builder.set(exits=(*builder.state.exits, leaving))
    if heir:
        builder.edit(heir, identity=builder.state.player(seat).identity, revealed=False)
        builder.edit(seat, identity=None, revealed=True)
        # Judging a claim would now test the new identity, which is secret.
        victory.drop_claims(builder, heir)
    if not leaving.is_death:
        victory.drop_claims(builder, seat)
    elif builder.edition.death_shows_identity(builder, seat):
        builder.edition.reveal(builder, seat)
    open_effects.tick_off(builder, None, seat)
    builder.edition.after_exit(builder, seat)
    if builder.state.living and builder.state.turn == seat and builder.edition.exit_ends_turn(leaving):
        begin_turn(builder, builder.state.living_after(seat)[0], after_exit=True)
        builder.say("fs.turn_set", who=builder.state.turn)
