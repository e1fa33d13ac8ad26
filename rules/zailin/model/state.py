"""What this box adds to the record: opening skills, and a dead 老鬼's choice."""

from typing import TYPE_CHECKING, ClassVar

from rules.core.game import Command
from rules.core.model import SeatId
from rules.intel.by_hand.model import ByHandState
from rules.intel.state import BaseOptions, HeldMission, Player
from rules.zailin.model.box import Box, Character, Power, Skill


class Options(BaseOptions):
    pass


class State(ByHandState):
    """`Player.mission` is the spare character that 致命香水 drew."""

    wording: ClassVar[str] = "zailin"

    box: Box
    options: Options = Options()
    phase: str = "draw"
    enemies: dict[SeatId, SeatId] = {}  # by the 礼服蒙面 who named them
    employers: dict[SeatId, SeatId] = {}  # by the 职业杀手 who named them
    spares_shown: tuple[SeatId, ...] = ()
    undecided: tuple[SeatId, ...] = ()  # dead, and yet to say whether their identity stays hidden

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


class NameSeat(Command):
    """An opening skill names an enemy or an employer."""

    seat: SeatId
    target: SeatId


class KeepHidden(Command):
    """The other answer is `Reveal`."""

    seat: SeatId
