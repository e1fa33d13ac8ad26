"""What the app knows about a game of any edition. It never knows hands or the deck."""

from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, NamedTuple, Self

from pydantic import Field

from rules.core.model import FOR_ONE_TABLE, Frozen, Refusal, SeatId, Words
from rules.core.ring import following, starting_at
from rules.core.turn_count import TurnCount
from rules.intel.box import DECISIVE, FACTION_COLOUR, Box, Character, Identity, Intel, Skill, Split, count
from rules.intel.commands import RecordIntel
from rules.intel.play import Flight, OpenEffect, Play, Resolved, ThisTurn, Triggered, Use

if TYPE_CHECKING:
    from rules.intel.edition import Edition

# The fields that mean nothing once the turn is over.
IN_THE_AIR = (
    "stack",
    "passes",
    "flight",
    "locked",
    "lured",
    "resolved",
    "announced",
    "window_spent",
    "this_turn",
)

Status = Literal["alive", "dead", "left", "forfeited"]
Way = Literal["sent", "placed", "unknown"]  # how intel comes onto the table; cards and skills place it


class Options(Frozen):
    split: Annotated[Split | None, FOR_ONE_TABLE] = None  # None is the usual one for the table's size
    characters: Literal["own", "offer", "beginners", "none"] = "own"
    # For tables that think remembering is the game:
    history: bool = True
    notebook: Literal["odds", "notes", "off"] = "odds"
    several_sends: bool = False  # so often that a receipt doesn't end the turn
    # Each edition offers those that its rules read:
    sends: Literal["any", "one"] = "any"
    first: Literal["death", "victory"] = "death"
    drifters: Literal["alone", "together"] = "alone"
    lure_self: bool = False
    sender_intercepts: bool = False
    expansions: tuple[str, ...] = ()
    rescue_from: Literal["dying", "turn"] = "dying"
    alliance: bool = True  # with four players, the two factions win together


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
    mission: str | None = None  # one that isn't on the character card: see `State.held_mission`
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


class Delivery(Frozen):
    """One intel that reached a seat, and who it came from. All of it is public."""

    id: int
    to: SeatId
    intel: Intel
    how: Literal["sent", "placed", "moved", "unknown"] = "unknown"
    sender: SeatId | None = None  # None is unknown
    turn: int | None = None  # as people count turns; None is unknown
    gone: bool = False  # burnt or moved on since
    fatal: bool = False  # it killed its receiver
    origin: int | None = None  # for moved intel, the delivery that first brought it


class Change(Frozen):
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
    effect: int | None = None  # the open effect that this carries out
    how: Way = "unknown"  # read it as `way`
    turn: int | None = None  # when it was entered, as people count turns
    about: Delivery | None = None  # the one intel that goes, or for a correction how it is to stand
    ends_turn: bool = False  # if it is written in that turn

    @property
    def way(self) -> Way:
        return "sent" if self.kind == "accept" else self.how if self.effect is None else "placed"


class Offer(Frozen):
    """A face-up character's chance to step in before a death reveals anything."""

    seat: SeatId
    skill: str


class Pending(Frozen):
    """A change that could kill or win, waiting for a second person and then for any rescue."""

    id: int
    change: Change
    author: str
    author_is_host: bool
    confirmed: bool = False
    offers: tuple[Offer, ...] = ()
    then: tuple[Change, ...] = ()  # what a skill does before anything is checked

    @property
    def changes(self) -> tuple[Change, ...]:
        return (self.change, *self.then)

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


class Legacy(Frozen):
    """A dead seat's identity, which a skill may see and then take."""

    heir: SeatId
    dead: SeatId
    seen: bool = False


class Naming(Frozen):
    """The seat that a skill named as the game began."""

    seat: SeatId
    skill: str
    target: SeatId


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


class LastTurn(Frozen):
    """Enough of it to take it up again."""

    seat: SeatId
    sends: int = 1
    may_send: int = 1
    this_turn: ThisTurn = ThisTurn()


class State(Frozen):
    """An edition leaves alone the fields that its rules have no use for."""

    edition: ClassVar["Edition"]  # each has its own subclass, `Edition.state_type`

    box: Box
    options: Options = Options()
    what_if: bool = False  # everything in it is known to whoever asks, and nothing waits for a confirmation
    every_trigger: bool = False  # a written case lists a skill that turns its owner up even once it has
    stage: Literal["choosing", "playing", "declared", "over"] = "playing"
    players: tuple[Player, ...]
    serial: int = 0  # the last id given to a pending change or an open effect

    # The turn
    turn: SeatId
    turn_number: int = 1  # rises with every move of the marker, corrections too
    turn_count: TurnCount | None = None
    phase: str = Field(default_factory=lambda fields: fields["box"].phases[0].id)
    phase_said: bool = False  # by the table, in this turn
    ending: bool = False  # the turn passes as soon as nothing from it is unsettled
    last_turn: LastTurn | None = None
    past_turns: tuple[SeatId, ...] = ()  # whose the last few were, oldest first
    unsent_turns: tuple[int, ...] = ()  # the last few that the table ended with no intel
    carried: RecordIntel | None = None  # the next player's intel, while the turn's end waits
    sends: int = 0
    may_send: int = 1
    this_turn: ThisTurn = ThisTurn()

    # The referee
    guided: bool = False
    moment: int = 0  # rises whenever the stack or the travelling intel changes
    stack: tuple[Play, ...] = ()
    resolved: tuple[Resolved, ...] = ()  # the stack that resolved last
    passes: tuple[SeatId, ...] = ()
    last_actor: SeatId | None = None
    announced: bool = False  # the current player has said that they will send
    window_spent: bool = False  # it has had its one stack, or everyone has passed
    flight: Flight | None = None
    locked: tuple[SeatId, ...] = ()
    lured: tuple[SeatId, ...] = ()

    # Skills
    triggered: tuple[Triggered, ...] = ()  # secret where the character is face down
    nudge: bool = False  # some face-down character could have been set off
    open_effects: tuple[OpenEffect, ...] = ()
    used_skills: tuple[Use, ...] = ()  # those that can be used once a game
    named: tuple[Naming, ...] = ()
    spares_shown: tuple[SeatId, ...] = ()
    glimpses: tuple[Glimpse, ...] = ()  # each is its viewer's secret
    handovers: tuple[Handover, ...] = ()
    legacies: tuple[Legacy, ...] = ()

    # Intel and deaths
    deliveries: tuple[Delivery, ...] = ()  # oldest first; read them through the view
    pending: tuple[Pending, ...] = ()
    dying: tuple[SeatId, ...] = ()  # in the order of their rescue rounds
    unsaved: tuple[SeatId, ...] = ()  # those of them whose round is over
    asking: tuple[SeatId, ...] = ()  # who has yet to be asked in the open round
    exits: tuple[Exit, ...] = ()
    just_died: tuple[SeatId, ...] = ()  # until the record next changes
    settling: tuple[SeatId, ...] = ()  # the dead who can still win, by what death skills set off
    undecided: tuple[SeatId, ...] = ()  # dead, and yet to say whether their identity stays hidden

    # The end
    claims: tuple[SeatId, ...] = ()
    declarations: tuple[Declaration, ...] = ()
    partner: SeatId | Literal["nobody"] | None = None  # picked by a skill that shares a win
    wins: tuple[Win, ...] = ()

    @property
    def rescuing(self) -> SeatId | None:
        """Whose rescue round is open."""
        return next((each for each in self.dying if each not in self.unsaved), None)

    @property
    def sender(self) -> SeatId:
        """Of this turn's intel."""
        return self.flight.sender if self.flight else self.this_turn.sender or self.turn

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

    def character_of(self, player: Player) -> Character | None:
        """May be a secret: nothing public may follow from it."""
        return self.box.character(player.character) if player.character else None

    def shown_character(self, player: Player) -> Character | None:
        return self.character_of(player) if player.face_up else None

    def shown_skills(self, player: Player) -> tuple[Skill, ...]:
        character = self.shown_character(player)
        return character.skills if character else ()

    def known_character(self, player: Player) -> Character | None:
        """One that the table can see, or that the asker of a what-if has named."""
        return self.character_of(player) if self.what_if else self.shown_character(player)

    def shown_skill(self, player: Player, handler: str) -> Skill | None:
        return next((each for each in self.shown_skills(player) if each.handler == handler), None)

    def named_by(self, seat: SeatId, skill: str) -> SeatId | None:
        return next((each.target for each in self.named if (each.seat, each.skill) == (seat, skill)), None)

    def term(self, identity: Identity) -> str:
        """In the catalogues, where an edition may have its own name for it."""
        return f"{identity}@{self.edition.id}" if self.box.identities else identity

    def held_mission(self, mission: str | None) -> HeldMission | None:
        """`Player.mission` names one of the box's mission cards, or a spare character."""
        if mission is None:
            return None
        if card := next((each for each in self.box.missions if each.id == mission), None):
            return HeldMission(card.id, card.name, card.text)
        spare = self.box.character(mission)
        return HeldMission(spare.id, spare.name, spare.mission.text) if spare.mission else None

    def shows_held_mission(self, player: Player) -> bool:
        """A mission card is part of the identity."""
        return (
            player.revealed if self.box.missions else self.stage == "over" or player.seat in self.spares_shown
        )

    def cleared(self) -> Self:
        return self.but(**{name: State.model_fields[name].default for name in IN_THE_AIR})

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
