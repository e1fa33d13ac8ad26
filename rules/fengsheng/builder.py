"""How this box answers the record's hooks."""

from rules.core.model import Refusal
from rules.fengsheng import missions, settling, victory
from rules.fengsheng.model.state import State
from rules.intel.builder import StepBuilder
from rules.intel.deliveries import has_sent
from rules.intel.referee.timing import advance_moment, require_empty_stack, require_no_flight
from rules.intel.state import Declaration, Offer, Player, RecordChange, Win


class FengshengBuilder(StepBuilder[State]):
    news = (*StepBuilder.news, "fs.exposed")

    def reset_for_turn(self, *, after_exit: bool) -> None:
        if not after_exit:  # a death in the middle of a stack leaves it to resolve
            self.set(stack=(), resolved=(), cues=(), nudge=False, chores=())
        self.set(sends=0, last_actor=None, passes=(), flight=None, locked=(), lured=())
        advance_moment(self)

    def require_turn_can_end(self) -> None:
        state = self.state
        if state.guided:
            require_empty_stack(state)
            require_no_flight(state)
            if state.options.sends == "one" and not (state.sends or has_sent(state)):
                raise Refusal("fs.must_send", "table", "sends-per-turn", who=state.turn)

    def require_turn_can_pass(self) -> None:
        require_empty_stack(self.state)
        require_no_flight(self.state)

    def could_decide(self, before: Player, after: Player) -> bool:
        return settling.could_decide(self.state, before, after)

    def offers_before_death(self, change: RecordChange) -> tuple[Offer, ...]:
        return settling.offers(self.state, change)

    after_write = settling.after_write
    settle = settling.settle
    settle_with_offer = settling.settle_with_offer
    after_exit = settling.after_exit

    def declarations(self) -> list[Declaration]:
        return victory.declarations(self.state)

    def after_declaration(self) -> None:
        self.set(chores=(), cues=(), nudge=False)

    def wins(self) -> list[Win]:
        return victory.wins(self.state)

    def may_claim_when_dead(self, player: Player) -> bool:
        """Judged on the card that the table can see, which for the dead is face up."""
        shown = self.state.shown_character(player)
        return player.character is None or (shown is not None and missions.allows_dead(shown.mission))
