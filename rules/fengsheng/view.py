"""The only way out for a secret: `view` copies named fields in, and never blanks any out."""

from typing import NamedTuple

from rules.core.model import Note, SeatId
from rules.core.turn_count import count_of
from rules.fengsheng import ledger, skills, stack, victory
from rules.fengsheng.box import Box, Character, Identity, Intel, PhaseId, Skill, Split
from rules.fengsheng.state import (
    Chore,
    Cue,
    Declaration,
    Exit,
    Flight,
    Offer,
    Options,
    Pending,
    Play,
    Player,
    Resolved,
    State,
    Status,
    Win,
)
from rules.fengsheng.triggers import is_usable


class SeatView(NamedTuple):
    seat: SeatId
    status: Status
    intel: tuple[Intel, ...]
    ready: bool
    character: Character | None  # only when face up
    face_down: bool
    revealed: bool
    identity: Identity | None  # only when revealed


class PendingView(NamedTuple):
    id: int
    seat: SeatId
    what: Note
    fatal: bool
    author: str
    author_is_host: bool
    offer: Offer | None
    senders: tuple[SeatId, ...] = ()  # who may be named for a fatal card


class Secret(NamedTuple):
    """What one seat alone may know."""

    seat: SeatId
    identity: Identity | None
    character: Character | None
    offered: tuple[Character, ...]  # after the deal, only while the choice is still to be made
    reads_differently: bool
    usable: tuple[Skill, ...]
    cues: tuple[Cue, ...]


class Public(NamedTuple):
    box: Box
    options: Options
    split: Split
    stage: str
    seats: tuple[SeatView, ...]
    turn: SeatId
    turn_number: int  # for a command to name
    turn_shown: int  # for people to read: corrections don't count
    phase: PhaseId
    exits: tuple[Exit, ...]
    guided: bool
    moment: int
    stack: tuple[Play, ...]
    priority: tuple[SeatId, ...]
    last_actor: SeatId | None
    flight: Flight | None
    sends: int
    locked: tuple[SeatId, ...]
    lured: tuple[SeatId, ...]
    resolved: tuple[Resolved, ...]
    cues: tuple[Cue, ...]
    nudged: tuple[SeatId, ...]
    chores: tuple[Chore, ...]
    pending: tuple[PendingView, ...]
    claims: tuple[SeatId, ...]
    declarations: tuple[Declaration, ...]
    partners: tuple[tuple[SeatId, SeatId], ...]  # a declarer with 风度, and whom he may pick
    chosen: tuple[SeatId, ...]
    wins: tuple[Win, ...]

    def seat(self, seat: SeatId) -> SeatView:
        return next(each for each in self.seats if each.seat == seat)

    @property
    def living(self) -> list[SeatId]:
        return [each.seat for each in self.seats if each.status == "alive"]


class View(NamedTuple):
    public: Public
    secret: Secret | None


def view(state: State, viewer: SeatId | None) -> View:
    own = next((player for player in state.players if player.seat == viewer), None)
    return View(_public(state), _secret(state, own) if own else None)


def _secret(state: State, player: Player) -> Secret:
    character = state.character_of(player)
    return Secret(
        seat=player.seat,
        identity=player.identity,
        character=character,
        offered=tuple(state.box.character(each) for each in player.offered),
        reads_differently=player.reads_differently,
        usable=tuple(skill for skill in character.skills if is_usable(skill, player)) if character else (),
        cues=tuple(cue for cue in state.cues if cue.seat == player.seat),
    )


def _seat(state: State, player: Player) -> SeatView:
    return SeatView(
        seat=player.seat,
        status=player.status,
        intel=player.intel,
        ready=player.ready,
        character=state.shown_character(player),
        face_down=state.is_face_down(player),
        revealed=player.revealed,
        identity=player.identity if player.revealed else None,
    )


def _pending(state: State, pending: Pending) -> PendingView:
    fatal = ledger.is_fatal(state, pending.entry)
    return PendingView(
        id=pending.id,
        seat=pending.entry.seat,
        what=ledger.description(state, pending.entry),
        fatal=fatal,
        author=pending.author,
        author_is_host=pending.author_is_host,
        offer=pending.offers[0] if pending.confirmed else None,
        senders=ledger.possible_senders(state) if fatal else (),
    )


def _public(state: State) -> Public:
    face_down = tuple(
        seat for seat in state.living_from(state.turn) if state.is_face_down(state.player(seat))
    )
    return Public(
        box=state.box,
        options=state.options,
        split=state.options.split or state.box.splits.get(len(state.players), ((0, 0, 0),))[0],
        stage=state.stage,
        seats=tuple(_seat(state, player) for player in state.players),
        turn=state.turn,
        turn_number=state.turn_number,
        turn_shown=count_of(state).number,
        phase=state.phase,
        exits=state.exits,
        guided=state.guided,
        moment=state.moment,
        stack=state.stack,
        priority=tuple(stack.priority(state)),
        last_actor=state.last_actor,
        flight=state.flight,
        sends=state.sends,
        locked=state.locked,
        lured=state.lured,
        resolved=state.resolved,
        cues=tuple(cue for cue in state.cues if cue.public),
        nudged=face_down if state.nudge else (),
        chores=tuple(chore.but(seats=tuple(skills.open_seats(state, chore))) for chore in state.chores),
        pending=tuple(_pending(state, pending) for pending in state.pending),
        claims=state.claims,
        declarations=state.declarations,
        partners=tuple(
            (each.seat, partner)
            for each in state.declarations
            for partner in victory.partners(state, each.seat)
        ),
        chosen=state.chosen,
        wins=state.wins,
    )
