"""What Ask takes for granted when the asker hasn't said: that intel is travelling, and what a target holds.

An assumption is worked out afresh from the plays, so it goes when the play that needed it goes.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rules.core.game import Command
from rules.core.model import SeatId
from rules.intel.ask.judging import Ruling, judge
from rules.intel.box import DECISIVE, Colour, has_colour
from rules.intel.commands import Declare, PutIntel, Resolve
from rules.intel.play import Play
from rules.intel.state import Player, State

Script = tuple[Command, ...]
MOST_BLACK = DECISIVE - 1  # that a living player holds
ENOUGH_TRUE: tuple[tuple[Colour, ...], ...] = (("red", "blue"), ("red", "blue"), ("red",))  # by seat


class Gap(NamedTuple):
    """The place in a script where intel is sent."""

    at: int
    first: Script = ()  # what has to happen before it can be

    def filled(self, script: Script, intel: PutIntel) -> Script:
        return (*script[: self.at], *self.first, intel, *script[self.at :])


def _precedes_intel(state: State, play: Play) -> bool:
    return state.edition.moment_of(state, play) in state.edition.moments_before_intel


def follows_acceptance(state: State, play: Play) -> bool:
    return state.edition.moment_of(state, play) in state.edition.moments_once_accepted


def gap_after(scene: State, script: Script) -> Gap:
    """Before the cards that are still waiting, unless one of them can't be played while intel travels."""
    state, start = judge(scene, script).state, len(script)
    if any(_precedes_intel(state, play) for play in state.stack):
        return Gap(start, (Resolve(),))
    while start and isinstance(step := script[start - 1], Declare):
        if not state.edition.has_stack and any(_precedes_intel(state, play) for play in step.plays):
            break
        start -= 1
    return Gap(start)


def missing_intel(scene: State, script: Script) -> Gap | None:
    """Where intel must have been sent, if a play needs some and none is travelling."""
    state = scene
    for index, step in enumerate(script):
        if state.living and not state.flight and _on_intel(state, (step,)):
            return gap_after(scene, script[:index])
        if (ruling := judge(state, [step])).refusal:
            return None
        state = ruling.state
    return None


def _plays(script: Script) -> Iterator[Play]:
    return (play for step in script if isinstance(step, Declare) for play in step.plays)


def _on_intel(state: State, script: Script) -> list[Play]:
    return [
        play
        for play in _plays(script)
        if state.edition.moment_of(state, play) in state.edition.moments_with_intel
    ]


class Places(NamedTuple):
    rulings: dict[SeatId, Ruling]
    decide: bool = False  # a play is legal from some places and not from others, and doesn't tell which


def possible_places(scene: State, script: Script, gap: Gap) -> Places:
    """Each seat where the intel may have been, with its ruling. A 破译 or 退回 leaves only one."""
    state = judge(scene, script[: gap.at]).state
    rulings = {
        seat: judge(scene, with_assumed(scene, script, gap, seat)) for seat in state.living_after(state.turn)
    }

    def fit(ruling: Ruling) -> tuple[float, bool]:
        if ruling.refused is None or ruling.refusal is None:
            return float("inf"), True
        return ruling.refused, ruling.refusal.code != "fs.not_holding"

    # Someone who begins with a 截获 is not supposed to have had the intel just to make a later play legal.
    first = _on_intel(state, script[gap.at :])[0]
    taker = first.by if state.edition.takes_intel(state, first) and len(rulings) > 1 else None
    best = max(fit(ruling) for seat, ruling in rulings.items() if seat != taker)
    worse = (each.refusal for each in rulings.values() if each.refusal and fit(each) < best)
    return Places(
        {seat: ruling for seat, ruling in rulings.items() if fit(ruling) == best},
        any(each.code == "dz.not_a_neighbour" for each in worse),
    )


def assumed_at(scene: State, seat: SeatId) -> PutIntel:
    return PutIntel(method=next(iter(scene.edition.methods)), at=seat, assumed=True)


def awaits_acceptance(scene: State, script: Script) -> bool:
    """Whether the first play on the intel can only have come after a seat said that it accepts."""
    return any(follows_acceptance(scene, play) for play in _on_intel(scene, script)[:1])


def with_assumed(scene: State, script: Script, gap: Gap, seat: SeatId) -> Script:
    accepted = awaits_acceptance(scene, script[gap.at :])
    return gap.filled(script, assumed_at(scene, seat).but(accepted=accepted))


def needs(scene: State, script: Script) -> dict[SeatId, Counter[str]]:
    """How many of the plays need each thing of each target: "black", "intel" or "face_up"."""
    found: dict[SeatId, Counter[str]] = {}
    for play in _plays(script):
        if wanted := scene.edition.target_needs(scene, play):
            found.setdefault(play.target or play.by, Counter())[wanted] += 1
    return found


def holding(player: Player, colour: Colour, held: int) -> Player:
    others = (card for card in player.intel if not has_colour(card, colour))
    return player.but(intel=(*others, *[colour] * held))


def equipped(player: Player, needed: Counter[str]) -> Player:
    """A player of whom nothing is known, with just enough for the plays that are aimed at them."""
    player = holding(player, "black", min(needed["black"], MOST_BLACK))
    if needed["intel"]:
        player = player.but(intel=("red", *player.intel))
    return player.but(face_up=True) if needed["face_up"] and not player.character else player
