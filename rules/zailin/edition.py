"""The 87-card 风声再临: windows, a stack, two-faced characters, and victory before death."""

from collections.abc import Sequence
from typing import Any, Literal

from rules.core.model import Note, Refusal, SeatId, note
from rules.intel import commands as c
from rules.intel.box import (
    FACTION_COLOUR,
    Box,
)
from rules.intel.citations import Citations, Cited
from rules.intel.edition import Choice, Edition, Method, OtherPlay, skill_plays
from rules.intel.play import Moved, OpenEffect, Play, Triggered, printed_usage
from rules.intel.referee import legality, moving, travel, triggers
from rules.intel.referee.resolution import Resolution
from rules.intel.referee.triggers import Event
from rules.intel.state import Change, Declaration, Player, State
from rules.intel.step import StepBuilder
from rules.zailin import cards, consequences, settling, skills, usage, victory, windows

# The cards that pile-ups are made of. Ask has room for no more keys.
ARGUED = ("probe", "lock", "divert", "swap", "discord", "intercept", "lure", "burn", "counter")
BURN_NEEDS = {"burn": "black", "burn_any": "intel", "burn_own": "black"}


class Zailin(Edition):
    id = "zailin"
    seats = range(2, 9)
    offered = 3
    conditions = (
        "collect",  # `red` red and `blue` blue intel; a red-blue is one or the other
        *(
            "true_before_any_death",
            "die_informed",
            "informed_deaths",
            "kill_faction_member",
            "kill_outside_employer",
        ),
        "spare",  # the mission of the character that its owner draws
        "by_hand",  # known, but the app can't see it
        "unknown",  # no source has it: the player reads the card
    )
    citations = Citations(
        one_send=Cited("zl.one_send", "rules", "sends-per-turn"),
        must_send=Cited("zl.must_send", "rules", "sends-per-turn"),
        needs_another=Cited("fs.direct_needs_another", "rules", "direct"),
        reached=Cited("fs.reached", "rules", "sending"),
        came_back=None,
        locked=Cited("fs.locked_must_accept", "rules", "lock-must-accept"),
        no_taking_back=Cited("zl.no_taking_back", "rules", "accepting"),
        not_declared=Cited("zl.not_declared", "rules", "skills"),
        no_such_aim=Cited("fs.no_such_aim", "rules", "counter-aim"),
        nothing_to_counter=Cited("fs.nothing_to_counter", "rules", "fizzle"),
        triggered=Cited("fs.triggered", "rules", "skills"),
        please_reveal=Cited("fs.please_reveal", "rules", "skill-cost"),
        faction_wins=Cited("zl.faction_wins", "rules", "victory"),
        if_faction=Cited("zl.if_faction", "rules", "victory"),
        hidden_mission=Cited("zl.hidden_mission", "rules", "mission"),
        last_player=Cited("zl.last_player", "rules", "last-standing"),
        if_last_faction=Cited("zl.if_last_faction", "community", "last-standing"),
    )
    rules = {
        moving.MoveIntel: skills.move_intel,
        c.Place: skills.place,
        c.Reveal: settling.reveal,
        settling.KeepHidden: settling.keep_hidden,
        skills.NameSeat: skills.name_seat,
        c.DrawSpare: skills.draw_spare,
        windows.Announce: windows.announce,
    }
    methods = {
        "cipher": Method(Cited("fs.sent", "rules", "cipher")),
        "text": Method(Cited("fs.sent", "rules", "text"), face_up=True),
        "direct": Method(Cited("fs.sent", "rules", "direct"), is_aimed=True),
    }
    reverses = says_accept = True
    phase_after_sending = "discard"
    order_entry = "priority"
    moments_with_intel = ("arrival", "acceptance", "travelling")
    moments_before_intel = ("play", "announce", "before_acceptance")
    moments_once_accepted = ("acceptance",)
    moments = (
        *moments_with_intel,
        *moments_before_intel,
        "any",
        "answer",
        "opening",
        "draw",
        "send",
        "receipt",
        "turn_end",
        "death",
    )
    card_source = "rules"
    card_effects = cards.EFFECTS
    handlers = skills.HANDLERS

    answered = staticmethod(settling.with_killers)
    settle = staticmethod(settling.settle)
    reveal = staticmethod(settling.reveal_all)
    after_exit = staticmethod(settling.after_exit)
    declarations = staticmethod(victory.declarations)
    wins = staticmethod(victory.wins)
    after_passing = staticmethod(cards.say_if_forced)
    consequences = staticmethod(consequences.of_receipt)
    asking_order = staticmethod(windows.asking_order)
    priority_note = staticmethod(windows.priority_note)
    order_of_plays = staticmethod(windows.seat_order)
    implied_target = staticmethod(usage.implied_target)
    allowances = staticmethod(usage.allowances)
    require_own = staticmethod(skills.require_own)
    is_usable = staticmethod(skills.is_usable)
    fizzles = staticmethod(cards.fizzles)

    def public_facts(self, state: State) -> dict[str, Any]:
        return {
            "openings": tuple(
                (each.seat, skill) for each in state.players if (skill := skills.unused_opening(state, each))
            )
        }

    def could_decide(self, state: State, before: Player, after: Player) -> bool:
        return after.alive and victory.could_be_met(state, before, after)

    def meets_open_mission(self, state: State, player: Player) -> bool:
        return victory.meets_open_mission(state, player)

    def before_moving(
        self, builder: StepBuilder, play: Play, moved: Sequence[tuple[OpenEffect, Moved]]
    ) -> None:
        for part, card in moved:
            if part.effect.do == "burn" and builder.state.guided:
                cards.announce_burn(builder, play.by, card.seat)

    def after_write(self, builder: StepBuilder, change: Change) -> None:
        settling.after_write(builder, change)
        if change.kind == "burn" and change.effect is None and builder.state.guided:
            cards.announce_burn(builder, None, change.seat)

    def death_shows_identity(self, builder: StepBuilder, seat: SeatId) -> bool:
        hides = any(each.handler == "hide_identity" for each in usage.known_skills(builder.state, seat))
        return not hides or settling.death_shows_identity(builder, seat)

    def may_claim_when_dead(self, state: State, player: Player) -> bool:
        """During their own death, or for a faction that everyone knows they are in."""
        return player.seat in state.just_died or (player.revealed and player.identity in FACTION_COLOUR)

    def upheld(self, builder: StepBuilder, command: c.JudgeClaim) -> Declaration:
        if command.by_spare and builder.state.player(command.seat).mission:
            return Declaration(seat=command.seat, reason="spare")
        return super().upheld(builder, command)

    def after_declaration(self, builder: StepBuilder) -> None:
        builder.state = builder.state.cleared().but(triggered=())

    def before_receiving(self, builder: StepBuilder, command: c.Accept) -> None:
        self.after_effects(builder)
        travel.move_on(builder)

    def require_asking(self, state: State) -> None:
        if windows.cause(state) is None:
            raise Refusal("fs.stack_empty")

    def after_all_pass(self, builder: StepBuilder) -> None:
        builder.set(window_spent=True)

    def together_note(self, state: State, plays: Sequence[Play]) -> Note:
        in_play = not state.stack and windows.window(state) == "play"
        code = "zl.together_in_play" if in_play else "zl.together"
        return note(code, "reading", "simultaneous", who=plays[0].by, whom=state.turn)

    def usual_aim(self, state: State) -> int | None:
        return len(state.stack) - 1 if state.stack else None

    def batch_objection(self, state: State, play: Play, earlier: Sequence[Play]) -> Refusal | None:
        is_own = earlier and earlier[-1].by == play.by
        return usage.refusal(state, play, "zl.own_response", "own-response") if is_own else None

    def timing_objection(self, state: State, play: Play) -> Refusal | None:
        return next(usage.timing_faults(state, play), None)

    def target_objection(self, state: State, play: Play) -> Refusal | None:
        return next(usage.target_faults(state, play), None)

    def remind_of(self, builder: StepBuilder, triggered: Triggered) -> None:
        is_new = all(
            (each.seat, each.skill) != (triggered.seat, triggered.skill) for each in builder.state.triggered
        )
        if is_new or builder.state.every_trigger:
            super().remind_of(builder, triggered)

    def pay_identity(self, builder: StepBuilder, seat: SeatId, *, may_show: bool) -> None:
        """Its owner shows it once the skill stands. A what-if has nobody to ask."""
        builder.cite(self.citations.please_reveal, who=seat)
        builder.edit(seat, revealed=builder.state.what_if)

    def before_paying(self, builder: StepBuilder, play: Play) -> None:
        windows.open_for(builder, play)
        for card in builder.state.box.cards:
            if card.id == play.card and card.source == "table":
                builder.say("zl.house_text", "table", card.id, name=card.name, effect=card.text)

    def after_paying(self, builder: StepBuilder, play: Play) -> None:
        triggers.announce(builder, *_events("play", builder.state, play))

    def say_cancelled(self, resolution: Resolution, play: Play) -> None:
        super().say_cancelled(resolution, play)
        if play.card in ("probe", "order"):
            resolution.say("zl.discarded_face_up", play, "counter")

    def events_after(self, resolution: Resolution, before: State, play: Play, *, worked: bool) -> list[Event]:
        return _events("effect", before, play) if worked else []

    def after_stack(self, resolution: Resolution) -> None:
        if (flight := resolution.state.flight) and not resolution.mover:
            resolution.builder.say("fs.stays", "rules", "sending", who=flight.at)

    def keys(self, box: Box, *, roomy: bool = False) -> list[str]:
        return [card.id for card in box.cards] if roomy else list(ARGUED)

    def is_offered(self, state: State, card: str) -> bool:
        """A 秘密下达 can be entered in the play phase only because it implies an announcement."""
        return card != "order" or state.announced

    def other_plays(self, state: State, by: SeatId) -> list[OtherPlay]:
        found = [OtherPlay(Play(by=by, card=card)) for card in state.box.card_names if card not in ARGUED]
        known = state.character_of(state.player(by))
        borrows = known and skills.borrows(known)
        for character in [known] if known and not borrows else state.box.characters:
            own = skill_plays(by, character, is_known=character is known)
            found += (each for each in own if not (borrows and each.skill and usage.turns_over(each.skill)))
        return [*found, *super().other_plays(state, by)]

    def choices(self, state: State, play: Play) -> list[Choice]:
        if play.option:
            return []
        if usage.effect_of(state.box, play) == "borrow_skill":
            skills_there = usage.to_borrow(state, play.target) if play.target else []
            return [Choice(each.name, play.but(option=each.id)) for each in skills_there]
        if play.card == "swap" and legality.is_timely(state, play):
            return [Choice(way, play.but(option=way)) for way in ("counter_clockwise", "clockwise")]
        kinds = usage.burnable(state, play.but(target=play.target or usage.implied_target(state, play)))
        return (
            [Choice(kind, play.but(option=kind)) for kind in kinds]
            if len(kinds) > 1
            else super().choices(state, play)
        )

    def usual_player(self, state: State, play: Play) -> SeatId | None:
        if play.card == "divert":
            return state.flight.at if state.flight else None
        return super().usual_player(state, play)

    def target_needs(self, state: State, play: Play) -> str | None:
        printed = printed_usage(state.box, play)
        if play.target is None and (printed.moment == "acceptance" or printed.target_optional):
            return None
        return BURN_NEEDS.get(usage.effect_of(state.box, play) or "")

    def takes_intel(self, state: State, play: Play) -> bool:
        return usage.effect_of(state.box, play) in ("intercept", "take")

    def window_term(self, state: State) -> str:
        return "window_answer" if state.stack else f"window_{windows.window(state)}"

    def target_hint(self, state: State, play: Play) -> str | None:
        burns = usage.effect_of(state.box, play) in ("burn", "burn_any")
        return "zl.hint.padlock" if burns else "zl.hint.new_target" if play.card == "discord" else None

    def set_off_by_plays(self, before: State, after: State) -> list[Triggered]:
        """Most skills here are set off as a card is played, so these are the whole stack's."""
        return list(after.triggered)


def _events(on: Literal["play", "effect"], state: State, play: Play) -> list[Event]:
    """A card that answers another is aimed at that one's player too."""
    victims = [state.stack[play.aim].by] if play.aim is not None else []
    return [Event(on, play.by, seat, play.card) for seat in (play.target, *victims) if play.card]
