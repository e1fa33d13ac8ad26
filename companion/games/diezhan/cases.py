"""This box's written cases, for `companion judge` and the lookup's examples."""

from collections.abc import Iterator, Mapping, Sequence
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


class PlayStep(written.PlayStep):
    choice: Name | None = None


class NoRescueStep(written.Part):
    do: Literal["no_rescue"]


Step = (
    PlayStep
    | written.TogetherStep
    | SendStep
    | written.SayAcceptStep
    | written.ReceiveStep
    | written.GainStep
    | NoRescueStep
    | written.BareStep
)


class Case(written.Case):
    seats: list[Seat] = Field(min_length=2, max_length=written.MAX_SEATS)
    steps: list[Annotated[Step, written.BY_DO, written.TIDIED]] = Field(max_length=written.MAX_STEPS)


def _mission(box: Box, word: str) -> str:
    if found := find(word, ((each.id, (each.id, *each.name, *each.aliases)) for each in box.missions)):
        return found
    raise InvalidCase("unknown_mission", name=quoted(word), known=", ".join(m.name.zh for m in box.missions))


def _own_skill(state: State, play: Play) -> Play:
    """Two characters have a skill of the same name."""
    character = state.character_of(state.player(play.by))
    if not play.skill or character is None:
        return play
    name = state.box.skill(play.skill).name
    return play.but(skill=next((each.id for each in character.skills if each.name == name), play.skill))


def _chosen(state: State, play: Play, word: str) -> Play:
    effect, names = usage.effect_of(state, play), state.box.card_names
    acts_as = [each.card for each in state.box.skill(play.skill).stands_in] if play.skill else ()
    if card := find(word, ((each, (each, *names[each])) for each in acts_as)):
        return play.but(card=card)
    options = {each: term_names(f"option.{each}") for each in usage.options_of(state, play)}
    if effect in ("clarify", "feint"):
        options = {each: term_names(each) for each in INTEL}
    elif effect == "ban_named_card":
        options = dict(names)
    if option := find(word, ((each, (each, *spellings)) for each, spellings in options.items())):
        return play.but(option=option)
    raise InvalidCase("unknown_choice", name=quoted(word))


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
        command = super().step(scene, step)
        if not isinstance(command, c.Declare):
            return command
        plays, choice = [_own_skill(scene, each) for each in command.plays], getattr(step, "choice", None)
        return command.but(plays=tuple(_chosen(scene, each, choice) if choice else each for each in plays))

    def question(self, case: Mapping[str, Any], box: Box) -> Question:
        asked = super().question(case, box)
        return asked.but(steps=tuple(_feints_named(asked.steps))[::-1])

    def summary(self, ruling: Ruling, text: Text) -> dict[str, Any]:
        is_round = windows.window(ruling.state) in ("contest", "rescue")
        return super().summary(ruling, text.at(self.edition.id)) | ({} if is_round else {"priority": []})
