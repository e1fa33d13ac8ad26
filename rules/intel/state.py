"""What the app knows about a game of any box. It never knows hands or the deck."""

from typing import Literal, TypeVar

from rules.core.model import Frozen, Refusal, SeatId
from rules.core.ring import following, starting_at
from rules.core.turn_count import TurnCount
from rules.intel.box import DECISIVE, FACTION_COLOUR, BaseBox, BaseCharacter, Identity, Intel, Split, count

Status = Literal["alive", "dead", "left"]
Way = Literal["sent", "placed", "unknown"]  # how intel comes onto the table; cards and skills place it


class BaseOptions(Frozen):
    split: Split | None = None  # None is the usual one for the table's size
    characters: Literal["own", "offer", "beginners", "none"] = "own"
    # For tables that think remembering is the game:
    history: bool = True
    notebook: Literal["odds", "notes", "off"] = "odds"


class Player(Frozen):
    seat: SeatId
    status: Status = "alive"
    intel: tuple[Intel, ...] = ()
    face_up: bool = False
    revealed: bool = False
    turned_down: bool = False  # was face up once
    ready: bool = False  # has chosen a character
    looked: bool = False  # has had the screen that is passed round
    # Secret, unless `face_up` or `revealed` says otherwise:
    character: str | None = None
    identity: Identity | None = None
    offered: tuple[str, ...] = ()
    reads_differently: bool = False

    @property
    def alive(self) -> bool:
        return self.status == "alive"


class Exit(Frozen):
    """A seat leaving play. Only `left` is not a death; `earlier` is one that a case starts with."""

    seat: SeatId
    cause: Literal["black", "out", "earlier", "left"]
    killer: SeatId | None = None
    true_intel: int = 0


class RecordChange(Frozen):
    """One change to the public record."""

    kind: Literal["gain", "accept", "burn", "move", "correct", "out", "leave", "revive", "recast", "choose"]
    seat: SeatId
    add: tuple[Intel, ...] = ()
    remove: tuple[Intel, ...] = ()
    giver: SeatId | None = None  # whose intel `remove` takes, when not the seat's own
    sender: SeatId | None = None
    character: str | None = None
    covered: bool = False  # the character stays face down, and out of the log
    chore: int | None = None  # the effect of a card or skill that this carries out
    how: Way = "unknown"  # read it as `way`
    guessed: bool = False  # the sender rests on the turn marker alone
    turn: int | None = None  # when it was entered, as people count turns

    @property
    def way(self) -> Way:
        return "sent" if self.kind == "accept" else self.how if self.chore is None else "placed"


class Delivery(Frozen):
    """One intel that reached a seat, and who it came from. All of it is public."""

    id: int
    to: SeatId
    intel: Intel
    how: Literal["sent", "placed", "moved", "unknown"] = "unknown"
    sender: SeatId | None = None  # None is unknown
    guessed: bool = False  # the sender rests on the turn marker alone
    turn: int | None = None  # as people count turns; None is unknown
    gone: bool = False  # burnt or moved on since
    fatal: bool = False  # it killed its receiver


class Offer(Frozen):
    """A face-up character's chance to step in before a death reveals anything."""

    seat: SeatId
    skill: str


class Pending(Frozen):
    """A change that could kill or win, waiting for a second person and then for any rescue."""

    id: int
    entry: RecordChange
    author: str
    author_is_host: bool
    confirmed: bool = False
    offers: tuple[Offer, ...] = ()

    def concerns(self, seat: SeatId) -> bool:
        return seat in (self.entry.seat, self.entry.giver)


class Declaration(Frozen):
    seat: SeatId
    reason: Literal["faction", "mission", "claim", "agreed", "last_player", "last_faction"]


class Win(Frozen):
    seat: SeatId
    how: Literal["declared", "faction", "rider", "instead", "chosen", "together", "by_hand"]


class RecordState(Frozen):
    box: BaseBox
    options: BaseOptions = BaseOptions()
    # A what-if: everything in it is known to whoever asks, and nothing waits for a confirmation.
    open_book: bool = False
    stage: Literal["choosing", "playing", "declared", "over"] = "playing"
    players: tuple[Player, ...]
    turn: SeatId
    turn_number: int = 1  # rises with every move of the marker, corrections too
    turn_count: TurnCount | None = None
    phase: str = "start"
    stepped: bool = False  # the last turn went beyond its first phase
    exits: tuple[Exit, ...] = ()
    deliveries: tuple[Delivery, ...] = ()  # oldest first; read them through the view
    serial: int = 0  # the last id given to a pending change, or to anything of the box's

    pending: tuple[Pending, ...] = ()
    claims: tuple[SeatId, ...] = ()
    declarations: tuple[Declaration, ...] = ()
    wins: tuple[Win, ...] = ()

    @property
    def order(self) -> list[SeatId]:
        return [player.seat for player in self.players]

    @property
    def living(self) -> list[Player]:
        return [player for player in self.players if player.alive]

    @property
    def deaths(self) -> list[Exit]:
        return [each for each in self.exits if each.cause != "left"]

    def player(self, seat: SeatId) -> Player:
        for player in self.players:
            if player.seat == seat:
                return player
        raise Refusal("not_playing")

    def living_player(self, seat: SeatId) -> Player:
        player = self.player(seat)
        if not player.alive:
            raise Refusal("fs.not_alive", "rules", "death", who=seat)
        return player

    def living_from(self, seat: SeatId) -> list[SeatId]:
        return [each for each in starting_at(self.order, seat) if self.player(each).alive]

    def living_after(self, seat: SeatId, direction: int = 1) -> list[SeatId]:
        return [each for each in following(self.order, seat, direction) if self.player(each).alive]

    def next_to_play(self, seat: SeatId) -> SeatId | None:
        return next(iter(self.living_after(seat)), None)

    def character_of(self, player: Player) -> BaseCharacter | None:
        """May be a secret: nothing public may follow from it."""
        return self.box.character(player.character) if player.character else None

    def shown_character(self, player: Player) -> BaseCharacter | None:
        return self.character_of(player) if player.face_up else None

    def require_settled(self, *seats: SeatId | None) -> None:
        """A seat's intel is frozen while a change to it waits, so the change always still fits."""
        for seat in seats:
            if seat and any(pending.concerns(seat) for pending in self.pending):
                raise Refusal("fs.confirm_first", who=seat)

    def is_face_down(self, player: Player) -> bool:
        return player.character is not None and not player.face_up

    def has_faction_intel(self, player: Player) -> bool:
        """Whether the player holds what wins for their faction. A secret."""
        colour = FACTION_COLOUR.get(player.identity) if player.identity else None
        return player.alive and colour is not None and count(player.intel, colour) >= DECISIVE

    def declarers_and_allies(self) -> list[Win]:
        """A seat may be listed twice."""
        factions = {self.player(each.seat).identity for each in self.declarations} & set(FACTION_COLOUR)
        return [
            *(Win(seat=each.seat, how="declared") for each in self.declarations),
            *(Win(seat=each.seat, how="faction") for each in self.players if each.identity in factions),
        ]


StateT = TypeVar("StateT", bound=RecordState)
