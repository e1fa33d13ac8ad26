"""What the app knows about a game of any box. It never knows hands or the deck."""

from typing import Annotated, ClassVar, Literal, NamedTuple, TypeVar

from rules.core.model import FOR_ONE_TABLE, Frozen, Refusal, SeatId, Words
from rules.core.ring import following, starting_at
from rules.core.turn_count import TurnCount
from rules.intel.box import DECISIVE, FACTION_COLOUR, BaseBox, BaseCharacter, Identity, Intel, Split, count

Status = Literal["alive", "dead", "left", "forfeited"]
Way = Literal["sent", "placed", "unknown"]  # how intel comes onto the table; cards and skills place it


class BaseOptions(Frozen):
    split: Annotated[Split | None, FOR_ONE_TABLE] = None  # None is the usual one for the table's size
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
    mission: str | None = None  # one that isn't on the character card: see `RecordState.held_mission`
    offered: tuple[str, ...] = ()
    reads_differently: bool = False

    @property
    def alive(self) -> bool:
        return self.status == "alive"

    @property
    def has_quit(self) -> bool:
        return self.status in ("left", "forfeited")


class Exit(Frozen):
    """A seat leaving play. `left` and `forfeited` are not deaths; a case starts with an `earlier` one."""

    seat: SeatId
    cause: Literal["black", "out", "earlier", "left", "forfeited"]
    killer: SeatId | None = None
    true_intel: int = 0
    accomplices: tuple[SeatId, ...] = ()

    @property
    def is_death(self) -> bool:
        return self.cause not in ("left", "forfeited")

    @property
    def killers(self) -> tuple[SeatId, ...]:
        return (self.killer, *self.accomplices) if self.killer else ()


class RecordChange(Frozen):
    """One change to the public record."""

    kind: Literal[
        "gain",
        "accept",
        "burn",
        "move",
        "correct",
        "out",
        "leave",
        "forfeit",
        "revive",
        "recast",
        "choose",
        "turn_end",  # where that could meet a mission
        "check",  # no change, but something other than intel may have brought a win
    ]
    seat: SeatId
    add: tuple[Intel, ...] = ()
    remove: tuple[Intel, ...] = ()
    giver: SeatId | None = None  # whose intel `remove` takes, when not the seat's own
    sender: SeatId | None = None
    accomplices: tuple[SeatId, ...] = ()  # who share the kill with `sender`, if it is fatal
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
    then: tuple[RecordChange, ...] = ()  # what a skill does before anything is checked

    @property
    def changes(self) -> tuple[RecordChange, ...]:
        return (self.entry, *self.then)

    def concerns(self, seat: SeatId) -> bool:
        return any(seat in (each.seat, each.giver) for each in self.changes)


class Glimpse(Frozen):
    """One seat was shown another's identity. That it happened is public, and what it saw is not."""

    viewer: SeatId
    seat: SeatId
    dealt_to: SeatId  # names the identity card, which may since have moved
    identity: Identity
    mission: str | None = None  # where the identity card bears one
    turn_number: int = 0


class Handover(Frozen):
    """A seat dropped its identity unseen, and took a dead seat's."""

    heir: SeatId
    dead: SeatId


class HeldMission(NamedTuple):
    id: str  # of its entry in the lookup
    name: Words
    text: Words


class Declaration(Frozen):
    seat: SeatId
    reason: Literal[
        "faction", "mission", "claim", "agreed", "last_player", "last_faction", "true_intel", "spare", "skill"
    ]


class Win(Frozen):
    seat: SeatId
    how: Literal[
        "declared",
        "faction",
        "rider",
        "instead",
        "chosen",
        "together",
        "by_hand",
        "allied",
        "nameless",
        "paired",
    ]


class RecordState(Frozen):
    wording: ClassVar[str] = ""  # the game whose own names for the identities the catalogues have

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
    glimpses: tuple[Glimpse, ...] = ()  # each is its viewer's secret
    handovers: tuple[Handover, ...] = ()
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
        return [each for each in self.exits if each.is_death]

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

    def term(self, identity: Identity) -> str:
        return f"{identity}@{self.wording}" if self.wording else identity

    def held_mission(self, mission: str | None) -> HeldMission | None:
        """What `Player.mission` stands for in this box."""
        return None

    def shows_held_mission(self, player: Player) -> bool:
        return player.revealed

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
