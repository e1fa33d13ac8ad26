"""How this box answers the record's hooks."""

from collections.abc import Sequence

from rules.core.model import Refusal, SeatId
from rules.intel.box import FACTION_COLOUR
from rules.intel.by_hand.builder import ByHandBuilder
from rules.intel.commands import Confirm, JudgeClaim
from rules.intel.deliveries import has_sent
from rules.intel.referee.timing import advance_moment, require_empty_stack, require_no_flight
from rules.intel.state import Declaration, Player, RecordChange, Win
from rules.zailin import missions, settling, victory
from rules.zailin.model.state import State
from rules.zailin.referee import travel


class ZailinBuilder(ByHandBuilder[State]):
    settle_together = settling.settle
    death_shows_identity = settling.death_shows_identity

    def show_identity(self, seat: SeatId) -> None:
        super().show_identity(seat)
        settling.mark_decided(self, seat)

    def reveal(self, seat: SeatId) -> None:
        super().reveal(seat)
        spare = self.state.held_mission(self.state.player(seat).mission)
        if spare and seat not in self.state.spares_shown:
            self.set(spares_shown=(*self.state.spares_shown, seat))
            self.say("spare_shown", who=seat, name=spare.name)

    def could_decide(self, before: Player, after: Player) -> bool:
        return after.alive and missions.could_be_met(self.state, before, after)

    def after_write(self, change: RecordChange) -> None:
        super().after_write(change)
        self.set(undecided=())  # play has gone on without an answer, and nothing was shown
        travel.after_write(self, change)

    def reset_for_turn(self, *, after_exit: bool) -> None:
        if not after_exit:  # a death in the middle of a stack leaves it to resolve
            self.set(stack=(), resolved=(), cues=())
        self.set(sends=0, may_send=1, last_actor=None, passes=(), flight=None, locked=())
        self.set(announced=False, spent=False)
        advance_moment(self)

    def require_turn_can_end(self) -> None:
        state = self.state
        if state.guided:
            self.require_turn_can_pass()
            if not (state.sends or state.open_book or has_sent(state)):
                raise Refusal("zl.must_send", "rules", "sends-per-turn", who=state.turn)

    def require_turn_can_pass(self) -> None:
        require_empty_stack(self.state)
        require_no_flight(self.state)

    def after_exit(self, seat: SeatId) -> None:
        travel.after_exit(self, seat)

    def after_declaration(self) -> None:
        self.state = self.state.cleared()

    def answered(self, changes: Sequence[RecordChange], command: Confirm) -> Sequence[RecordChange]:
        return settling.with_killers(self.state, changes, command)

    def declarations(self) -> list[Declaration]:
        return victory.declarations(self.state)

    def upheld(self, command: JudgeClaim) -> Declaration:
        if command.by_spare and self.state.player(command.seat).mission:
            return Declaration(seat=command.seat, reason="spare")
        return super().upheld(command)

    def may_claim_when_dead(self, player: Player) -> bool:
        """During their own death, or for a faction that everyone knows they are in."""
        return player.seat in self.state.just_died or (player.revealed and player.identity in FACTION_COLOUR)

    def wins(self) -> list[Win]:
        return victory.wins(self.state)
