"""The 81-card 风声再临: a stack, hidden skills that are set off in secret, and death before victory."""

from collections.abc import Sequence
from typing import Any

from rules.core.model import Note, Refusal, SeatId, note
from rules.fengsheng import cards, consequences, settling, usage, victory
from rules.intel import commands as c
from rules.intel.citations import Cited
from rules.intel.edition import Edition, Method, OtherPlay, skill_plays
from rules.intel.play import Play, Triggered, printed_usage
from rules.intel.referee import legality, moving
from rules.intel.referee.resolution import Resolution
from rules.intel.referee.triggers import Event
from rules.intel.state import Change, Offer, Player, State
from rules.intel.step import StepBuilder

SENT = Cited("fs.sent", "community", "sending")


class Fengsheng(Edition):
    id = "fengsheng"
    conditions = (
        *(
            "red",
            "blue",
            "true",
            "intel",
            "both_factions_bled",
            "kill_informed",
            "kill_uninformed",
            "kill_later",
        ),
        *(
            "die_later",
            "die_first_or_see_wipeout",
            "man_wins",
            "woman_wins",
            "bloodless_win",
            "by_hand",
            "none",
        ),
    )
    rules = {c.TurnCharacter: settling.uncover, c.Reveal: settling.uncover}
    rules_once_declared = {c.ShareWin: victory.share_win}
    methods = {"cipher": Method(SENT), "text": Method(SENT), "direct": Method(SENT, is_aimed=True)}
    phase_after_sending = "play_again"
    moments = ("any", "play_phase", "sending", "travelling", "holding", "answer")
    moments_with_intel = ("travelling", "holding")
    moments_before_intel = ("play_phase",)
    triggers_in_secret = checks_each_card = True
    card_effects = cards.EFFECTS

    could_decide = staticmethod(settling.could_decide)
    meets_open_mission = staticmethod(victory.meets_open_mission)
    offers = staticmethod(settling.offers)
    after_write = staticmethod(settling.after_write)
    after_exit = staticmethod(settling.after_exit)
    declarations = staticmethod(victory.declarations)
    wins = staticmethod(victory.wins)
    consequences = staticmethod(consequences.of_receipt)
    allowances = staticmethod(usage.allowances)
    resolution_order = staticmethod(cards.resolution_order)
    fizzles = staticmethod(cards.fizzles)
    after_stack = staticmethod(cards.after_stack)
    beaten = staticmethod(cards.beaten)

    def public_facts(self, state: State) -> dict[str, Any]:
        declarers = (each.seat for each in state.declarations)
        return {
            "partners": tuple((seat, each) for seat in declarers for each in victory.partners(state, seat))
        }

    def must_send(self, state: State) -> bool:
        return state.options.sends == "one"

    def has_sent_enough(self, state: State) -> bool:
        return state.options.sends == "one" and state.sends > 0

    def settle(self, builder: StepBuilder, changes: Sequence[Change], offer: Offer | None = None) -> None:
        for change in changes:
            if offer:
                settling.settle_with_offer(builder, change, offer)
            elif builder.state.stage == "playing":
                settling.settle(builder, change)
        if changes[0].effect is not None:
            moving.enter_queued(builder)

    def after_effects(self, builder: StepBuilder) -> None:
        """Here they hold the turn until someone says that there are no more."""

    def may_claim_when_dead(self, state: State, player: Player) -> bool:
        """Judged on the card that the table can see, which for the dead is face up."""
        shown = state.shown_character(player)
        return player.character is None or bool(
            shown and shown.mission and victory.allows_dead(shown.mission)
        )

    def after_declaration(self, builder: StepBuilder) -> None:
        builder.set(open_effects=(), triggered=(), nudge=False)

    def priority_note(self, state: State) -> Note | None:
        if not (order := legality.priority(state)):
            return None
        if state.stack:
            return note("fs.priority_after", "rules", "response", who=order[0], whom=state.stack[-1].by)
        return note("fs.priority_from_turn", "rules", "response", who=order[0])

    def moment_of(self, state: State, play: Play) -> str | None:
        return usage.usage_of(state, play).moment

    def needs_target(self, state: State, play: Play) -> bool:
        return usage.usage_of(state, play).target != "none"

    def timing_objection(self, state: State, play: Play) -> Refusal | None:
        return usage.refusal(state, play, usage.timing_breach)

    def target_objection(self, state: State, play: Play) -> Refusal | None:
        return usage.refusal(state, play, usage.target_breach)

    def before_paying(self, builder: StepBuilder, play: Play) -> None:
        if builder.state.phase in ("start", "draw"):
            builder.set(phase="play")

    def events_after(self, resolution: Resolution, before: State, play: Play, *, worked: bool) -> list[Event]:
        return (
            []
            if cards.is_seat_gone(before, play)
            else super().events_after(resolution, before, play, worked=worked)
        )

    def other_plays(self, state: State, by: SeatId) -> list[OtherPlay]:
        older = (index for index, aimed in enumerate(state.stack[:-1]) if not aimed.skill)
        known = state.character_of(state.player(by))
        return [
            *(OtherPlay(Play(by=by, card="counter", aim=index)) for index in older),
            *super().other_plays(state, by),
            *(
                each
                for character in ([known] if known else state.box.characters)
                for each in skill_plays(by, character, is_known=bool(known))
            ),
        ]

    def usual_player(self, state: State, play: Play) -> SeatId | None:
        if printed_usage(state.box, play).moment == "holding":
            return state.flight.at if state.flight else None
        return super().usual_player(state, play)

    def target_needs(self, state: State, play: Play) -> str | None:
        wanted = usage.usage_of(state, play).target_has
        return None if wanted == "anything" else wanted

    def set_off_by_plays(self, before: State, after: State) -> list[Triggered]:
        found = super().set_off_by_plays(before, after)
        return [
            each for each in found if after.box.skill(each.skill).triggers[0].on in ("resolve", "countered")
        ]
