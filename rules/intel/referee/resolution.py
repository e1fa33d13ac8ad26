"""Plays take effect: a whole stack, last in first out, or one play that needs no stack."""

from collections.abc import Callable, Sequence

from rules.core.model import Argument, SeatId, Source
from rules.intel.box import Intel
from rules.intel.play import Flight, Play, Resolved, card_of, play_name
from rules.intel.referee import effects, triggers
from rules.intel.state import State
from rules.intel.step import StepBuilder


class Resolution:
    """What a card's or a skill's handler works with."""

    def __init__(self, builder: StepBuilder, plays: Sequence[Play] = ()) -> None:
        self.builder = builder
        self.stack = list(plays)  # a card may change another's target here
        self.cancelled: set[int] = set()
        self.worked: list[Play] = []  # so far
        self.mover: Play | None = None  # the play that has moved the travelling intel

    @property
    def state(self) -> State:
        return self.builder.state

    @property
    def flight(self) -> Flight:
        """For a play that `Edition.fizzles` lets through only while intel travels."""
        assert self.state.flight
        return self.state.flight

    def change_flight(self, **changes: object) -> None:
        """No window opens, so older plays still find it."""
        self.builder.set(flight=self.flight.but(**changes))

    def burn(self, seat: SeatId, intel: Intel) -> None:
        held = list(self.state.player(seat).intel)
        held.remove(intel)
        self.builder.edit(seat, intel=tuple(held))

    def has_worked(self, card: str) -> bool:
        return any(card_of(self.state.box, play) == card for play in self.worked)

    def say(
        self, code: str, play: Play, entry: str | None = None, source: Source | None = None, **more: Argument
    ) -> None:
        """The sentence may name the player as `who`, the target as `whom`, and the play as `name`."""
        state, edition = self.state, self.builder.edition
        args = {"who": play.by, "whom": play.target or play.by, "name": play_name(state.box, play), **more}
        self.builder.say(code, source or edition.card_source, entry or edition.entry_for(state, play), **args)

    def done(
        self, code: str, play: Play, entry: str | None = None, source: Source | None = None, **more: Argument
    ) -> bool:
        self.say(code, play, entry, source, **more)
        return True

    def failed(
        self, code: str, play: Play, entry: str | None = None, source: Source | None = None, **more: Argument
    ) -> bool:
        self.say(code, play, entry, source, **more)
        return False

    def resolve(self, index: int) -> Resolved:
        play, edition, before = self.stack[index], self.builder.edition, self.state
        if index in self.cancelled:
            edition.say_cancelled(self, play)
            return Resolved(play=play, index=index, outcome="cancelled")
        worked = not edition.fizzles(self, play) and self._take_effect(play)
        self.worked += [play] * worked
        if self.state.moment != before.moment:
            self.mover = play
        triggers.announce(self.builder, *edition.events_after(self, before, play, worked=worked))
        return Resolved(play=play, index=index, outcome="done" if worked else "no_effect")

    def _take_effect(self, play: Play) -> bool:
        card, known = card_of(self.state.box, play), self.builder.edition.card_effects
        if play.skill and not card:
            return self.use(play)
        return (known.get(card) or known.get(None, Resolution.by_hand))(self, play)

    def use(self, play: Play, among: Sequence[SeatId] = ()) -> bool:
        """A skill: its handler if the edition has one by that name, and otherwise its verbs."""
        skill, edition = self.state.box.skill(play.skill or ""), self.builder.edition
        if handler := edition.handlers.get(skill.handler or ""):
            return handler(self, play)
        option = play.option if play.option in skill.options else next(iter(skill.options), None)
        if skill.says:
            cards = [self.state.box.card(each.card).name for each in skill.effects if each.card]
            self.say(
                skill.says[skill.options.index(option) if option else 0],
                play,
                card=cards[0] if cards else skill.name,
            )
        else:
            self.by_hand(play)
        for effect in skill.effects:
            if effect.when in (None, option):
                effects.carry_out(self.builder, play, effect, among)
        return True

    def by_hand(self, play: Play) -> bool:
        """Say what the table now does with its real cards."""
        box, edition = self.state.box, self.builder.edition
        if play.skill:
            source = box.owner(play.skill).source
            return self.done(
                edition.citations.skill_effect, play, None, source, effect=box.skill(play.skill).text
            )
        if play.card:
            return self.done("fs.skill_effect", play, None, "table", effect=box.card(play.card).text)
        return self.done("fs.other_resolved", play, None, "table")

    def counter(self, play: Play) -> bool:
        if play.aim is None or play.aim in self.cancelled:
            cited = self.builder.edition.citations.nothing_to_counter
            return self.failed(cited.code, play, cited.entry, cited.source)
        self.cancelled.add(play.aim)
        aimed = self.stack[play.aim]
        self.say(
            "fs.countered", play, "counter", "rules", whom=aimed.by, aimed=play_name(self.state.box, aimed)
        )
        triggers.announce(self.builder, triggers.Event("countered", play.by, aimed.by))
        return True


# It says what it did, and returns whether the play took effect.
Handler = Callable[[Resolution, Play], bool]


def saying(code: str) -> Handler:
    """For a card that changes only hands, which the app doesn't see."""
    return lambda resolution, play: resolution.done(code, play)


def resolve_stack(builder: StepBuilder) -> None:
    if not (stack := builder.state.stack):
        return
    resolution, order = Resolution(builder, stack), builder.edition.resolution_order(stack)
    builder.say("fs.resolving", "rules", "last-in-first-out")
    if order != sorted(order, reverse=True):
        builder.say("fs.locks_in_order", "reading", "simultaneous")
    resolved = tuple(map(resolution.resolve, order))
    builder.set(stack=(), passes=(), resolved=resolved)
    builder.advance_moment()
    builder.edition.after_stack(resolution)
