"""Everything that the app knows about one game. All of it is public."""

from typing import Any, Literal, NamedTuple, Self

from rules.core.model import Frozen, Refusal, SeatId
from rules.core.ring import following
from rules.core.turn_count import TurnCount
from rules.shenling.box import Box, PhaseId

Counter = Literal["god", "temple"]
Skill = Literal["spirit", "temple"]  # 英灵 and 神殿
Kind = Literal["warrior", "servant"]
Status = Literal["alive", "out", "left"]
Ending = Literal["last_god", "race", "all_fell", "by_hand"]

MAX_ENERGY = 99
MAX_COST = 999
MAX_NAME = 20
MAX_NOTE = 200
OPTION_BOUNDS = {
    "god_energy": (1, MAX_ENERGY),
    "temple_energy": (0, MAX_ENERGY),
    "race_energy": (2, MAX_ENERGY),
}


class Options(Frozen):
    god_energy: int = 15
    temple_energy: int = 5
    race: bool = False  # a god that reaches `race_energy` wins
    race_energy: int = 25
    draw_twice: bool = False  # five cards in both 抽牌 and 结束
    track_cost: bool = False


class Player(Frozen):
    seat: SeatId
    god: int
    temple: int
    status: Status = "alive"
    god_name: str = ""
    temple_name: str = ""
    spirit_note: str = ""
    temple_note: str = ""


class Exit(NamedTuple):
    seat: SeatId
    status: Status
    turn_number: int


class Recruited(NamedTuple):
    kind: Kind
    price: int


class State(Frozen):
    box: Box
    options: Options
    players: tuple[Player, ...]
    turn: SeatId
    turn_number: int = 1  # rises with every move of the marker, corrections too
    turn_count: TurnCount | None = None
    phase: PhaseId = "prepare"
    ticked: tuple[str, ...] = ()
    cost: int = 0  # 费 left in this turn
    recruited: tuple[Recruited, ...] = ()  # in this turn
    exits: tuple[Exit, ...] = ()
    ending: Ending | None = None
    winners: tuple[SeatId, ...] = ()

    @property
    def order(self) -> list[SeatId]:
        return [player.seat for player in self.players]

    @property
    def living(self) -> list[Player]:
        return [player for player in self.players if player.status == "alive"]

    def player(self, seat: SeatId) -> Player:
        if seat not in self.order:
            raise Refusal("not_playing")
        return self.players[self.order.index(seat)]

    def living_player(self, seat: SeatId) -> Player:
        player = self.player(seat)
        if player.status != "alive":
            raise Refusal("sl.not_in_play", who=seat)
        return player

    def next_to_play(self, seat: SeatId) -> SeatId | None:
        return next(
            (each for each in following(self.order, seat) if self.player(each).status == "alive"), None
        )

    def edited(self, seat: SeatId, **changes: Any) -> Self:
        return self.but(players=tuple(p.but(**changes) if p.seat == seat else p for p in self.players))

    def is_falling(self, player: Player) -> bool:
        """At 0, and waiting for someone to confirm it or put it right."""
        return not self.ending and player.status == "alive" and player.god == 0

    def is_ascending(self, player: Player) -> bool:
        """At the winning energy, and waiting likewise."""
        reached = self.options.race and player.god >= self.options.race_energy
        return not self.ending and player.status == "alive" and reached
