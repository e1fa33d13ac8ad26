"""All the intel that one card or skill moves, entered as one step."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from rules.core.game import Command
from rules.core.model import Refusal
from rules.intel import commands as c
from rules.intel.play import Moved, OpenEffect, Play, effects_of, entry_for, play_name
from rules.intel.referee import effects, legality, skills
from rules.intel.referee.triggers import skills_now
from rules.intel.state import Change, Pending, State
from rules.intel.step import StepBuilder
from rules.intel.tracking import ledger, open_effects, recording, turns, unsettled


class MoveIntel(Command):
    """A card or a skill is used, and these are its cards. With `effect`, it was waiting for them."""

    play: Play
    cards: tuple[Moved, ...]
    effect: int | None = None
    pending: int | None = None  # the waiting entry that set it off, and that is checked along with it

    def echo(self) -> str | None:
        """As if its first card were entered by hand."""
        for card in self.cards[:1]:
            if card.giver and card.taker:
                return c.Move(seat=card.giver, intel=card.intel, to=card.taker).echo()
            return (c.Burn if card.giver else c.RecordIntel)(seat=card.seat, intel=card.intel).echo()
        return None


class Progress(NamedTuple):
    """How far a play's effects have got. Screens and rules go through them in the same way."""

    state: State  # with the cards so far in place
    parts: tuple[OpenEffect, ...]  # what is left, the current one first
    earlier: tuple[Moved, ...] = ()  # the current part's cards
    done: tuple[tuple[OpenEffect, Moved], ...] = ()

    @property
    def choices(self) -> list[Moved]:
        return open_effects.next_cards(self.state, self.parts[0], self.earlier) if self.parts else []

    def settled(self) -> "Progress":
        """At the first part that can do anything."""
        return self if self.choices or not self.parts else self.next_part()

    def next_part(self) -> "Progress":
        rest = self.parts[1:]
        rest = rest[1:] if rest and rest[0].effect.instead and self.earlier else rest
        return self._replace(parts=rest, earlier=()).settled()

    def after(self, card: Moved) -> "Progress":
        part, state = self.parts[0], self.state
        landed = effects.as_it_lands(state, part, card)
        if landed.seat:
            state = ledger.written(state, effects.change_for(part, landed))
        parts = [open_effects.ticked(part, card.seat), *self.parts[1:]]
        if part.effect.at == "target":  # the card names the target of the later parts too
            parts = [_aimed(each, card) for each in parts]
        return Progress(state, tuple(parts), (*self.earlier, card), (*self.done, (part, landed))).settled()


def _aimed(part: OpenEffect, card: Moved) -> OpenEffect:
    part = part.but(seats=(card.seat,)) if part.effect.at == "target" else part
    return part.but(takers=(card.seat,)) if part.effect.to == "target" else part


def beginning(state: State, play: Play) -> Progress:
    """For a play that nothing waits on yet."""
    verbs = (each for each in effects_of(state.box, play) if each.moves_intel)
    parts = (part for each in verbs for part in open_effects.parts_of(state, play, each))
    return Progress(state, tuple(parts)).settled()


def waiting(opened: Sequence[OpenEffect], effect_id: int) -> tuple[OpenEffect, ...]:
    """That effect, and the later ones of the same use of its card or skill."""
    found = [each for each in opened if each.id == effect_id]
    for each in opened if found else ():
        is_again = each.effect == found[0].effect
        if each.id == found[-1].id + 1 and each.play == found[0].play and not is_again:
            found.append(each)
    return tuple(found)


def _through(progress: Progress, play: Play, cards: Sequence[Moved]) -> Progress:
    box = progress.state.box
    for card in cards:
        while progress.parts and card not in progress.choices:
            progress = progress.next_part()
        if not progress.parts:
            name, entry = play_name(box, play), entry_for(box, play)
            raise Refusal("fs.cannot_move", "community", entry, name=name, whom=card.seat, intel=card.intel)
        progress = progress.after(card)
    return progress


def _use(builder: StepBuilder, play: Play) -> None:
    """The table has settled its timing aloud. Anyone's word is taken, and uncovers nothing."""
    state, box = builder.state, builder.state.box
    skill = box.skill(play.skill) if play.skill else None
    if not any(each.moves_intel for each in effects_of(box, play)):
        raise Refusal("fs.moves_no_intel")
    if not (skill and skills.outlives_owner(skill) and state.player(play.by).status == "dead"):
        state.living_player(play.by)
    if not state.pending:
        skills.take_up_its_turn(builder, play)
    known = skills.known_to_actor(builder, play.by)
    if skill and known and skill not in skills_now(builder.state, play.by, known):
        builder.edition.require_own(builder.state, play, skill, known)
    if refusal := legality.forbidden(builder.state, play):
        raise refusal
    builder.say("fs.skill_used" if skill else "fs.played", who=play.by, name=play_name(box, play))
    if skill:
        if "show_identity" in skill.costs and builder.actor.seat == play.by:
            builder.show_identity(play.by)
        skills.pay(builder, play, skill)
        used = (play.by, skill.id)
        builder.set(triggered=tuple(each for each in state.triggered if (each.seat, each.skill) != used))


def move_intel(builder: StepBuilder, command: MoveIntel) -> None:
    play, unaimed = command.play, command.play.but(target=None)
    effect = command.effect or next(
        (each.id for each in builder.state.open_effects if each.play == unaimed), None
    )
    if effect is None:
        _use(builder, play)
        parts = tuple(each.but(id=builder.next_serial()) for each in beginning(builder.state, play).parts)
    elif parts := waiting(builder.state.open_effects, effect):
        play = parts[0].play
        builder.say("fs.chore_done", who=play.by)
    else:
        raise Refusal("moved_on")
    joined = recording.find_pending(builder.state, command.pending) if command.pending else None
    if joined and (builder.edition.checks_each_card or joined.change.kind not in recording.AMENDABLE):
        raise Refusal("moved_on")
    before = reduce(ledger.written, joined.changes if joined else (), builder.state)
    done = _through(Progress(before, parts).settled(), play, command.cards).done
    others = before.but(pending=tuple(each for each in before.pending if each != joined))
    others.require_settled(*(seat for _, card in done for seat in (card.giver, card.taker)))
    for card, (part, landed) in zip(command.cards, done, strict=True):
        if card != landed:
            effects.say_kept(builder, play, card)
        if part.effect.turns_down:
            builder.turn_down(play.by)
    builder.set(open_effects=tuple(each for each in builder.state.open_effects if each not in parts))
    landed_cards = [(part, card) for part, card in done if card.seat]
    if not landed_cards and unsettled.death_skill(builder.state) == unaimed:  # so the turn stops waiting
        builder.set(settling=tuple(each for each in builder.state.settling if each != play.by))
    builder.edition.before_moving(builder, play, landed_cards)
    if builder.edition.checks_each_card:
        queues = (each.but(queued=tuple(card for part, card in done if part.id == each.id)) for each in parts)
        builder.set(open_effects=(*builder.state.open_effects, *(each for each in queues if each.queued)))
        enter_queued(builder)
    elif changes := [effects.change_for(part, card) for part, card in landed_cards]:
        enter_as_one(builder, changes, joined)


def enter_queued(builder: StepBuilder) -> None:
    """The next card. Settling it calls this again, so the rest wait behind one that must be confirmed."""
    state = builder.state
    part = next((each for each in state.open_effects if each.queued), None)
    if part is None or state.stage != "playing":
        return
    card, rest = part.queued[0], part.but(queued=part.queued[1:])
    left = (rest if each is part else each for each in state.open_effects if each is not part or rest.queued)
    builder.set(open_effects=tuple(left))
    is_there = card.giver is None or card.intel in state.player(card.giver).intel
    if is_there and state.player(card.taker or card.seat).alive:
        recording.enter(builder, effects.change_for(part, card))
    else:
        enter_queued(builder)


def _could_decide(builder: StepBuilder, changes: Sequence[Change]) -> bool:
    trial = StepBuilder(builder.state, builder.actor)
    for change in changes:
        if ledger.needs_confirming(trial, change):
            return True
        trial.state = ledger.written(trial.state, change)
    return False


def enter_as_one(builder: StepBuilder, changes: list[Change], joined: Pending | None = None) -> None:
    """Nobody wins or dies until all of them are in place."""
    state, actor = builder.state, builder.actor
    turn = joined.change.turn if joined else turns.turn_for(state, changes[0])
    changes = [each.but(turn=turn) for each in changes]
    if joined or (_could_decide(builder, changes) and not state.what_if):
        first, *then = (*(joined.changes if joined else ()), *changes)
        if len(then) > ledger.MAX_INTEL:
            raise Refusal("fs.too_many_effects", limit=ledger.MAX_INTEL)
        # Under a new id, so that nobody confirms the whole having seen only the first part.
        new = Pending(
            id=builder.next_serial(),
            change=first,
            then=tuple(then),
            author=actor.person,
            author_is_host=actor.host,
        )
        in_place = tuple(new if each == joined else each for each in state.pending)
        builder.set(pending=in_place if joined else (*in_place, new))
        builder.notes += [ledger.skill_note(each).but(pending=True) for each in changes]
        return
    for change in changes:
        turns.count_receipt(builder, change)
        ledger.write(builder, change)
    builder.edition.settle(builder, changes)
