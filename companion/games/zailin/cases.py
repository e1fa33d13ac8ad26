"""This box's written cases, for `companion judge` and the lookup's examples."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field, StrictBool

from companion.games.intel.cases import case_format as written
from companion.games.intel.cases.cases import LaterCases, character_named, seat_named
from companion.packs.names import term_names
from rules.core.game import Command
from rules.core.model import SeatId
from rules.intel import commands as c
from rules.intel.box import FACTION_COLOUR, Box, Identity
from rules.intel.play import Play
from rules.intel.state import Naming, Player, State
from rules.zailin import usage
from rules.zailin.edition import BURN_NEEDS


class Seat(written.LaterSeat):
    spare: written.Name | None = None  # the character that 致命香水 drew
    employer: written.Name | None = None


class SendStep(written.SendStep):
    reverse: StrictBool = False


class Case(written.Case):
    seats: list[Seat] = Field(min_length=2, max_length=written.MAX_SEATS)
    steps: list[Annotated[written.LaterStep | SendStep, written.BY_DO, written.TIDIED]] = Field(
        max_length=written.MAX_STEPS
    )


class ZailinCases(LaterCases):
    case_type = Case

    def identity_names(self, box: Box) -> Mapping[Identity, Iterable[str]]:
        """The factions also go by their full names."""
        return {
            identity: (*name, *(term_names(identity) if identity in FACTION_COLOUR else ()))
            for identity, name in box.identities.items()
        }

    def player(self, box: Box, seat: Seat) -> Player:
        return super().player(box, seat).but(mission=seat.spare and character_named(box, seat.spare).id)

    def scene(self, case: written.Case, box: Box) -> State:
        scene = super().scene(case, box)
        skill = next(
            each.id for card in box.characters for each in card.skills if each.handler == "name_employer"
        )
        hired = (seat for seat in case.seats if seat.employer)
        return scene.but(
            named=tuple(
                Naming(seat=each.name, skill=skill, target=seat_named(scene, each.employer)) for each in hired
            )
        )

    def step(self, scene: State, step: Any) -> Command:
        command = super().step(scene, step)
        return command.but(reverse=step.reverse) if isinstance(command, c.Send) else command

    def options(self, scene: State, play: Play) -> Mapping[str, Iterable[str]]:
        effect = usage.effect_of(scene.box, play)
        if effect == "borrow_skill":
            return {skill.id: skill.name for each in scene.box.characters for skill in each.skills}
        if effect in BURN_NEEDS:
            return {each: term_names(each) for each in scene.box.intel}
        return super().options(scene, play)

    def shown(self, state: State) -> list[SeatId]:
        died = {each.seat for each in state.deaths if each.cause != "earlier"}
        return [seat for seat in state.order if seat in died]
