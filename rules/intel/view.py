"""The only way out for a secret: `view` copies named fields in, and never blanks any out."""

from dataclasses import dataclass
from functools import reduce
from typing import TYPE_CHECKING, NamedTuple

from rules.core.model import Note, SeatId
from rules.core.turn_count import count_of
from rules.core.waiting import Call, Waiting
from rules.intel import deliveries
from rules.intel.box import Box, Character, Colour, Identity, Intel, Skill, Split
from rules.intel.past_turns import PastTurn, past_turns
from rules.intel.play import Flight, OpenEffect, Play, Resolved, ThisTurn, Triggered, Use
from rules.intel.referee import legality, triggers
from rules.intel.state import (
    Declaration,
    Delivery,
    Exit,
    Handover,
    HeldMission,
    LastTurn,
    Legacy,
    Naming,
    Offer,
    Options,
    Pending,
    Player,
    State,
    Status,
    Win,
)
from rules.intel.tracking import ledger, open_effects, turns, unsettled

if TYPE_CHECKING:
    from rules.intel.edition import Edition


class SeatView(NamedTuple):
    seat: SeatId
    status: Status
    intel: tuple[Intel, ...]
    ready: bool
    looked: bool
    character: Character | None  # only when face up
    face_down: bool
    revealed: bool
    identity: Identity | None  # only when revealed
    held_mission: HeldMission | None  # only once shown
    one_short: tuple[Colour, ...] = ()  # one more of these would kill or could win


class PendingView(NamedTuple):
    id: int
    seat: SeatId
    what: Note
    fatal: bool
    author: str
    author_is_host: bool
    offer: Offer | None
    senders: tuple[SeatId, ...] = ()  # who may be named for its card
    kind: str = "gain"
    intel: Intel | None = None  # that arrives, if it is one card
    sender: SeatId | None = None  # of that card
    accomplices: tuple[SeatId, ...] = ()
    is_sent: bool = False  # as this turn's intel
    then: tuple[Note, ...] = ()  # what a skill does first
    answers: tuple[Play, ...] = ()  # the face-up skills that could
    is_one_play: bool = False  # `then` is the rest of the same card or skill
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
class Secret:
    """What one seat alone may know."""

    seat: SeatId
    identity: Identity | None
    character: Character | None
    offered: tuple[Character, ...]  # after the deal, only while the choice is still to be made
    reads_differently: bool
    held_mission: HeldMission | None
    seen: tuple[Seen, ...]
    usable: tuple[Skill, ...]
    triggered: tuple[Triggered, ...]


@dataclass(frozen=True)
class Public:
    edition: "Edition"
    box: Box
    options: Options
    split: Split
    stage: str
    seats: tuple[SeatView, ...]
    turn: SeatId
    turn_number: int  # for a command to name
    turn_shown: int  # for people to read: corrections don't count
    next_turn: SeatId | None  # who plays after the current player
    sender: SeatId  # of the next intel to be recorded
    ending: bool  # the turn's intel has landed, and it passes once nothing from it is unsettled
    last_turn: LastTurn | None  # while it can be taken up again
    past_turns: tuple[PastTurn, ...]  # the last few, newest first
    turn_candidates: tuple[SeatId, ...]  # whose turn it may really be
    phase: str  # as far as the turn is known to have got
    known_phase: str | None  # None while nothing has said where the table is
    exits: tuple[Exit, ...]
    handovers: tuple[Handover, ...]
    deliveries: tuple[Delivery, ...] | None  # oldest first; None while the table has them switched off
    pending: tuple[PendingView, ...]
    claims: tuple[SeatId, ...]
    declarations: tuple[Declaration, ...]
    wins: tuple[Win, ...]
    sends: int
    may_send: int
    this_turn: ThisTurn
    guided: bool
    moment: int
    stack: tuple[Play, ...]
    resolved: tuple[Resolved, ...]
    priority: tuple[SeatId, ...]
    last_actor: SeatId | None
    announced: bool
    window_spent: bool
    flight: Flight | None
    locked: tuple[SeatId, ...]
    lured: tuple[SeatId, ...]
    triggered: tuple[Triggered, ...]
    nudged: tuple[SeatId, ...]
    open_effects: tuple[OpenEffect, ...]
    used_skills: tuple[Use, ...]
    named: tuple[Naming, ...]  # by the living
    dying: tuple[SeatId, ...]
    rescuing: SeatId | None
    unsaved: tuple[SeatId, ...]
    asking: tuple[SeatId, ...]
    just_died: tuple[SeatId, ...]
    undecided: tuple[SeatId, ...]
    death_skill: Play | None  # face up, and waited for
    partner: SeatId | None
    # From `Edition.public_facts`:
    partners: tuple[tuple[SeatId, SeatId], ...] = ()  # a skill's owner, and whom they may pick to win with
    openings: tuple[tuple[SeatId, Skill], ...] = ()  # skills for the start of the game, yet to be used
    legacies: tuple[Legacy, ...] = ()
    allied: bool = False  # the two factions win together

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
        return Waiting(Call(self.turn, f"turn {self.turn_number}"), tuple(asked) or self._called())

    def _called(self) -> tuple[Call, ...]:
        """A rescue round or an open window calls each seat in its place, whatever they hold."""
        flight, sender = self.flight if self.guided else None, self.this_turn.sender
        heirs = tuple(Call(each.heir, f"legacy {each.dead}") for each in self.legacies)
        if self.rescuing:
            return Call(self.asking[0], f"rescue {self.rescuing}"), *heirs
        called = []
        if self.guided and self.priority and (self.stack or (flight and flight.accepted)):
            called.append(Call(self.priority[0], f"answer {self.moment}"))
        elif flight:
            called.append(Call(flight.at, "intel"))
        if sender and sender != self.turn:
            called.append(Call(sender, "send"))
        return *called, *heirs


@dataclass(frozen=True)
class View:
    public: Public
    secret: Secret | None

    def waiting(self) -> Waiting:
        return self.public.waiting()


_last: tuple[State, Public] | None = None


def view(state: State, viewer: SeatId | None) -> View:
    """Every screen at a table asks in turn about the same frozen state, so its public part is kept."""
    global _last
    known = _last if _last and _last[0] is state else (state, _public(state))
    _last, own = known, next((player for player in state.players if player.seat == viewer), None)
    return View(known[1], _secret(state, own) if own else None)


def _secret(state: State, player: Player) -> Secret:
    character = state.character_of(player)
    is_choosing = bool(player.offered) and not player.ready  # the choice comes before the identity
    return Secret(
        seat=player.seat,
        identity=None if is_choosing else player.identity,
        character=character,
        usable=tuple(each for each in character.skills if state.edition.is_usable(state, player, each))
        if character
        else (),
        triggered=tuple(each for each in state.triggered if each.seat == player.seat),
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


def _seat(state: State, player: Player) -> SeatView:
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
        one_short=ledger.deciding_colours(state, player),
    )


def _pending(state: State, pending: Pending) -> PendingView:
    doomed, after = ledger.doomed(state, pending.changes), reduce(ledger.written, pending.changes, state)
    return PendingView(
        id=pending.id,
        seat=pending.change.seat,
        what=ledger.description(state, pending.change),
        fatal=bool(doomed),
        author=pending.author,
        author_is_host=pending.author_is_host,
        offer=pending.offers[0] if pending.confirmed else None,
        senders=ledger.possible_senders(state),
        kind=pending.change.kind,
        intel=pending.change.add[0] if pending.change.kind in ("gain", "accept") else None,
        sender=pending.change.sender,
        accomplices=pending.change.accomplices,
        is_sent=pending.change.way == "sent" and pending.change.turn in (None, count_of(state).number),
        then=tuple(ledger.skill_note(each) for each in pending.then),
        answers=triggers.answers_to(state, pending.changes),
        is_one_play=all(each.effect and each.sender == pending.change.sender for each in pending.changes),
        doomed=doomed,
        held=tuple((each.seat, each.intel) for each in after.players),
    )


def _public(state: State) -> Public:
    remembers = state.options.history or state.stage == "over"
    face_down = (seat for seat in state.living_from(state.turn) if state.is_face_down(state.player(seat)))
    return Public(
        edition=state.edition,
        box=state.box,
        options=state.options,
        split=state.options.split or state.box.splits.get(len(state.players), ((0, 0, 0),))[0],
        stage=state.stage,
        seats=tuple(_seat(state, player) for player in state.players),
        turn=state.turn,
        turn_number=state.turn_number,
        turn_shown=count_of(state).number,
        next_turn=state.next_to_play(state.turn),
        sender=turns.next_sender(state),
        ending=turns.is_ending(state),
        last_turn=turns.resumable(state),
        past_turns=past_turns(state),
        turn_candidates=turns.candidates(state),
        phase=state.phase,
        known_phase=turns.known_phase(state),
        exits=state.exits,
        handovers=state.handovers,
        deliveries=deliveries.reconciled(state).deliveries if remembers else None,
        pending=tuple(_pending(state, pending) for pending in state.pending),
        claims=state.claims,
        declarations=state.declarations,
        wins=state.wins,
        sends=state.sends,
        may_send=state.may_send,
        this_turn=state.this_turn,
        guided=state.guided,
        moment=state.moment,
        stack=state.stack,
        resolved=state.resolved,
        last_actor=state.last_actor,
        announced=state.announced,
        window_spent=state.window_spent,
        flight=state.flight,
        locked=state.locked,
        lured=state.lured,
        used_skills=state.used_skills,
        dying=state.dying,
        rescuing=state.rescuing,
        unsaved=state.unsaved,
        asking=state.asking,
        just_died=state.just_died,
        undecided=state.undecided,
        death_skill=unsettled.death_skill(state),
        partner=state.partner,
        priority=tuple(legality.priority(state)),
        triggered=tuple(each for each in state.triggered if each.public),
        nudged=tuple(face_down) if state.nudge else (),
        open_effects=tuple(
            each.but(seats=tuple(open_effects.open_seats(state, each))) for each in state.open_effects
        ),
        named=tuple(each for each in state.named if state.player(each.seat).alive),
        **state.edition.public_facts(state),
    )
