"""Entries in the public record, and everything that follows from one, settled in one place."""

from rules.core.model import Note, Refusal, SeatId, note
from rules.fengsheng import missions, skills, travel, triggers, victory
from rules.fengsheng.box import COLOURS, DECISIVE, FACTION_COLOUR, Intel, count
from rules.fengsheng.draft import Draft
from rules.fengsheng.state import Entry, Exit, Player, State
from rules.fengsheng.turns import begin_turn

MAX_INTEL = 20


def _without(player: Player, removed: tuple[Intel, ...]) -> list[Intel]:
    intel = list(player.intel)
    for card in removed:
        if card not in intel:
            raise Refusal("fs.no_such_intel", who=player.seat, intel=card)
        intel.remove(card)
    return intel


def written(state: State, entry: Entry) -> State:
    """The state with the entry's intel in place, and nothing settled."""
    giver = state.player(entry.giver or entry.seat)
    held = {player.seat: list(player.intel) for player in state.players}
    held[giver.seat] = _without(giver, entry.remove)
    held[entry.seat] += entry.add
    if len(held[entry.seat]) > MAX_INTEL:
        raise Refusal("fs.too_much_intel", limit=MAX_INTEL)
    changed = {giver.seat, entry.seat}
    players = (p.but(intel=tuple(held[p.seat])) if p.seat in changed else p for p in state.players)
    return state.but(players=tuple(players))


def is_fatal(state: State, entry: Entry) -> bool:
    player = written(state, entry).player(entry.seat)
    return player.alive and count(player.intel, "black") >= DECISIVE


def possible_senders(state: State) -> tuple[SeatId, ...]:
    """The living, and then the dead: some skills place a card as their owner dies."""
    return (*(each.seat for each in state.living), *(each.seat for each in state.deaths))


def is_exposed(state: State, player: Player) -> bool:
    shown = state.shown_skills(player)
    return player.alive and any(s.power == "exposed" and len(player.intel) >= s.count for s in shown)


def could_decide(state: State, entry: Entry) -> bool:
    """Whether the entry could kill or win, whatever the seat's secrets are."""
    if entry.kind == "choose":  # a mission may be met already
        return bool(state.player(entry.seat).intel or state.exits)
    if entry.kind in ("out", "leave", "revive", "recast") or is_fatal(state, entry):
        return True
    before, after = state.player(entry.seat), written(state, entry).player(entry.seat)
    if is_exposed(state, after):
        return True
    if not after.alive or not entry.add:
        return False
    for identity, colour in FACTION_COLOUR.items():
        possible = not before.revealed or before.identity == identity
        if possible and count(before.intel, colour) < DECISIVE <= count(after.intel, colour):
            return True
    if before.character is None or (before.revealed and before.identity != "drifter"):
        return False
    shown = state.shown_character(before)
    # A card that is face down is one that starts so, unless it was turned down in play.
    candidates = [shown] if shown else [c for c in state.box.characters if c.face_down or before.turned_down]
    return any(
        missions.collects(each.mission, after.intel) and not missions.collects(each.mission, before.intel)
        for each in candidates
    )


def description(state: State, entry: Entry) -> Note:
    code = f"fs.{entry.kind}"
    if entry.kind in ("gain", "accept", "burn"):
        return note(code, who=entry.seat, intel=(*entry.add, *entry.remove)[0])
    if entry.giver:
        return note(code, who=entry.giver, whom=entry.seat, intel=entry.add[0])
    if entry.kind == "correct":
        intel = written(state, entry).player(entry.seat).intel
        red, blue, black = (count(intel, colour) for colour in COLOURS)
        return note(code, who=entry.seat, red=red, blue=blue, black=black)
    if entry.covered:
        return note("fs.recast_covered", who=entry.seat)
    if entry.kind == "recast" and entry.character:
        return note(code, who=entry.seat, name=state.box.character(entry.character).name)
    return note(code, who=entry.seat)


def write(draft: Draft, entry: Entry) -> None:
    draft.notes.append(description(draft.state, entry))
    draft.state = written(draft.state, entry)
    if entry.add and entry.chore is None:
        triggers.forget(draft)
    if entry.kind == "accept" and draft.state.flight:
        draft.set(flight=None, locked=(), lured=(), passes=(), resolved=(), phase="play_again")
        draft.move_on()
    elif entry.kind == "gain" and entry.chore is None and not draft.state.guided and not draft.state.flight:
        # Track isn't told of the sending, so this is the intel that a 锁定 from Ask was waiting for.
        draft.set(locked=(), lured=())
    elif entry.kind == "recast":
        draft.edit(entry.seat, character=entry.character, face_up=not entry.covered, ready=True, offered=())
    elif entry.kind == "choose" and entry.character:
        draft.edit(entry.seat, character=entry.character, ready=True, offered=())
        draft.tells = True  # even a card that stays down shows that it is one that starts so
        if (
            draft.state.player(entry.seat).revealed
            or not draft.state.box.character(entry.character).face_down
        ):
            draft.turn_up(entry.seat)
    elif entry.kind == "revive":
        draft.edit(entry.seat, status="alive")
        draft.set(exits=tuple(each for each in draft.state.exits if each.seat != entry.seat))
    skills.tick_chore(draft, entry.chore, entry.giver or entry.seat)


def wins_before_dying(state: State, entry: Entry) -> bool:
    declarers = {each.seat for each in victory.declarations(written(state, entry))}
    return state.options.first == "victory" and entry.seat in declarers


def settle(draft: Draft, entry: Entry, *, heir: SeatId | None = None) -> None:
    """After `write`: death, then victory, then the skills that the entry sets off."""
    seat, turn = entry.seat, draft.state.turn
    player = draft.state.player(seat)
    if draft.state.options.first == "victory" and victory.settle(draft):
        return
    killed = player.alive and count(player.intel, "black") >= DECISIVE
    if killed:
        if entry.sender:
            draft.say("killed", "rules", "death", who=seat, whom=entry.sender)
        else:
            draft.say("died", "rules", "death", who=seat)
        true_intel = count(player.intel, "true")
        _remove(draft, Exit(seat=seat, cause="black", killer=entry.sender, true_intel=true_intel), heir)
    elif entry.kind in ("out", "leave"):
        _remove(draft, Exit(seat=seat, cause="out" if entry.kind == "out" else "left"))
    if victory.settle(draft):
        return
    if is_exposed(draft.state, draft.state.player(seat)):
        draft.say("exposed", "community", player.character, who=seat)
        _remove(draft, Exit(seat=seat, cause="out"))
        if victory.settle(draft):
            return
    if entry.kind in ("gain", "accept"):
        happening = triggers.Happening(
            "receipt", entry.sender, seat, intel=entry.add[0], sent=entry.kind == "accept", turn=turn
        )
        # Track isn't told of the sending. A cue decides nothing, so it may rest on the turn marker.
        if entry.kind == "gain" and entry.chore is None and not draft.state.guided:
            happening = happening._replace(by=entry.sender if killed else turn, sent=True)
        triggers.announce(draft, happening)
    if killed:
        triggers.announce(draft, triggers.Happening("death", entry.sender, seat, turn=turn))


def _remove(draft: Draft, leaving: Exit, heir: SeatId | None = None) -> None:
    seat = leaving.seat
    draft.edit(seat, status="left" if leaving.cause == "left" else "dead")
    draft.set(exits=(*draft.state.exits, leaving))
    if heir:
        draft.edit(heir, identity=draft.state.player(seat).identity, revealed=False)
        draft.edit(seat, identity=None, revealed=True)
        # Judging a claim would now test the new identity, which is secret.
        victory.drop_claims(draft, heir)
    if leaving.cause == "left":
        victory.drop_claims(draft, seat)
    else:
        draft.reveal(seat)
    skills.tick_chore(draft, None, seat)

    state = draft.state
    if not state.living:
        draft.set(flight=None)
    elif state.turn == seat:
        if state.flight:
            draft.say("intel_discarded", "reading", "death", who=seat)
        begin_turn(draft, state.living_after(seat)[0])
        draft.say("turn_set", who=draft.state.turn)
    elif state.flight and state.flight.at == seat:
        travel.pass_on(draft, state.flight)
    elif state.stack:
        # The last seat that the table was waiting for may be the one that has gone.
        waiting = [each for each in state.living if each.seat not in state.passes]
        draft.set(passes=state.passes if waiting else ())
