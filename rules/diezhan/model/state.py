"""What this box adds to the record: the dying, a turn's end that waits, and identities left to 顾小梦."""

from typing import TYPE_CHECKING, ClassVar, Literal

from rules.core.game import Command
from rules.core.model import Frozen, SeatId
from rules.diezhan.model.box import Box, Character, PackId, Power
from rules.diezhan.model.referee import Flight, ThisTurn, Use
from rules.intel.box import Intel
from rules.intel.by_hand.model import ByHandState
from rules.intel.commands import Record
from rules.intel.referee.model import RefereedState
from rules.intel.state import BaseOptions, HeldMission, Player


class Options(BaseOptions):
    expansions: tuple[PackId, ...] = ()
    rescue_from: Literal["dying", "turn"] = "dying"  # the first printing asks from the current player
    alliance: bool = True  # with four players, the two factions win together


class Legacy(Frozen):
    """A dead seat's identity, which 承志 may see and then take."""

    heir: SeatId
    dead: SeatId
    seen: bool = False


class State(ByHandState, RefereedState):
    """`Player.mission` is the one on a 神秘人's identity card."""

    wording: ClassVar[str] = "diezhan"
    in_the_air: ClassVar[tuple[str, ...]] = (*RefereedState.in_the_air, "this_turn")

    box: Box
    options: Options = Options()
    phase: str = "draw"
    dying: tuple[SeatId, ...] = ()  # in the order of their rescue rounds
    unsaved: tuple[SeatId, ...] = ()  # those of them whose round is over
    asking: tuple[SeatId, ...] = ()  # who has yet to be asked in the open round
    settling: tuple[SeatId, ...] = ()  # the dead who can still win, by what death skills set off
    paired_with: SeatId | Literal["nobody"] | None = None  # 比翼双飞's answer
    carried: Record | None = None  # the next player's intel, while the turn's end waits
    legacies: tuple[Legacy, ...] = ()
    flight: Flight | None = None
    this_turn: ThisTurn = ThisTurn()
    spent: tuple[Use, ...] = ()  # skills that can be used once a game

    @property
    def rescuing(self) -> SeatId | None:
        """Whose rescue round is open."""
        return next((each for each in self.dying if each not in self.unsaved), None)

    def has_power(self, player: Player, power: Power) -> bool:
        """Alive and face up."""
        character = self.shown_character(player)
        return (
            player.alive and character is not None and any(each.power == power for each in character.skills)
        )

    def held_mission(self, mission: str | None) -> HeldMission | None:
        return next((HeldMission(m.id, m.name, m.text) for m in self.box.missions if m.id == mission), None)

    if TYPE_CHECKING:  # the inherited methods return this box's own models

        def character_of(self, player: Player) -> Character | None: ...
        def shown_character(self, player: Player) -> Character | None: ...


class Rescue(Command):
    """澄清 on the seat whose round is open."""

    seat: SeatId
    intel: Intel
    by: SeatId | None = None  # the round goes on from them
    held: tuple[Intel, ...] | None = None  # what its sender saw before that seat

    def echo(self) -> str:
        return f"burn {self.seat} {self.intel}"


class PassRescue(Command):
    seat: SeatId  # the one being asked
    dying: SeatId


class NoRescue(Command):
    """Nobody plays anything more for this seat, or with None for any that is dying."""

    seat: SeatId | None = None


class PairUp(Command):
    """比翼双飞 picks one of the men who have declared, or is left unused."""

    seat: SeatId
    man: SeatId | Literal["nobody"]


class AnswerLegacy(Command):
    seat: SeatId
    dead: SeatId
    answer: Literal["see", "take", "leave"]
