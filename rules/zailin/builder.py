"""How this box answers the record's hooks."""

from collections.abc import Sequence

from rules.core.model import SeatId
from rules.intel.by_hand.builder import ByHandBuilder
from rules.intel.commands import Confirm, JudgeClaim
from rules.intel.state import Declaration, Player, RecordChange, Win
from rules.zailin import missions, settling, victory
from rules.zailin.model.state import State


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

    def answered(self, changes: Sequence[RecordChange], command: Confirm) -> Sequence[RecordChange]:
        return settling.with_killers(self.state, changes, command)

    def declarations(self) -> list[Declaration]:
        return victory.declarations(self.state)

    def upheld(self, command: JudgeClaim) -> Declaration:
        if command.by_spare and self.state.player(command.seat).mission:
            return Declaration(seat=command.seat, reason="spare")
        return super().upheld(command)

    def wins(self) -> list[Win]:
        return victory.wins(self.state)
