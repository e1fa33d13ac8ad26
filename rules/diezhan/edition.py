"""风声·谍战篇: no stack, a contest for each intel, rescue rounds, and the dead keep their secrets."""

from collections.abc import Sequence
from typing import Any

from rules.core.model import Note, Refusal, SeatId, Words
from rules.diezhan import cards, consequences, legacies, settling, skills, turns, usage, victory, windows
from rules.intel import commands as c
from rules.intel.box import BASE_PACK, Box, kinds_among
from rules.intel.citations import Citations, Cited
from rules.intel.edition import Choice, Edition, Method, OtherPlay
from rules.intel.play import Moved, OpenEffect, Play, Triggered, card_of
from rules.intel.referee import legality, triggers
from rules.intel.referee.resolution import Resolution
from rules.intel.referee.triggers import Event
from rules.intel.state import Change, Declaration, Exit, Player, State
from rules.intel.step import StepBuilder
from rules.intel.tracking import unsettled

RIGHT, LEFT, UP = "arrow_right", "arrow_left", "arrow_up"


class Diezhan(Edition):
    id = "diezhan"
    seats = range(2, 10)
    conditions = ("double_agent", "suppressor", "usurper", "mutator", "pioneer", "spoiler", "sweeper")
    citations = Citations(
        one_send=Cited("dz.one_send", "rules", "sends-per-turn"),
        must_send=Cited("dz.must_send", "rules", "no-card-to-send"),
        needs_another=Cited("dz.up_needs_another", "rules", "arrows"),
        intel_put=Cited("dz.intel_put"),
        nothing_travelling=Cited("fs.nothing_travelling", "rules", "sending"),
        reached=Cited("fs.reached", "rules", "arrows"),
        locked=Cited("fs.locked_must_accept", "rules", "lock-must-accept"),
        accepts=Cited("dz.accepts", "rules", "pending"),
        accepted_already=Cited("dz.already_pending", "rules", "pending"),
        skill_effect="dz.by_hand",
    )
    rules = {
        c.RecordIntel: settling.record,
        c.SetStatus: settling.set_status,
        c.Pass: settling.pass_priority,
        c.TurnCharacter: legacies.turn_character,
        c.DrawSpare: skills.draw_characters,
        legacies.AnswerLegacy: legacies.answer,
        settling.Rescue: settling.rescue,
        settling.PassRescue: settling.pass_rescue,
        settling.NoRescue: settling.no_rescue,
        settling.EndRescues: settling.end_rescues,
    }
    rules_once_declared = {c.ShareWin: victory.pair_up, c.OpenAll: victory.open_all}
    asks_whose_turn = True
    methods = {
        RIGHT: Method(Cited("dz.sent_arrow_right", "rules", "arrows")),
        LEFT: Method(Cited("dz.sent_arrow_left", "rules", "arrows"), direction=-1),
        UP: Method(Cited("dz.sent_arrow_up", "rules", "arrows"), is_aimed=True),
    }
    says_accept = True
    phase_once_accepted = "contest"
    phase_after_sending = "receive"
    has_stack = False
    order_entry = "contest-order"
    moments = (*usage.WINDOWS, "any", "death")
    moments_with_intel = ("holding", "contest")
    moments_before_intel = ("play", "play_or_rescue", "send")
    moments_once_accepted = ("contest",)
    card_effects = cards.EFFECTS
    handlers = skills.HANDLERS

    holds_turn_end = staticmethod(turns.hold_end)
    answered = staticmethod(turns.answered)
    settle = staticmethod(settling.settle)
    after_exit = staticmethod(settling.after_exit)
    declarations = staticmethod(victory.by_collection)
    wins = staticmethod(victory.wins)
    consequences = staticmethod(consequences.of_receipt)
    asking_order = staticmethod(windows.asking_order)
    priority_note = staticmethod(windows.priority_note)
    after_all_pass = staticmethod(windows.close_contest)
    beaten = staticmethod(cards.beaten)
    needs_target = staticmethod(usage.needs_target)
    ownership_objection = staticmethod(usage.ownership_objection)
    timing_objection = staticmethod(usage.timing_objection)
    target_objection = staticmethod(usage.target_objection)
    entry_for = staticmethod(usage.entry_of)
    triggered_note = staticmethod(skills.triggered_note)
    fizzles = staticmethod(cards.fizzles)

    def public_facts(self, state: State) -> dict[str, Any]:
        return {
            "partners": tuple((state.turn, man) for man in victory.unpaired(state)),
            "legacies": legacies.open_legacies(state),
            "allied": victory.is_allied(state),
        }

    def has_sent_enough(self, state: State) -> bool:
        return windows.window(state) == "done"

    def could_decide(self, state: State, before: Player, after: Player) -> bool:
        return after.alive and victory.gains_three(before, after)

    def meets_open_mission(self, state: State, player: Player) -> bool:
        return victory.meets_open_mission(state, player)

    def before_moving(
        self, builder: StepBuilder, play: Play, moved: Sequence[tuple[OpenEffect, Moved]]
    ) -> None:
        if play.card:
            builder.mark(last_play=play, was_at=None)

    def after_write(self, builder: StepBuilder, change: Change) -> None:
        box, last = builder.state.box, builder.state.this_turn.last_play
        card = card_of(box, last) if last and last.by == change.sender else None
        is_cards = card is not None and any(each.do == "place" for each in box.card(card).effects)
        is_sent = change.way == "sent"
        received = Moved(intel=change.add[0], giver=change.sender, taker=change.seat) if is_sent else None
        is_skills = change.kind in ("gain", "move") and not (is_sent or is_cards)
        builder.mark(received=received, skill_placed=is_skills)
        settling.after_write(builder, change)

    def after_play(self, builder: StepBuilder, before: State, play: Play) -> None:
        cards.say_if_shielded_now(builder, before, play)
        windows.ask_again(builder, before, usage.forcer(before, play) or play.by)
        if not play.skill or before.box.skill(play.skill).kind == "declared":
            builder.mark(last_play=play, was_at=before.flight.at if before.flight else None)

    def reveal(self, builder: StepBuilder, seat: SeatId) -> None:
        """The character stays as it lies: 比翼双飞 and 尾声 depend on that."""
        builder.show_identity(seat)

    def death_shows_identity(self, builder: StepBuilder, seat: SeatId) -> bool:
        return False

    def exit_ends_turn(self, leaving: Exit) -> bool:
        """A dead 篡夺者 or 搅局者 can still win until their turn ends."""
        return not leaving.is_death

    def upheld(self, builder: StepBuilder, command: c.JudgeClaim) -> Declaration:
        if builder.state.stage == "playing":
            turns.take_answer(builder, command.turn)
        return super().upheld(builder, command)

    def after_declaration(self, builder: StepBuilder) -> None:
        builder.set(dying=(), unsaved=(), asking=(), legacies=(), carried=None)

    def after_passing(self, builder: StepBuilder) -> None:
        self.after_effects(builder)
        builder.set(phase="send", resolved=())

    def after_accepting(self, builder: StepBuilder) -> None:
        if builder.state.locked:
            builder.say("dz.lock_is_spent", "rules", "lock-contest")
        builder.set(locked=())
        self.after_effects(builder)

    def after_effects(self, builder: StepBuilder) -> None:
        super().after_effects(builder)
        builder.mark(skill_placed=False)

    def before_receiving(self, builder: StepBuilder, command: c.Accept) -> None:
        """Naming the `holder` says that they have accepted it."""
        flight = builder.state.flight
        if flight and not (flight.accepted or command.holder == flight.at or command.overrule):
            raise Refusal("dz.accept_first", "rules", "pending", who=flight.at)
        self.after_effects(builder)

    def skills_before_settling(self, state: State, change: Change) -> list[Note]:
        return [
            self.triggered_note(state, each)
            for each in triggers.set_off(state, triggers.receipt(state, change))
        ]

    def require_asking(self, state: State) -> None:
        if not unsettled.require_flight(state).accepted:
            raise Refusal("moved_on")

    def moment_of(self, state: State, play: Play) -> str | None:
        return usage.usage_of(state, play).moment

    def completed(self, state: State, play: Play) -> Play:
        usage.require_possible(state, play)
        return play

    def remind_of(self, builder: StepBuilder, triggered: Triggered) -> None:
        """A table is reminded only of what it must do. A what-if lists what it may do as well."""
        if builder.state.what_if or builder.state.box.skill(triggered.skill).kind == "automatic":
            super().remind_of(builder, triggered)

    def before_paying(self, builder: StepBuilder, play: Play) -> None:
        state, box = builder.state, builder.state.box
        if (skill := legality.skill_used(state, play)) and (card := card_of(box, play)):
            builder.say(
                "dz.acts_as", "community", box.owner(skill.id).id, skill=skill.name, name=box.card(card).name
            )
        elif play.stand_in and play.card and (play.stand_in, play.card) == state.this_turn.converted:
            real, card_name = box.card(play.stand_in).name, box.card(play.card).name
            builder.say("fs.converted_only", "community", "skills", real=real, card=card_name)
        self.after_effects(builder)
        if windows.window(state) == "play":
            builder.set(phase="play")

    def events_after(self, resolution: Resolution, before: State, play: Play, *, worked: bool) -> list[Event]:
        was_at = before.flight.at if before.flight else None
        return usage.events_of(resolution.state, play, was_at) if resolution.state.stage == "playing" else []

    def keys(self, box: Box, *, roomy: bool = False) -> list[str]:
        return [card.id for card in box.cards if roomy or card.pack == BASE_PACK]

    def other_plays(self, state: State, by: SeatId) -> list[OtherPlay]:
        """For a character that isn't known, the hidden skills that change a ruling, whoever it really is."""
        keyed = self.keys(state.box)
        found = [OtherPlay(Play(by=by, card=card)) for card in state.box.card_names if card not in keyed]
        if state.player(by).character:
            offered = usage.known_skills(state, by)
        else:
            hidden = (
                skill for each in state.box.characters for skill in each.skills if "turn_up" in skill.costs
            )
            offered = [
                each for each in hidden if each.effects or each.stands_in or each.handler in self.handlers
            ]
        found += [OtherPlay(Play(by=by, skill=each.id), each) for each in offered if each.kind == "declared"]
        timely_first = sorted(found, key=lambda each: not legality.is_timely(state, each.play))
        return [*timely_first, *super().other_plays(state, by)]

    def choices(self, state: State, play: Play) -> list[Choice]:
        names, effect = state.box.card_names, usage.effect_of(state, play)
        stands_in = state.box.skill(play.skill).stands_in if play.skill else ()
        if len(stands_in) > 1 and not play.card:
            return [Choice(names[each.card], play.but(card=each.card)) for each in stands_in]
        if play.option or (effect is None and windows.window(state) != "contest"):
            return []
        if effect == "ban_named_card":
            return [Choice(name, play.but(option=card)) for card, name in names.items()]
        if effect == "convert":
            return [
                Choice(
                    Words(*map(" → ".join, zip(names[was], names[now], strict=True))), play.but(option=option)
                )
                for option, (was, now) in usage.CONVERSIONS.items()
            ]
        options: list[str] = [f"option.{each}" for each in usage.options_of(state, play)]
        if effect == "feint":
            options += kinds_among(state.player(play.by).intel, "true")
        elif effect == "clarify" and play.target:
            options += kinds_among(state.player(play.target).intel, "black")
        found = [Choice(each, play.but(option=each.removeprefix("option."))) for each in options]
        return found if len(found) > 1 else []

    def usual_player(self, state: State, play: Play) -> SeatId | None:
        return self.asking_order(state)[0] if windows.window(state) in ("play", "holding") else None

    def target_needs(self, state: State, play: Play) -> str | None:
        if play.skill and "true_intel" in state.box.skill(play.skill).needs:
            return "intel"
        return {"clarify": "black", "feint": "intel"}.get(card_of(state.box, play) or "")
