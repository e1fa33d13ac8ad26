"""How this box answers the record's hooks."""

from collections.abc import Sequence

from rules.core.model import SeatId, shuffled
from rules.diezhan import missions, settling, turns, victory
from rules.diezhan.model.state import State
from rules.diezhan.referee import travel
from rules.intel.by_hand.builder import ByHandBuilder
from rules.intel.commands import Confirm, JudgeClaim, Record
from rules.intel.referee.timing import advance_moment
from rules.intel.state import Declaration, Exit, Player, RecordChange, Win


class DiezhanBuilder(ByHandBuilder[State]):
    news = (*ByHandBuilder.news, "fs.dying", "fs.saved")

    def identity_drawn(self, seat: SeatId, draws: Sequence[int]) -> None:
        state = self.state
        if state.player(seat).identity == "drifter":
            held = {each.mission for each in state.players}
            cards = shuffled([each.id for each in state.box.missions], draws)
            self.edit(seat, mission=next(each for each in cards if each not in held))

    def reveal(self, seat: SeatId) -> None:
        """The character stays as it lies: 比翼双飞 and 尾声 depend on that."""
        self.show_identity(seat)

    def holds_turn_end(self, carried: Record | None) -> bool:
        settling.require_nobody_dying(self.state)
        self.set(settling=())
        return turns.hold_end(self, carried)

    def reset_for_turn(self, *, after_exit: bool) -> None:
        self.state = self.state.cleared().but(sends=0, cues=())
        advance_moment(self)

    def require_turn_can_end(self) -> None:
        settling.require_nobody_dying(self.state)
        travel.require_turn_can_end(self.state)

    def after_write(self, change: RecordChange) -> None:
        super().after_write(change)
        settling.after_write(self, change)
        travel.after_write(self, change)

    def after_exit(self, seat: SeatId) -> None:
        travel.after_exit(self, seat)

    def could_decide(self, before: Player, after: Player) -> bool:
        return after.alive and missions.gains_three(before, after)

    def answered(self, changes: Sequence[RecordChange], command: Confirm) -> Sequence[RecordChange]:
        first = changes[0]
        if first.kind not in turns.TURN_IS_NOT_ASKED:
            turns.take_answer(self, command.turn)
        return [first.but(seat=self.state.turn)] if first.kind == "turn_end" else changes

    def settle_together(self, changes: Sequence[RecordChange]) -> None:
        if changes[0].kind == "turn_end":
            turns.finish_end(self)
        else:
            settling.settle(self, changes)

    def death_shows_identity(self, seat: SeatId) -> bool:
        return False

    def exit_ends_turn(self, leaving: Exit) -> bool:
        """A dead 篡夺者 or 搅局者 can still win until their turn ends."""
        return not leaving.is_death

    def declarations(self) -> list[Declaration]:
        return victory.by_collection(self.state)

    def upheld(self, command: JudgeClaim) -> Declaration:
        if self.state.stage == "playing":
            turns.take_answer(self, command.turn)
        return super().upheld(command)

    def after_declaration(self) -> None:
        self.set(dying=(), unsaved=(), asking=(), legacies=(), carried=None)

    def wins(self) -> list[Win]:
        return victory.wins(self.state)
