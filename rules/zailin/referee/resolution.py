"""The whole stack resolves, last in first out. An item whose target or condition has gone does nothing."""

from collections.abc import Callable

from rules.core.model import Argument, Source, note
from rules.intel.box import count
from rules.intel.builder import StepBuilder
from rules.intel.referee.model import Cue, Play, Resolved, entry_for, play_name
from rules.intel.referee.timing import advance_moment
from rules.zailin.model.state import Flight, State
from rules.zailin.referee import skills, travel, usage

OUTLIVE_THEIR_PLAYER = ("counter", "discord", "burn")
HAND_EFFECTS = {"probe": "zl.probed", "open_letter": "zl.letter", "danger": "zl.danger"}


class Resolution:
    """One stack as it resolves. Each effect says what it did, and returns whether it took effect."""

    def __init__(self, builder: StepBuilder[State]) -> None:
        self.builder = builder
        self.stack = list(builder.state.stack)  # a 离间 changes a target here
        self.cancelled: set[int] = set()
        self.mover: Play | None = None  # the play that has moved the intel
        self.ordered = False
        self.effects: dict[str | None, Callable[[Play], bool]] = {
            **dict.fromkeys(HAND_EFFECTS, self.on_hands),
            "order": self.order,
            "reinforce": self.reinforce,
            "dossier": self.dossier,
            "lock": self.lock,
            "decode": self.decode,
            "replace": self.replace,
            "may_replace": self.may_replace,
            "discord": self.discord,
            "counter": self.counter,
            "burn": self.burn,
            "burn_any": self.burn,
            "burn_own": lambda play: self.by_hand(play) | self.burn(play),
        }
        self.moves: dict[str | None, Callable[[Play, Flight], None]] = {
            "divert": self.divert,
            "swap": self.swap,
            "intercept": self.intercept,
            "lure": self.lure,
            "take": self.take,
        }

    @property
    def state(self) -> State:
        return self.builder.state

    def run(self) -> None:
        self.builder.say("resolving", "rules", "last-in-first-out")
        resolved = tuple(self.resolve(index) for index in reversed(range(len(self.stack))))
        self.builder.set(stack=(), passes=(), resolved=resolved)
        advance_moment(self.builder)
        if (flight := self.state.flight) and not self.mover:
            self.builder.say("stays", "rules", "sending", who=flight.at)

    def resolve(self, index: int) -> Resolved:
        play = self.stack[index]
        if index in self.cancelled:
            self.say("fs.was_cancelled", play, "counter")
            if play.card in ("probe", "order"):
                self.say("zl.discarded_face_up", play, "counter")
            return Resolved(play=play, index=index, outcome="cancelled")
        worked = self.take_effect(play)
        if worked:
            skills.after_card(self.builder, play, worked=True)
        return Resolved(play=play, index=index, outcome="done" if worked else "no_effect")

    def take_effect(self, play: Play) -> bool:
        state, flight = self.state, self.state.flight
        needed = (None if play.card in OUTLIVE_THEIR_PLAYER else play.by, play.target)
        if any(seat and not state.player(seat).alive for seat in needed):
            return self.failed("fs.seat_is_gone", play, "fizzle", "reading")
        effect, moment = usage.effect_of(state.box, play), usage.usage_of(state.box, play).moment
        if moment in ("arrival", "acceptance", "travelling") and flight is None:
            return self.failed("fs.no_intel_left", play, "fizzle")
        if moment in ("arrival", "acceptance") and self.mover:
            return self.too_late(play, self.mover)
        if moment == "acceptance" and flight and not flight.accepted:
            return self.failed("zl.acceptance_gone", play, "fizzle")
        if flight and effect in self.moves:
            self.mover = play
            self.moves[effect](play, flight)
            return True
        return self.effects.get(effect, self.by_hand)(play)

    def say(
        self, code: str, play: Play, entry: str | None = None, source: Source = "rules", **more: Argument
    ) -> None:
        box = self.state.box
        args = {"who": play.by, "whom": play.target or play.by, "name": play_name(box, play), **more}
        self.builder.notes.append(note(code, source, entry or entry_for(box, play), **args))

    def done(self, code: str, play: Play, **more: Argument) -> bool:
        self.say(code, play, None, "rules", **more)
        return True

    def failed(
        self, code: str, play: Play, entry: str | None, source: Source = "rules", **more: Argument
    ) -> bool:
        self.say(code, play, entry, source, **more)
        return False

    def too_late(self, play: Play, mover: Play) -> bool:
        twice = {"intercept": "two-intercepts", "swap": "two-swaps"}
        entry = twice.get(play.card or "", "fizzle") if play.card == mover.card else "fizzle"
        return self.failed(
            "zl.intel_moved", play, entry, whom=mover.by, aimed=play_name(self.state.box, mover)
        )

    # Hands, which the app doesn't see

    def on_hands(self, play: Play) -> bool:
        return self.done(HAND_EFFECTS[play.card or ""], play)

    def order(self, play: Play) -> bool:
        if self.ordered:
            return self.failed("zl.order_void", play, "two-orders")
        self.ordered = True
        return self.by_hand(play) if play.skill else self.done("zl.ordered", play)

    def reinforce(self, play: Play) -> bool:
        return self.done("zl.draws", play, count=1 + count(self.state.player(play.by).intel, "black"))

    def dossier(self, play: Play) -> bool:
        held = usage.true_on_table(self.state)
        if held < usage.DOSSIER_NEEDS:
            return self.failed("zl.dossier_failed", play, "dossier-count", count=held)
        return self.done("zl.draws", play, count=3 if held >= usage.DOSSIER_DRAWS_MORE else 2)

    def by_hand(self, play: Play) -> bool:
        box = self.state.box
        if play.skill is None:
            own = next((each for each in box.own_cards if each.id == play.card), None)
            more = {"effect": own.text} if own else {}
            self.say("fs.skill_effect" if own else "fs.other_resolved", play, None, "table", **more)
            return True
        skill = box.skill(play.skill)
        self.say("fs.skill_effect", play, None, box.owner(skill.id).source, effect=skill.text)
        if skill.power == "send_twice":
            self.builder.set(may_send=2)
        if "table" in skill.touches:
            self.remind(play)
        return True

    def remind(self, play: Play) -> None:
        """The table has to record what changed."""
        if play.skill and not self.state.open_book:
            skills.remind(self.builder, Cue(seat=play.by, skill=play.skill, about=play.target))

    # The stack

    def counter(self, play: Play) -> bool:
        if play.aim is None or play.aim in self.cancelled:
            return self.failed("fs.nothing_to_counter", play, "fizzle")
        self.cancelled.add(play.aim)
        aimed = self.stack[play.aim]
        return self.done("fs.countered", play, whom=aimed.by, aimed=play_name(self.state.box, aimed))

    def discord(self, play: Play) -> bool:
        if (
            play.aim is None
            or play.aim in self.cancelled
            or self.stack[play.aim].target in (None, play.target)
        ):
            return self.failed("zl.nothing_to_redirect", play, "fizzle")
        self.stack[play.aim] = aimed = self.stack[play.aim].but(target=play.target)
        return self.done("zl.redirected", play, aimed=play_name(self.state.box, aimed))

    # Intel on the table

    def burn(self, play: Play) -> bool:
        seat, kinds = usage.burnt_seat(self.state.box, play), usage.burnable(self.state, play)
        if seat is None or not kinds:
            return self.failed("zl.nothing_to_burn", play, "fizzle", whom=seat or play.by)
        self.state.require_settled(seat)
        if len(kinds) > 1 and play.skill:
            self.remind(play)
            return self.done("zl.burn_which", play, whom=seat)
        intel = list(self.state.player(seat).intel)
        intel.remove(kinds[0])
        self.builder.edit(seat, intel=tuple(intel))
        return self.done("zl.burnt", play, whom=seat, intel=kinds[0])

    # Travelling intel

    def lock(self, play: Play) -> bool:
        self.builder.set(locked=tuple(dict.fromkeys((*self.state.locked, play.target))))
        return self.done("fs.locked", play)

    def decode(self, play: Play) -> bool:
        if self.state.flight and (self.state.flight.face_up or self.state.flight.taken):
            return self.failed("zl.nothing_to_decode", play, "fizzle")
        if play.skill is None:
            return self.done("zl.decoded", play)
        self.by_hand(play)
        if play.option == "turns_it_up":
            self.change_intel(face_up=True)
            self.say("zl.turned_intel_up", play)
        return True

    def change_intel(self, **changes: object) -> None:
        """It stays where it is, so no window opens and older plays still find it."""
        assert self.state.flight
        self.builder.set(flight=self.state.flight.but(**changes))

    def replace(self, play: Play) -> bool:
        """Nobody can tell which card a shuffle left there, so it counts as a new one."""
        self.by_hand(play)
        self.change_intel(replaced_by=play.by, face_up=False)
        self.say("zl.replaced", play, "killer", "rules" if play.option else "reading")
        return True

    def may_replace(self, play: Play) -> bool:
        return self.replace(play) if play.option == "replaces_it" else self.by_hand(play)

    def divert(self, play: Play, flight: Flight) -> None:
        assert play.target
        self.done("zl.diverted_face_up" if play.skill else "zl.diverted", play)
        moved = travel.moved_to(flight, play.target)
        travel.arrive(
            self.builder, moved.but(diverted_by=play.by, face_up=flight.face_up or bool(play.skill))
        )

    def swap(self, play: Play, flight: Flight) -> None:
        fresh = travel.round_the_table(self.state, "text", reverse=play.option == "clockwise")
        self.done("zl.swapped", play, whom=fresh.at)
        self.say("zl.old_card", play, None, "reading")
        travel.arrive(self.builder, fresh.but(replaced_by=play.by))

    def intercept(self, play: Play, flight: Flight) -> None:
        self.done("zl.intercepted", play)
        may_decline = play.by not in self.state.locked
        if may_decline and flight.method == "direct":
            self.say("zl.may_return", play, "intercept-decline", "reading")
        elif may_decline:
            self.say("zl.may_decline", play, "intercept-decline", "community")
        travel.arrive(self.builder, travel.moved_to(flight, play.by))

    def lure(self, play: Play, flight: Flight) -> None:
        is_forced = flight.at in self.state.locked or flight.diverted_by
        self.say(
            "zl.lured_anyway" if is_forced else "zl.lured",
            play,
            "lock-lure" if is_forced else None,
            whom=flight.at,
        )
        travel.pass_on(self.builder, flight)

    def take(self, play: Play, flight: Flight) -> None:
        self.done("zl.taken", play)
        travel.arrive(self.builder, travel.moved_to(flight, play.by).but(accepted=True, taken=True))
        self.builder.set(spent=True)


def resolve_stack(builder: StepBuilder[State]) -> None:
    if builder.state.stack:
        Resolution(builder).run()
