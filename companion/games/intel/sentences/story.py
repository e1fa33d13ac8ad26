"""What a sentence tells of, in order, and the two ways in which reading it can stop."""

from dataclasses import dataclass, field
from typing import Literal

from companion.games.intel.sentences.words import Word
from rules.core.model import Note, SeatId
from rules.intel.box import Identity
from rules.intel.play import Play, Use

Kind = Literal[
    "play",
    "send",
    "resend",
    "at",
    "waiting",
    "accept",
    "received",
    "decline",
    "round",
    "settled",
    "dying",
    "unsaved",
    "unsent",
    "gain",
]
ME = -1  # where the answer to "who is 我" is kept
TOGETHER, IN_ORDER = "at_once", "in_order"
ADJACENT, APART = "adjacent", "not_adjacent"
MEANT, NOT_MEANT = "meant", "not_meant"
PLAYED, UNPLAYED = "was_played", "not_played"


class Unread(Exception):
    """Words that may change the ruling, and that the grammar can't place."""


@dataclass
class Unsaid(Exception):
    """The one thing that has to be asked. Its answer is kept under `at`."""

    what: str  # its question in the catalogue, under fs.unsaid
    at: int = 0
    about: str = ""
    options: tuple[str, ...] = ()  # catalogue terms; with none, the answer is a seat
    seat: SeatId | None = None  # that it asks about
    foul: Note | None = None  # that the words would come to


# No key can answer these.
TALLY, MISSION, ANSWERED = SAY_IT = "tally", "mission", "answered"


@dataclass(eq=False)
class Event:
    kind: Kind
    word: Word
    who: SeatId | None = None
    play: Play | None = None
    answers: "Event | None" = None
    is_joined: bool = False  # at the same moment as the play before it
    value: str = ""  # a method or a colour


@dataclass
class Story:
    events: list[Event] = field(default_factory=list)
    turn: SeatId | None = None
    characters: dict[SeatId, str] = field(default_factory=dict)
    counts: dict[tuple[SeatId, str], int] = field(default_factory=dict)
    lock: SeatId | None = None  # by a mark on the intel
    method: str = ""
    contest: Word | None = None  # that says it has begun
    asks_order: bool = False  # of those who may respond
    fate: list[Word] = field(default_factory=list)  # that speak of a death or a win
    assumes_round: bool = False  # of the table, for intel that is sent to nobody by name
    is_off_turn: bool = False  # someone is said to play in a turn that isn't theirs
    asks_leave: bool = False
    is_late: bool = False  # something is said to have been played only afterwards
    unsettled: list[Event] = field(default_factory=list)  # when the next card was played
    has_black: bool = False  # the word is in the sentence
    unreached: list[SeatId] = field(default_factory=list)  # by the intel, so far
    idlers: list[SeatId] = field(default_factory=list)  # said to have done nothing
    reverse: bool = False
    face_up: list[SeatId] = field(default_factory=list)
    long_up: list[SeatId] = field(default_factory=list)  # since before any play that is told
    face_down: list[SeatId] = field(default_factory=list)
    used: list[Use] = field(default_factory=list)
    limits: dict[str, list[SeatId]] = field(default_factory=lambda: {"no_skills": [], "no_cards": []})
    identities: dict[SeatId, Identity] = field(default_factory=dict)
    missions: dict[SeatId, str] = field(default_factory=dict)
    words: list[Word] = field(default_factory=list)  # that the grammar was given
    skipped: list[Word] = field(default_factory=list)

    @property
    def asks_win(self) -> bool:
        return any(word.value == "win" for word in self.fate)

    @property
    def gains(self) -> list[Event]:
        return [each for each in self.events if each.kind in ("received", "gain") and each.value]
