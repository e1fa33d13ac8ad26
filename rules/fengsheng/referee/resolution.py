"""The whole stack resolves, last in first out, with nothing played in between."""

from collections.abc import Callable, Sequence
from itertools import groupby

from rules.core.model import Note, Source, note
from rules.fengsheng.model.box import Box, Errand
from rules.fengsheng.model.state import State
from rules.fengsheng.referee import skills, travel, triggers, usage
from rules.intel.box import has_colour
from rules.intel.builder import StepBuilder
from rules.intel.referee.model import Play, Resolved, entry_for, play_name
from rules.intel.referee.timing import advance_moment


def resolution_order(stack: Sequence[Play]) -> list[int]:
    """Newest first, except that simultaneous 锁定 resolve in seat order (正常顺位)."""
    order = list(reversed(range(len(stack))))
    for _, batch in groupby(range(len(stack)), key=lambda index: stack[index].batch):
        locks = [index for index in batch if stack[index].card == "lock"]
        for slot, index in zip(sorted(order.index(i) for i in locks), locks, strict=True):
            order[slot] = index
    return order


def beaten(box: Box, resolved: Sequence[Resolved]) -> set[int]:
    """The 调虎离山 that took effect, only for a 锁定 or 截获 later in the same stack to undo them."""
    lures: list[Resolved] = []
    found: set[int] = set()
    for each in (each for each in resolved if each.outcome == "done"):
        card = usage.effect_of(box, each.play)
        if card == "lure":
            lures.append(each)
        elif card in ("lock", "intercept"):
            taker = each.play.target if card == "lock" else each.play.by
            found |= {lure.index for lure in lures if lure.play.target == taker}
    return found


class Resolution:
    """One stack as it resolves. Each card's method says what it did and whether it took effect."""

    def __init__(self, builder: StepBuilder[State]) -> None:
        self.builder = builder
        self.stack = builder.state.stack
        self.cancelled: set[int] = set()
        self.intercepted = False
        self.sent_back = False
        self.effects: dict[str | None, Callable[[Play], bool]] = {
            "probe": self.probe,
            "lock": self.lock,
            "lure": self.lure,
            "intercept": self.intercept,
            "send_back": self.send_back,
            "decode": self.decode,
            "burn": self.burn,
            "counter": self.counter,
            "scatter": self.scatter,
            None: self.other,
        }

    def run(self) -> None:
        order = resolution_order(self.stack)
        self.builder.say("resolving", "rules", "last-in-first-out")
        if order != sorted(order, reverse=True):
            self.builder.say("locks_in_order", "reading", "simultaneous")
        resolved = tuple(self.resolve(index) for index in order)
        self.builder.set(stack=(), passes=(), resolved=resolved)
        advance_moment(self.builder)
        travel.after_stack(self.builder, intercepted=self.intercepted, sent_back=self.sent_back)

    def resolve(self, index: int) -> Resolved:
        play, state = self.stack[index], self.builder.state
        if index in self.cancelled:
            self.say("was_cancelled", "rules", play, entry="counter")
            return Resolved(play=play, index=index, outcome="cancelled")
        if not state.player(play.by).alive or (play.target and not state.player(play.target).alive):
            self.say("seat_is_gone", "reading", play, entry="death")
            return Resolved(play=play, index=index, outcome="no_effect")
        card = usage.effect_of(state.box, play)
        took_effect = self.effects[card](play)
        if card:
            triggers.announce(self.builder, triggers.Happening("card", play.by, play.target, card))
        return Resolved(play=play, index=index, outcome="done" if took_effect else "no_effect")

    def sentence(self, code: str, source: Source, play: Play, entry: str | None = None) -> Note:
        box = self.builder.state.box
        name, entry = play_name(box, play), entry or entry_for(box, play)
        return note(f"fs.{code}", source, entry, who=play.by, whom=play.target or play.by, name=name)

    def say(self, code: str, source: Source, play: Play, entry: str | None = None) -> None:
        self.builder.notes.append(self.sentence(code, source, play, entry))

    def done(self, code: str, play: Play) -> bool:
        self.say(code, "community", play)
        return True

    def failed(self, code: str, play: Play, source: Source = "community") -> bool:
        self.say(code, source, play)
        return False

    def probe(self, play: Play) -> bool:
        return self.done("probed", play)

    def lock(self, play: Play) -> bool:
        state = self.builder.state
        lured = tuple(seat for seat in state.lured if seat != play.target)
        locked = state.locked if play.target in state.locked else (*state.locked, play.target)
        self.builder.set(locked=locked, lured=lured)
        return self.done("locked" if lured == state.lured else "locked_and_unlured", play)

    def lure(self, play: Play) -> bool:
        state = self.builder.state
        if state.flight is None:
            return self.failed("no_intel_left", play, "reading")
        if play.target in state.locked:
            return self.failed("lure_meets_lock", play)
        if play.target == state.flight.interceptor:
            return self.failed("lure_meets_interceptor", play)
        if play.target not in state.lured:
            self.builder.set(lured=(*state.lured, play.target))
        return self.done("lured", play)

    def intercept(self, play: Play) -> bool:
        flight = self.builder.state.flight
        if flight is None:
            return self.failed("no_intel_left", play, "reading")
        if self.intercepted:
            return self.failed("intercept_void", play)
        self.intercepted = True
        self.builder.set(flight=flight.but(interceptor=play.by))
        is_lured = play.by in self.builder.state.lured
        return self.done("intercepted_though_lured" if is_lured else "intercepted", play)

    def send_back(self, play: Play) -> bool:
        flight = self.builder.state.flight
        if flight is None:
            return self.failed("no_intel_left", play, "reading")
        if play.by in self.builder.state.locked:
            return self.failed("send_back_meets_lock", play)
        self.sent_back = True
        self.builder.set(flight=flight.but(direction=-flight.direction))
        return self.done("sent_back", play)

    def decode(self, play: Play) -> bool:
        if self.builder.state.flight is None:
            return self.failed("no_intel_left", play, "reading")
        return self.done("decoded", play)

    def burn(self, play: Play) -> bool:
        assert play.target
        self.builder.state.require_settled(play.target)
        intel = list(self.builder.state.player(play.target).intel)
        black = [card for card in intel if has_colour(card, "black")]
        if not black:
            return self.failed("nothing_to_burn", play, "reading")
        if len(set(black)) > 1:
            # With two-colour intel it matters which card goes, and only the players know.
            skills.open_chore(
                self.builder, play.by, None, Errand(do="remove", at="target", colours="black"), [play.target]
            )
            return self.done("burn_which", play)
        intel.remove(black[0])
        self.builder.edit(play.target, intel=tuple(intel))
        return self.done("burnt_black", play)

    def counter(self, play: Play) -> bool:
        if play.aim is None or play.aim in self.cancelled:
            return self.failed("nothing_to_counter", play, "reading")
        self.cancelled.add(play.aim)
        aimed, box = self.stack[play.aim], self.builder.state.box
        name, victim = play_name(box, play), play_name(box, aimed)
        self.builder.say("countered", "rules", "counter", who=play.by, whom=aimed.by, name=name, aimed=victim)
        triggers.announce(self.builder, triggers.Happening("countered", play.by, aimed.by))
        return True

    def scatter(self, play: Play) -> bool:
        skills.open_chore(self.builder, play.by, None, Errand(do="place", at="anyone"))
        return self.done("scattered", play)

    def other(self, play: Play) -> bool:
        if play.skill is None:
            self.say("other_resolved", "table", play)
        else:
            skills.take_effect(self.builder, play.by, self.builder.state.box.skill(play.skill), play.target)
        return True


def resolve_stack(builder: StepBuilder[State]) -> None:
    Resolution(builder).run()
