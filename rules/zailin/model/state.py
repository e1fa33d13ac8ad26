"""What this box adds to the record: opening skills, a dead 老鬼's choice, and the referee's windows."""

from typing import TYPE_CHECKING, ClassVar

from rules.core.game import Command
from rules.core.model import SeatId
from rules.intel.by_hand.model import ByHandState
from rules.intel.referee import model as referee
from rules.intel.referee.commands import Refereed
from rules.intel.state import BaseOptions, HeldMission, Player
from rules.zailin.model.box import Box, Character, Power, Skill


class Options(BaseOptions):
    pass


class Flight(referee.Flight):
    face_up: bool = False
    replaced_by: SeatId | None = None  # by 调包 or a skill
    diverted_by: SeatId | None = None  # who sent it to this seat, which therefore can't decline
    taken: bool = False  # by a skill, which leaves nothing to answer

    @property
    def owner(self) -> SeatId:
        return self.replaced_by or self.sender


class State(ByHandState, referee.RefereedState):
    """`Player.mission` is the spare character that 致命香水 drew."""

    wording: ClassVar[str] = "zailin"
    in_the_air: ClassVar[tuple[str, ...]] = (*referee.RefereedState.in_the_air, "announced", "spent", "cues")

    box: Box
    options: Options = Options()
    phase: str = "draw"
    enemies: dict[SeatId, SeatId] = {}  # by the 礼服蒙面 who named them
    employers: dict[SeatId, SeatId] = {}  # by the 职业杀手 who named them
    spares_shown: tuple[SeatId, ...] = ()
    undecided: tuple[SeatId, ...] = ()  # dead, and yet to say whether their identity stays hidden

    flight: Flight | None = None
    announced: bool = False  # the current player has said that they will send
    spent: bool = False  # this window has had its one stack, or everyone has passed
    may_send: int = 1

    def shown_power(self, player: Player, power: Power) -> Skill | None:
        character = self.shown_character(player)
        return next((each for each in character.skills if each.power == power), None) if character else None

    def held_mission(self, mission: str | None) -> HeldMission | None:
        spare = self.box.character(mission) if mission else None
        return HeldMission(spare.id, spare.name, spare.mission.text) if spare else None

    def shows_held_mission(self, player: Player) -> bool:
        return self.stage == "over" or player.seat in self.spares_shown

    if TYPE_CHECKING:  # the inherited methods return this box's own models

        def character_of(self, player: Player) -> Character | None: ...
        def shown_character(self, player: Player) -> Character | None: ...


class Announce(Refereed):
    """The current player says that they will send. A 秘密下达 says so too."""


class NameSeat(Command):
    """An opening skill names an enemy or an employer."""

    seat: SeatId
    target: SeatId


class KeepHidden(Command):
    """The other answer is `Reveal`."""

    seat: SeatId
