"""Everything that the app knows about one game. It never knows hands or the deck."""

from typing import Literal

from rules.core.model import Frozen, Refusal, SeatId
from rules.core.ring import following, starting_at
from rules.core.turn_count import TurnCount
from rules.fengsheng.box import (
    Box,
    CardId,
    Character,
    Errand,
    Identity,
    Intel,
    Method,
    PhaseId,
    Skill,
    Split,
)

Status = Literal["alive", "dead", "left"]


class Options(Frozen):
    split: Split | None = None  # None is the usual one for the table's size
    characters: Literal["own", "offer", "beginners", "none"] = "own"
    sends: Literal["any", "one"] = "any"
    first: Literal["death", "victory"] = "death"
    drifters: Literal["alone", "together"] = "alone"
    lure_self: bool = False
    sender_intercepts: bool = False


class Player(Frozen):
    seat: SeatId
    status: Status = "alive"
    intel: tuple[Intel, ...] = ()
    face_up: bool = False
    revealed: bool = False
    turned_down: bool = False  # was face up once
    ready: bool = False  # has chosen a character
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


class Play(Frozen):
    """A card or a declared skill. With neither, it is something that the app doesn't know."""

    by: SeatId
    card: CardId | None = None
    skill: str | None = None
    target: SeatId | None = None
    aim: int | None = None  # what a 识破 names, counted from the bottom of the stack
    stand_in: CardId | Literal["black"] | None = None  # the real card, when used as `card`
    batch: int = 0  # plays declared at the same moment share one


class Flight(Frozen):
    """Intel on its way round the table."""

    sender: SeatId
    method: Method
    at: SeatId
    direction: Literal[1, -1] = 1
    interceptor: SeatId | None = None


class Entry(Frozen):
    """One change to the public record."""

    kind: Literal["gain", "accept", "burn", "move", "correct", "out", "leave", "revive", "recast", "choose"]
    seat: SeatId
    add: tuple[Intel, ...] = ()
    remove: tuple[Intel, ...] = ()
    giver: SeatId | None = None  # whose intel `remove` takes, when not the seat's own
    sender: SeatId | None = None
    character: str | None = None
    covered: bool = False  # the character stays face down, and out of the log
    chore: int | None = None


class Offer(Frozen):
    """A face-up character's chance to step in before a death reveals anything."""

    seat: SeatId
    skill: str


class Pending(Frozen):
    """An entry that could kill or win, waiting for a second person and then for any rescue."""

    id: int
    entry: Entry
    author: str
    author_is_host: bool
    confirmed: bool = False
    offers: tuple[Offer, ...] = ()

    def concerns(self, seat: SeatId) -> bool:
        return seat in (self.entry.seat, self.entry.giver)


class Cue(Frozen):
    """An automatic skill that has been set off."""

    seat: SeatId
    skill: str
    about: SeatId | None = None
    public: bool = True  # False while it was set off behind a face-down card


class Chore(Frozen):
    """An errand that is open. Chores remind; they never block play."""

    id: int
    by: SeatId
    skill: str | None  # None for 真伪莫辨
    errand: Errand
    seats: tuple[SeatId, ...]


class Declaration(Frozen):
    seat: SeatId
    reason: Literal["faction", "mission", "claim", "last_player", "last_faction"]


class Win(Frozen):
    seat: SeatId
    how: Literal["declared", "faction", "rider", "instead", "chosen", "together", "by_hand"]


class Resolved(Frozen):
    play: Play
    index: int
    outcome: Literal["done", "cancelled", "no_effect"]


class State(Frozen):
    box: Box
    options: Options = Options()
    # A what-if: everything in it is known to whoever asks, and nothing waits for a confirmation.
    open_book: bool = False
    every_trigger: bool = False  # a written case lists a flip skill even once it has flipped
    stage: Literal["choosing", "playing", "declared", "over"] = "playing"
    players: tuple[Player, ...]
    turn: SeatId
    turn_number: int = 1  # rises with every move of the marker, corrections too
    turn_count: TurnCount | None = None
    phase: PhaseId = "start"
    exits: tuple[Exit, ...] = ()
    serial: int = 0  # the last id given to a pending entry or a chore

    guided: bool = False
    moment: int = 0  # rises whenever the stack or the travelling intel changes
    stack: tuple[Play, ...] = ()
    passes: tuple[SeatId, ...] = ()
    last_actor: SeatId | None = None
    flight: Flight | None = None
    sends: int = 0
    locked: tuple[SeatId, ...] = ()
    lured: tuple[SeatId, ...] = ()
    resolved: tuple[Resolved, ...] = ()  # the stack that resolved last
    cues: tuple[Cue, ...] = ()  # secret where the character is face down
    nudge: bool = False  # some face-down character could have been set off
    chores: tuple[Chore, ...] = ()

    pending: tuple[Pending, ...] = ()
    claims: tuple[SeatId, ...] = ()
    declarations: tuple[Declaration, ...] = ()
    chosen: tuple[SeatId, ...] = ()  # picked with 风度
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

    def character_of(self, player: Player) -> Character | None:
        """May be a secret: nothing public may follow from it."""
        return self.box.character(player.character) if player.character else None

    def shown_character(self, player: Player) -> Character | None:
        return self.character_of(player) if player.face_up else None

    def shown_skills(self, player: Player) -> tuple[Skill, ...]:
        character = self.shown_character(player)
        return character.skills if character else ()

    def require_settled(self, *seats: SeatId | None) -> None:
        """A seat's intel is frozen while an entry about it waits, so the entry always still fits."""
        for seat in seats:
            if seat and any(pending.concerns(seat) for pending in self.pending):
                raise Refusal("fs.confirm_first", who=seat)

    def is_face_down(self, player: Player) -> bool:
        return player.character is not None and not player.face_up
