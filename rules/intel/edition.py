"""All that may differ between the editions of 风声. The defaults are the plainest reading of the game."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

from pydantic import create_model

from rules.core.game import Command
from rules.core.model import Note, Refusal, SeatId, Source, Words
from rules.intel import commands as c
from rules.intel.box import FACTION_COLOUR, Box, Character, Skill
from rules.intel.citations import Citations, Cited
from rules.intel.play import (
    Moved,
    OpenEffect,
    Play,
    Resolved,
    Triggered,
    card_of,
    entry_for,
    play_name,
    printed_usage,
)
from rules.intel.referee.resolution import Handler, Resolution
from rules.intel.referee.triggers import Event
from rules.intel.state import Change, Declaration, Exit, Offer, Player, State, Win
from rules.intel.step import StepBuilder
from rules.intel.tracking import ledger, victory

Rule = Callable[[StepBuilder, Any], None]


class Method(NamedTuple):
    """A way to send intel."""

    sent: Cited
    direction: Literal[1, -1] = 1
    is_aimed: bool = False  # it goes straight to one seat
    face_up: bool = False


class OtherPlay(NamedTuple):
    """A play that has no key of its own."""

    play: Play
    skill: Skill | None = None  # the one that is used, or that lets one card stand in for another


class Choice(NamedTuple):
    """One way to finish saying a play."""

    label: Words | str  # a name, or a catalogue term
    play: Play


class Consequence(NamedTuple):
    """One thing that would follow if the travelling intel were kept."""

    what: Note
    text: Words | None = None  # of the skill or mission, or the characters that are meant
    ends_game: bool = False  # whatever the secrets are


def skill_plays(by: SeatId, character: Character, *, is_known: bool) -> Iterator[OtherPlay]:
    """A card is played as another only by a character that the table can see."""
    for skill in character.skills:
        if skill.kind == "declared":
            yield OtherPlay(Play(by=by, skill=skill.id), skill)
        elif is_known:
            yield from (
                OtherPlay(Play(by=by, card=each.card, stand_in=each.real), skill) for each in skill.stands_in
            )


class Edition:
    id: ClassVar[str]
    seats: ClassVar[range] = range(3, 10)
    offered: ClassVar[int] = 2  # characters that a seat chooses between
    conditions: ClassVar[tuple[str, ...]] = ()  # of missions
    citations: ClassVar[Citations] = Citations()
    # Its own commands, and any that it rules on differently: during play, and once a win is declared
    rules: ClassVar[dict[type[Command], Rule]] = {}
    rules_once_declared: ClassVar[dict[type[Command], Rule]] = {}

    def __init__(self) -> None:
        self.state_type = create_model("State", __base__=State)
        self.state_type.edition = self

    def public_facts(self, state: State) -> dict[str, Any]:
        """The fields of the public view that only this edition works out."""
        return {}

    # Turns

    asks_whose_turn: ClassVar[bool] = False  # before anything decisive, since missions rest on it

    def holds_turn_end(self, builder: StepBuilder, carried: c.RecordIntel | None) -> bool:
        """Take over ending the turn, and then recording any intel of the next player's that ends it."""
        return False

    def must_send(self, state: State) -> bool:
        """A what-if may leave the sending out."""
        return not state.what_if

    def has_sent_enough(self, state: State) -> bool:
        return state.sends >= state.may_send

    # Intel and deaths

    def could_decide(self, state: State, before: Player, after: Player) -> bool:
        """Whether a mission or a skill could make this change of intel decisive, on public facts alone."""
        return False

    def meets_open_mission(self, state: State, player: Player) -> bool:
        """Whether the seat's intel meets a mission that the whole table knows it to have."""
        return False

    def answered(
        self, builder: StepBuilder, changes: Sequence[Change], command: c.Confirm
    ) -> Sequence[Change]:
        """Take in what is asked of whoever confirms, and give the changes as they are to be written."""
        state, first = builder.state, changes[0]
        if not ledger.is_fatal(state, first):
            return changes
        if command.killer is None:
            raise Refusal("fs.name_the_sender")
        killer = None if command.killer == "nobody" else state.player(command.killer).seat
        return [first.but(sender=killer), *changes[1:]]

    def offers(self, state: State, change: Change) -> tuple[Offer, ...]:
        """Who may step in before a confirmed fatal change is written, in the order of asking."""
        return ()

    checks_each_card: ClassVar[bool] = False  # of a card or a skill that moves several; or else all as one

    def before_moving(
        self, builder: StepBuilder, play: Play, moved: Sequence[tuple[OpenEffect, Moved]]
    ) -> None:
        """A card or a skill is about to move these."""

    def after_write(self, builder: StepBuilder, change: Change) -> None:
        """Keep the referee in step with a change that has just been written."""

    def settle(self, builder: StepBuilder, changes: Sequence[Change], offer: Offer | None = None) -> None:
        """Deaths, victory and skills in the edition's order, once all these are written."""
        if not victory.declare_if_won(builder):
            for change in changes:
                ledger.remove_if_gone(builder, change)
            victory.declare_if_won(builder)

    def reveal(self, builder: StepBuilder, seat: SeatId) -> None:
        """All that a death, a claim or a declaration shows."""
        builder.show_identity(seat)
        builder.turn_up(seat)

    def death_shows_identity(self, builder: StepBuilder, seat: SeatId) -> bool:
        return True

    def exit_ends_turn(self, leaving: Exit) -> bool:
        return True

    def after_exit(self, builder: StepBuilder, seat: SeatId) -> None:
        """A seat has left play. If it had the turn, that passes on afterwards."""

    # Victory

    def declarations(self, state: State) -> list[Declaration]:
        """Everyone who must declare a win at this moment."""
        if found := [player.seat for player in state.players if state.has_faction_intel(player)]:
            return [Declaration(seat=seat, reason="faction") for seat in found]
        return [
            Declaration(seat=each.seat, reason="last_player")
            for each in state.living
            if state.living == [each]
        ]

    def may_claim_when_dead(self, state: State, player: Player) -> bool:
        """Judged on public facts alone."""
        return True

    def upheld(self, builder: StepBuilder, command: c.JudgeClaim) -> Declaration:
        """The real cards outrank the record, which a table that only dealt has never kept."""
        for_faction = builder.state.player(command.seat).identity in FACTION_COLOUR
        return Declaration(seat=command.seat, reason="agreed" if for_faction else "claim")

    def after_declaration(self, builder: StepBuilder) -> None:
        """Play has stopped, so drop whatever was under way."""

    def wins(self, state: State) -> list[Win]:
        """Everyone who wins by the declarations. A seat that is listed twice wins for its first reason."""
        return state.declarers_and_allies()

    # Sending

    methods: ClassVar[dict[str, Method]] = {}  # by catalogue term; Ask assumes the first
    reverses: ClassVar[bool] = False  # a sender may choose the direction
    says_accept: ClassVar[bool] = False  # the others may act between `SayAccept` and `Accept`
    phase_once_accepted: ClassVar[str | None] = None
    phase_after_sending: ClassVar[str] = "end"

    @property
    def aimed_method(self) -> str:
        return next(name for name, method in self.methods.items() if method.is_aimed)

    def after_passing(self, builder: StepBuilder) -> None:
        """The intel has been passed on to another seat."""

    def after_accepting(self, builder: StepBuilder) -> None:
        """A seat has said that it accepts."""

    def after_effects(self, builder: StepBuilder) -> None:
        """Play has gone on, so a skill that was waiting for its cards moved none."""
        builder.set(open_effects=())

    def before_receiving(self, builder: StepBuilder, command: c.Accept) -> None:
        """The intel is about to be turned up."""
        self.after_effects(builder)

    def skills_before_settling(self, state: State, change: Change) -> list[Note]:
        """Those that a receipt sets off, where they come before any win or death."""
        return []

    def consequences(self, before: State, after: State, change: Change) -> list[Consequence]:
        """What Ask says would follow a receipt. `after` is where the rules end if nobody has an identity."""
        return []

    # Who may play what

    has_stack: ClassVar[bool] = True  # or else each play resolves at once
    order_entry: ClassVar[str] = "response"  # the lookup entry on who acts when
    moments: ClassVar[tuple[str, ...]] = ()  # that a `Usage` may name
    # Those from which Ask infers where the intel had got to
    moments_with_intel: ClassVar[tuple[str, ...]] = ()
    moments_before_intel: ClassVar[tuple[str, ...]] = ()
    moments_once_accepted: ClassVar[tuple[str, ...]] = ()

    def asking_order(self, state: State) -> list[SeatId]:
        return state.living_after(state.stack[-1].by) if state.stack else state.living_from(state.turn)

    def priority_note(self, state: State) -> Note | None:
        """Who may act first, and why."""
        return None

    def require_asking(self, state: State) -> None:
        """Refuse a pass while nobody is being asked."""
        if not state.stack:
            raise Refusal("fs.stack_empty")

    def after_all_pass(self, builder: StepBuilder) -> None:
        """Any stack then resolves."""

    def order_of_plays(self, state: State) -> list[SeatId]:
        """For plays that are declared at the same moment."""
        return state.living_after(state.last_actor) if state.last_actor else state.living_from(state.turn)

    def together_note(self, state: State, plays: Sequence[Play]) -> Note:
        if state.last_actor:
            return Cited("fs.together_after", "rules", "simultaneous").note(who=state.last_actor)
        return Cited("fs.together_from", "reading", "simultaneous").note(who=state.turn)

    def moment_of(self, state: State, play: Play) -> str | None:
        return printed_usage(state.box, play).moment

    def needs_target(self, state: State, play: Play) -> bool:
        usage = printed_usage(state.box, play)
        return usage.target not in (None, "none") and bool(play.target or not usage.target_optional)

    def implied_target(self, state: State, play: Play) -> SeatId | None:
        """The seat that a play is about without naming it."""
        return None

    def usual_aim(self, state: State) -> int | None:
        """The play that an answer names, unless it says otherwise: the newest card."""
        return next((i for i in reversed(range(len(state.stack))) if not state.stack[i].skill), None)

    def is_answer(self, state: State, play: Play) -> bool:
        return self.moment_of(state, play) == "answer"

    def completed(self, state: State, play: Play) -> Play:
        """With its aim and target filled in. What is refused here can't be overruled: it has no meaning."""
        state.living_player(play.by)
        name = play_name(state.box, play)
        if play.skill and (play.card or state.box.skill(play.skill).kind != "declared"):
            raise self.citations.not_declared.refusal(name=name)
        target, aim = self.implied_target(state, play), None
        if target or self.needs_target(state, play):
            if (named := play.target or target) is None:
                raise Refusal("fs.needs_target", "rules", entry_for(state.box, play), name=name)
            target = state.player(named).seat
        if self.is_answer(state, play):
            if play.aim is not None and not 0 <= play.aim < len(state.stack):
                raise self.citations.no_such_aim.refusal(name=name)
            aim = self.usual_aim(state) if play.aim is None else play.aim
        return play.but(target=target, aim=aim, batch=len(state.stack))

    # The table may overrule these, which are asked in this order

    def batch_objection(self, state: State, play: Play, earlier: Sequence[Play]) -> Refusal | None:
        """`earlier` were declared at the same moment."""
        return None

    def ownership_objection(self, state: State, play: Play) -> Refusal | None:
        return None

    def timing_objection(self, state: State, play: Play) -> Refusal | None:
        return None

    def target_objection(self, state: State, play: Play) -> Refusal | None:
        return None

    def allowances(self, state: State, play: Play) -> list[Note]:
        """What allowed a play that is out of the ordinary. It may yet refuse it."""
        return []

    def require_own(self, state: State, play: Play, skill: Skill, known: Character | None) -> None:
        """`known` is the player's character, if whoever enters the play may know it."""
        if known and all(each.id != skill.id for each in known.skills):
            raise Refusal("fs.not_their_skill", "community", who=play.by, name=skill.name)
        if known and not self.is_usable(state, state.player(play.by), skill):
            raise Refusal("fs.skill_not_usable", "community", known.id, who=play.by, name=skill.name)

    # Skills

    triggers_in_secret: ClassVar[bool] = False  # the owner of a face-down character is told too

    def is_usable(self, state: State, player: Player, skill: Skill) -> bool:
        """A face-down character has only the skill that turns it up, and an identity is shown only once."""
        if player.seat in state.this_turn.no_skills or ("show_identity" in skill.costs and player.revealed):
            return False
        return ("turn_up" in skill.costs) != player.face_up

    def triggered_note(self, state: State, triggered: Triggered) -> Note:
        return self.citations.triggered.note(who=triggered.seat, skill=state.box.skill(triggered.skill).name)

    def remind_of(self, builder: StepBuilder, triggered: Triggered) -> None:
        builder.set(triggered=(*builder.state.triggered, triggered))

    def pay_identity(self, builder: StepBuilder, seat: SeatId, *, may_show: bool) -> None:
        if may_show:
            self.reveal(builder, seat)
        else:
            builder.cite(self.citations.please_reveal, who=seat)

    # What plays do

    card_source: ClassVar[Source] = "community"
    card_effects: ClassVar[dict[str | None, Handler]] = {}  # None is a play that the app doesn't know
    handlers: ClassVar[dict[str, Handler]] = {}  # by `Skill.handler`

    def entry_for(self, state: State, play: Play) -> str | None:
        return entry_for(state.box, play)

    def before_paying(self, builder: StepBuilder, play: Play) -> None:
        """A play shows how far the turn has got."""

    def after_paying(self, builder: StepBuilder, play: Play) -> None:
        """Before anyone answers it."""

    def resolution_order(self, stack: Sequence[Play]) -> list[int]:
        places = list(range(len(stack)))
        return places[::-1] if self.has_stack else places

    def say_cancelled(self, resolution: Resolution, play: Play) -> None:
        resolution.say("fs.was_cancelled", play, "counter", "rules")

    def fizzles(self, resolution: Resolution, play: Play) -> bool:
        """Say why, if what the play needed has gone by the time that it resolves."""
        return False

    def events_after(self, resolution: Resolution, before: State, play: Play, *, worked: bool) -> list[Event]:
        card = card_of(before.box, play)
        return [Event("resolve", play.by, play.target, card)] if card else []

    def after_stack(self, resolution: Resolution) -> None:
        """Where the intel now is."""

    def after_play(self, builder: StepBuilder, before: State, play: Play) -> None:
        """With no stack: who is asked next."""

    # For Ask and Guide

    def keys(self, box: Box, *, roomy: bool = False) -> list[str]:
        """The cards that get a key on the pad, which has more room in Guide."""
        return list(box.card_names)

    def is_offered(self, state: State, card: str) -> bool:
        """Whether Guide lists a card that may be entered now."""
        return True

    def other_plays(self, state: State, by: SeatId) -> list[OtherPlay]:
        """With no character in view, anyone's word is taken for a hidden skill."""
        return [OtherPlay(Play(by=by))]

    def choices(self, state: State, play: Play) -> list[Choice]:
        """What is still to be said of a play. It is asked before the target, and again afterwards."""
        options = state.box.skill(play.skill).options if play.skill and not play.option else ()
        return [Choice(each, play.but(option=each)) for each in options]

    def usual_player(self, state: State, play: Play) -> SeatId | None:
        """The one seat that may now play this card as it is printed, if there is only one."""
        return state.turn if printed_usage(state.box, play).turn == "own" else None

    def target_needs(self, state: State, play: Play) -> str | None:
        """What the play's target, or with none its player, must have: "black", "intel" or "face_up"."""
        return None

    def takes_intel(self, state: State, play: Play) -> bool:
        return card_of(state.box, play) == "intercept"

    def window_term(self, state: State) -> str | None:
        """The catalogue term for the window that is open, in an edition that has several."""
        return None

    def target_hint(self, state: State, play: Play) -> str | None:
        """A catalogue key, for what only the players can check as they pick a target."""
        return None

    def beaten(self, box: Box, resolved: Sequence[Resolved]) -> set[int]:
        """The plays that took effect, only to be undone later in the same stack."""
        return set()

    def set_off_by_plays(self, before: State, after: State) -> list[Triggered]:
        """The skills that the cards in `after.resolved` set off."""
        return list(after.triggered[len(before.triggered) :])
