"""The only way out for a secret: `view` copies named fields in, and never blanks any out."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple, TypeVar

from rules.core.model import Note, SeatId
from rules.core.turn_count import count_of
from rules.core.waiting import Call, Waiting
from rules.intel import deliveries, ledger
from rules.intel.box import BaseBox, BaseCharacter, Identity, Intel, Split
from rules.intel.state import (
    BaseOptions,
    Declaration,
    Delivery,
    Exit,
    Handover,
    HeldMission,
    Offer,
    Pending,
    Player,
    RecordState,
    Status,
    Win,
)

StateT = TypeVar("StateT", bound=RecordState)
PublicT = TypeVar("PublicT", bound="RecordPublic")


class SeatView(NamedTuple):
    seat: SeatId
    status: Status
    intel: tuple[Intel, ...]
    ready: bool
    looked: bool
    character: BaseCharacter | None  # only when face up
    face_down: bool
    revealed: bool
    identity: Identity | None  # only when revealed
    held_mission: HeldMission | None  # only once shown


class PendingView(NamedTuple):
    id: int
    seat: SeatId
    what: Note
    fatal: bool
    author: str
    author_is_host: bool
    offer: Offer | None
    senders: tuple[SeatId, ...] = ()  # who may be named for a fatal card
    kind: str = "gain"
    then: tuple[Note, ...] = ()  # what a skill does first
    doomed: tuple[SeatId, ...] = ()
    held: tuple[tuple[SeatId, tuple[Intel, ...]], ...] = ()  # each seat's intel, if it is confirmed


class Seen(NamedTuple):
    """An identity that this seat alone was shown."""

    seat: SeatId
    dealt_to: SeatId
    identity: Identity
    mission: HeldMission | None
    is_new: bool  # in this turn


@dataclass(frozen=True)
class RecordSecret:
    """What one seat alone may know."""

    seat: SeatId
    identity: Identity | None
    character: BaseCharacter | None
    offered: tuple[BaseCharacter, ...]  # after the deal, only while the choice is still to be made
    reads_differently: bool
    held_mission: HeldMission | None
    seen: tuple[Seen, ...]


@dataclass(frozen=True)
class RecordPublic:
    box: BaseBox
    options: BaseOptions
    split: Split
    stage: str
    seats: tuple[SeatView, ...]
    turn: SeatId
    turn_number: int  # for a command to name
    turn_shown: int  # for people to read: corrections don't count
    next_turn: SeatId | None  # who plays after the current player
    has_sent: bool  # intel from the current player has landed in this turn
    phase: str
    stepping: bool  # the table steps through phases, so `phase` is true
    exits: tuple[Exit, ...]
    handovers: tuple[Handover, ...]
    deliveries: tuple[Delivery, ...] | None  # oldest first; None while the table has them switched off
    pending: tuple[PendingView, ...]
    claims: tuple[SeatId, ...]
    declarations: tuple[Declaration, ...]
    wins: tuple[Win, ...]

    def seat(self, seat: SeatId) -> SeatView:
        return next(each for each in self.seats if each.seat == seat)

    @property
    def living(self) -> list[SeatId]:
        return [each.seat for each in self.seats if each.status == "alive"]

    def waiting(self) -> Waiting:
        if self.stage == "choosing":
            return Waiting(others=tuple(Call(each.seat, "choose") for each in self.seats if not each.ready))
        if self.stage != "playing":
            return Waiting()
        asked = (
            Call(each.offer.seat, f"offer {each.id}") if each.offer else Call(each.seat, f"confirm {each.id}")
            for each in self.pending[:1]
        )
        # Nobody has to end a turn, so the marker may reach a player only once their intel has landed.
        is_spent = self.has_sent and not self.stepping
        following = self.next_turn if is_spent and not self.pending else None
        up_next = (Call(following, f"after {self.turn_number}"),) if following else ()
        return Waiting(Call(self.turn, f"turn {self.turn_number}"), (*asked, *up_next), is_spent)


@dataclass(frozen=True)
class RecordView:
    public: RecordPublic
    secret: RecordSecret | None

    def waiting(self) -> Waiting:
        return self.public.waiting()


def once_a_step(public: Callable[[StateT], PublicT]) -> Callable[[StateT], PublicT]:
    """Every screen at a table asks in turn about the same frozen state."""
    last: tuple[StateT, PublicT] | None = None

    def remembered(state: StateT) -> PublicT:
        nonlocal last
        known = last
        if known is None or known[0] is not state:
            known = last = state, public(state)
        return known[1]

    return remembered


def view(state: RecordState, viewer: SeatId | None) -> RecordView:
    own = next((player for player in state.players if player.seat == viewer), None)
    return RecordView(public_part(state), secret_part(state, own) if own else None)


def secret_part(state: RecordState, player: Player) -> RecordSecret:
    is_choosing = bool(player.offered) and not player.ready  # the choice comes before the identity
    return RecordSecret(
        seat=player.seat,
        identity=None if is_choosing else player.identity,
        character=state.character_of(player),
        offered=tuple(state.box.character(each) for each in player.offered),
        reads_differently=player.reads_differently,
        held_mission=None if is_choosing else state.held_mission(player.mission),
        seen=tuple(
            Seen(
                each.seat,
                each.dealt_to,
                each.identity,
                state.held_mission(each.mission),
                each.turn_number == state.turn_number,
            )
            for each in state.glimpses
            if each.viewer == player.seat
        ),
    )


def _seat(state: RecordState, player: Player) -> SeatView:
    return SeatView(
        seat=player.seat,
        status=player.status,
        intel=player.intel,
        ready=player.ready,
        looked=player.looked,
        character=state.shown_character(player),
        face_down=state.is_face_down(player),
        revealed=player.revealed,
        identity=player.identity if player.revealed else None,
        held_mission=state.held_mission(player.mission) if state.shows_held_mission(player) else None,
    )


def _pending(state: RecordState, pending: Pending) -> PendingView:
    doomed, after = ledger.doomed(state, pending.changes), reduce(ledger.written, pending.changes, state)
    return PendingView(
        id=pending.id,
        seat=pending.entry.seat,
        what=ledger.description(state, pending.entry),
        fatal=bool(doomed),
        author=pending.author,
        author_is_host=pending.author_is_host,
        offer=pending.offers[0] if pending.confirmed else None,
        senders=ledger.possible_senders(state) if doomed else (),
        kind=pending.entry.kind,
        then=tuple(ledger.skill_note(each) for each in pending.then),
        doomed=doomed,
        held=tuple((each.seat, each.intel) for each in after.players),
    )


def public_part(state: RecordState) -> RecordPublic:
    has_sent = deliveries.has_sent(state) or not state.player(state.turn).alive
    remembers = state.options.history or state.stage == "over"
    return RecordPublic(
        box=state.box,
        options=state.options,
        split=state.options.split or state.box.splits.get(len(state.players), ((0, 0, 0),))[0],
        stage=state.stage,
        seats=tuple(_seat(state, player) for player in state.players),
        turn=state.turn,
        turn_number=state.turn_number,
        turn_shown=count_of(state).number,
        next_turn=state.next_to_play(state.turn),
        has_sent=has_sent,
        phase=state.phase,
        stepping=state.phase != state.box.phases[0].id or (state.stepped and not has_sent),
        exits=state.exits,
        handovers=state.handovers,
        deliveries=deliveries.accounted(state).deliveries if remembers else None,
        pending=tuple(_pending(state, pending) for pending in state.pending),
        claims=state.claims,
        declarations=state.declarations,
        wins=state.wins,
    )
