"""This box's written cases, for `companion judge` and the lookup's examples."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool

from companion.games.intel.cases import case_format as written
from companion.games.intel.cases.case_format import InvalidCase, Name
from companion.games.intel.cases.cases import LaterCases, find, seat_named
from companion.packs.names import quoted, term_names
from companion.text import Text
from rules.core.game import Command
from rules.diezhan import usage, windows
from rules.diezhan.edition import LEFT, RIGHT, UP
from rules.diezhan.settling import EndRescues
from rules.intel import commands as c
from rules.intel.ask.judging import Ruling
from rules.intel.ask.question import Question
from rules.intel.box import INTEL, Box
from rules.intel.commands import EndTurn
from rules.intel.play import Play
from rules.intel.state import Player, State

ARROW_NAMES = {
    LEFT: ("left", "←", "左", "向左"),
    RIGHT: ("right", "→", "右", "向右"),
    UP: ("up", "↑", "上", "向上"),
}


class Seat(written.LaterSeat):
    mission: Name | None = None
    face_up: StrictBool = False  # of a character that starts face down


class SendStep(written.Part):
    do: Literal["send"]
    arrow: Name
    to: Name | None = None
    lock: Name | None = None


class NoRescueStep(written.Part):
    do: Literal["no_rescue"]


Step = written.LaterStep | SendStep | NoRescueStep


class Case(written.Case):
    seats: list[Seat] = Field(min_length=2, max_length=written.MAX_SEATS)
    steps: list[Annotated[Step, written.BY_DO, written.TIDIED]] = Field(max_length=written.MAX_STEPS)


def _mission(box: Box, word: str) -> str:
    if found := find(word, ((each.id, (each.id, *each.name, *each.aliases)) for each in box.missions)):
        return found
    raise InvalidCase("unknown_mission", name=quoted(word), known=", ".join(m.name.zh for m in box.missions))


def _feints_named(steps: Sequence[Command]) -> Iterator[Command]:
    """The card that 欲擒故纵 took up is the one that is next received, unless a 调包 came between."""
    received = None
    for step in reversed(steps):
        cards = [play.card for play in step.plays] if isinstance(step, c.Declare) else []
        if isinstance(step, c.Accept | EndTurn) or "swap" in cards:
            received = step.intel if isinstance(step, c.Accept) else None
        if isinstance(step, c.Declare) and cards == ["feint"]:
            yield step.but(plays=(step.plays[0].but(option=step.plays[0].option or received),))
        else:
            yield step


class DiezhanCases(LaterCases):
    case_type = Case

    def player(self, box: Box, seat: Seat) -> Player:
        player = super().player(box, seat)
        if seat.mission and player.identity not in (None, "drifter"):
            raise InvalidCase("mission_needs_stranger", name=quoted(seat.name))
        hidden = player.character is not None and box.character(player.character).face_down
        return player.but(
            identity="drifter" if seat.mission else player.identity,
            mission=seat.mission and _mission(box, seat.mission),
            revealed=False,
            face_up=player.character is not None and (seat.face_up or not hidden),
        )

    def scene(self, case: written.Case, box: Box) -> State:
        return super().scene(case, box).but(every_trigger=False)

    def step(self, scene: State, step: Any) -> Command:
        if isinstance(step, NoRescueStep):
            return EndRescues()
        if isinstance(step, SendStep):
            if (arrow := find(step.arrow, ARROW_NAMES.items())) is None:
                raise InvalidCase("unknown_arrow", name=quoted(step.arrow))
            to, lock = (name and seat_named(scene, name) for name in (step.to, step.lock))
            return c.Send(method=arrow, to=to, lock=lock)
        return super().step(scene, step)

    def options(self, scene: State, play: Play) -> Mapping[str, Iterable[str]]:
        effect, names = usage.effect_of(scene, play), scene.box.card_names
        if effect in ("clarify", "feint"):
            return {each: term_names(each) for each in INTEL}
        if effect == "convert":
            pairs = {
                each: zip(names[was], names[now], strict=True)
                for each, (was, now) in usage.CONVERSIONS.items()
            }
            return {each: [">".join(pair) for pair in spellings] for each, spellings in pairs.items()}
        own = {each: term_names(f"option.{each}") for each in usage.options_of(scene, play)}
        return dict(names) if effect == "ban_named_card" else own

    def question(self, case: Mapping[str, Any], box: Box) -> Question:
        asked = super().question(case, box)
        return asked.but(steps=tuple(_feints_named(asked.steps))[::-1])

    def summary(self, ruling: Ruling, text: Text) -> dict[str, Any]:
        is_round = windows.window(ruling.state) in ("contest", "rescue")
        return super().summary(ruling, text.at(self.edition.id)) | ({} if is_round else {"priority": []})
