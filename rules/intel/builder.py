"""A step in the making, so that a rule reads as a short run of changes.

Its hooks are the seam between the record and a box, which subclasses it and overrides what differs.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic

from rules.core.game import Step
from rules.core.model import Actor, Argument, Note, SeatId, Source, note
from rules.intel.box import FACTION_COLOUR
from rules.intel.commands import JudgeClaim, Record
from rules.intel.deliveries import accounted
from rules.intel.state import Declaration, Exit, Offer, Player, RecordChange, StateT, Win


class StepBuilder(ABC, Generic[StateT]):
    news: tuple[str, ...] = ("fs.died", "fs.killed", "fs.entry_overtaken")  # notes that nobody should miss

    def __init__(self, state: StateT, actor: Actor) -> None:
        self.state = accounted(state)
        self.actor = actor
        self.notes: list[Note] = []
        self.tells = False
        self.final = False

    def set(self, **changes: Any) -> None:
        self.state = self.state.but(**changes)

    def edit(self, seat: SeatId, **changes: Any) -> None:
        players = self.state.players
        self.set(players=tuple(each.but(**changes) if each.seat == seat else each for each in players))

    def say(
        self, code: str, source: Source | None = None, entry: str | None = None, **args: Argument
    ) -> None:
        self.notes.append(note(f"fs.{code}", source, entry, **args))

    def next_serial(self) -> int:
        self.set(serial=self.state.serial + 1)
        return self.state.serial

    def turn_up(self, seat: SeatId) -> None:
        player = self.state.player(seat)
        if player.character and not player.face_up:
            self.edit(seat, face_up=True)
            self.tells = True
            self.say("turned_up", who=seat, name=self.state.box.character(player.character).name)

    def turn_down(self, seat: SeatId) -> None:
        if self.state.player(seat).face_up:
            self.edit(seat, face_up=False, turned_down=True)
            self.say("turned_down", who=seat)

    def show_identity(self, seat: SeatId) -> None:
        player = self.state.player(seat)
        if player.identity and not player.revealed:
            self.edit(seat, revealed=True)
            self.tells = True
            self.say("revealed", who=seat, identity=self.state.term(player.identity))

    def reveal(self, seat: SeatId) -> None:
        """All that a death, a claim or a declaration shows."""
        self.show_identity(seat)
        self.turn_up(seat)

    def step(self) -> Step[StateT]:
        news = next((each for each in self.notes if each.code in self.news), None)
        return Step(accounted(self.state), tuple(self.notes), self.tells, self.final, news=news)

    # Hooks

    def identity_drawn(self, seat: SeatId, draws: Sequence[int]) -> None:
        """Deal whatever comes with the identity. These draws have been used for nothing else."""

    def holds_turn_end(self, carried: Record | None) -> bool:
        """Take over ending the turn, and then recording any intel of the next player's that ends it."""
        return False

    def reset_for_turn(self, *, after_exit: bool) -> None:
        """Clear what lasts only a turn. `after_exit` says that the last one ended as its player left play."""

    def require_turn_can_end(self) -> None:
        """Refuse to end a turn that has something unfinished. The table can overrule it."""

    def require_turn_can_pass(self) -> None:
        """Refuse intel from another sender while passing them the turn would lose something under way."""

    def could_decide(self, before: Player, after: Player) -> bool:
        """Whether a mission or a skill could make this change of intel decisive, on public facts alone."""
        return False

    def offers_before_death(self, change: RecordChange) -> tuple[Offer, ...]:
        """Who may step in before a confirmed fatal change is written, in the order of asking."""
        return ()

    def after_write(self, change: RecordChange) -> None:
        """Keep the box's own state in step with a change that has just been written."""

    @abstractmethod
    def settle(self, change: RecordChange) -> None:
        """Deaths, victory and skills in the box's order: see `remove_if_gone` and `declare_if_won`."""

    def settle_with_offer(self, change: RecordChange, offer: Offer) -> None:
        """Takes the place of `settle` when someone has stepped in."""
        self.settle(change)

    def death_shows_identity(self, seat: SeatId) -> bool:
        return True

    def exit_ends_turn(self, leaving: Exit) -> bool:
        return True

    def after_exit(self, seat: SeatId) -> None:
        """A seat has left play. If it had the turn, that passes on afterwards."""

    def declarations(self) -> list[Declaration]:
        """Everyone who must declare a win at this moment."""
        state = self.state
        if found := [player.seat for player in state.players if state.has_faction_intel(player)]:
            return [Declaration(seat=seat, reason="faction") for seat in found]
        return [
            Declaration(seat=each.seat, reason="last_player")
            for each in state.living
            if state.living == [each]
        ]

    def upheld(self, command: JudgeClaim) -> Declaration:
        """The real cards outrank the record, which a table that only dealt has never kept."""
        for_faction = self.state.player(command.seat).identity in FACTION_COLOUR
        return Declaration(seat=command.seat, reason="agreed" if for_faction else "claim")

    def after_declaration(self) -> None:
        """Play has stopped, so drop whatever was under way."""

    def wins(self) -> list[Win]:
        """Everyone who wins by the declarations. A seat that is listed twice wins for its first reason."""
        return self.state.declarers_and_allies()

    def may_claim_when_dead(self, player: Player) -> bool:
        """Judged on public facts alone."""
        return True
