"""All that Ask, Guide and the judge need to know of one box's rules. It is given public facts alone."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic, NamedTuple

from rules.core.game import Command
from rules.core.model import Note, SeatId, Words
from rules.intel.ask.receipt import Receipt
from rules.intel.box import INTEL, BaseBox, BaseSkill, Intel
from rules.intel.commands import EndTurn, SetTurn
from rules.intel.game import RecordGame
from rules.intel.referee import commands as c
from rules.intel.referee.model import Cue, Play, Resolved, card_names
from rules.intel.referee.timing import RefereedT
from rules.intel.referee.view import RefereedPublic
from rules.intel.state import Player


class OtherPlay(NamedTuple):
    """A play that has no key of its own."""

    play: Play
    skill: BaseSkill | None = None  # the one that is used, or that lets one card stand in for another


class Choice(NamedTuple):
    """One way to finish saying a play."""

    label: Words | str  # a name, or a catalogue term
    play: Play


class Referee(ABC, Generic[RefereedT]):
    game: RecordGame[Any, Any, RefereedT]
    methods: ClassVar[tuple[str, ...]]  # the ways to send, as catalogue terms; Ask assumes the first
    aimed_method: ClassVar[str] = "direct"  # the one that names a seat
    intel: ClassVar[tuple[Intel, ...]] = INTEL
    has_stack: ClassVar[bool] = True  # or else each play resolves at once, and is left in `resolved`
    says_accept: ClassVar[bool] = False  # the others may act between `SayAccept` and `Accept`
    reverses: ClassVar[bool] = False  # a sender may choose the direction
    order_entry: ClassVar[str] = "response"  # the lookup entry on who acts when
    player_type: ClassVar[type[Player]] = Player
    # The fields that a what-if takes from the public view, where they have the same names
    seen: ClassVar[tuple[str, ...]] = (
        "options",
        "turn",
        "phase",
        "exits",
        "stack",
        "last_actor",
        "flight",
        "sends",
        "locked",
    )
    # What a question can hold
    steps: ClassVar[tuple[type[Command], ...]] = (
        SetTurn,
        EndTurn,
        c.PutIntel,
        c.Send,
        c.Declare,
        c.Resolve,
        c.Decline,
        c.SayAccept,
        c.Accept,
        c.Place,
    )

    # Scenes

    def scene_of(self, public: RefereedPublic) -> RefereedT:
        """The table as anyone in the room sees it."""
        players = tuple(
            self.player_type(
                seat=seat.seat,
                status=seat.status,
                intel=seat.intel,
                character=seat.character.id if seat.character else None,
                face_up=seat.character is not None,
                revealed=seat.revealed,
                identity=seat.identity,
                reads_differently=seat.revealed,  # it may, in secret, so no mission ends a what-if
            )
            for seat in public.seats
        )
        fields = {name: getattr(public, name) for name in self.seen}
        return self.game.state_type(box=public.box, open_book=True, guided=True, players=players, **fields)

    def blank_scene(self, box: BaseBox, seats: Sequence[SeatId]) -> RefereedT:
        """With no table: the last seat's turn, so that the first ones are free to respond."""
        players = tuple(self.player_type(seat=seat) for seat in seats)
        return self.game.state_type(
            box=box, open_book=True, guided=True, players=players, turn=seats[-1], phase="play"
        )

    # Who may play what

    @abstractmethod
    def priority(self, state: RefereedT) -> list[SeatId]:
        """Living seats in the order in which they may act, less those who have passed."""

    @abstractmethod
    def priority_note(self, state: RefereedT) -> Note | None:
        """Who may act first, and why."""

    @abstractmethod
    def is_timely(self, state: RefereedT, play: Play) -> bool:
        """Whether the play could be made now, at some target if it needs one."""

    @abstractmethod
    def needs_target(self, state: RefereedT, play: Play) -> bool: ...

    def choices(self, state: RefereedT, play: Play) -> list[Choice]:
        """What is still to be said of a play. It is asked before the target, and again afterwards."""
        return []

    def window_term(self, state: RefereedT) -> str | None:
        """The catalogue term for the window that is open, in a box that has several."""
        return None

    def target_hint(self, state: RefereedT, play: Play) -> str | None:
        """A catalogue key, for what only the players can check as they pick a target."""
        return None

    def usual_player(self, state: RefereedT, play: Play) -> SeatId | None:
        """The one seat that may now play this card as it is printed, if there is only one."""
        return None

    def playable(self, state: RefereedT, *seats: SeatId) -> list[str]:
        """The cards that any of these seats could play now."""
        cards = card_names(state.box)
        return [card for card in cards if any(self.is_timely(state, Play(by=by, card=card)) for by in seats)]

    def keys(self, box: BaseBox) -> list[str]:
        """The cards that get a key on the pad. Any others belong in `other_plays`."""
        return list(card_names(box))

    def guide_keys(self, box: BaseBox) -> list[str]:
        """Guide's pad has room for more keys than Ask's."""
        return self.keys(box)

    def other_plays(self, state: RefereedT, by: SeatId) -> list[OtherPlay]:
        """With no character in view, anyone's word is taken for a hidden skill."""
        return [OtherPlay(Play(by=by))]

    # What a stack came to

    def resolution_order(self, stack: Sequence[Play]) -> list[int]:
        places = list(range(len(stack)))
        return places[::-1] if self.has_stack else places

    def beaten(self, box: Any, resolved: Sequence[Resolved]) -> set[int]:
        """The plays that took effect, only to be undone later in the same stack."""
        return set()

    def set_off(self, before: RefereedT, after: RefereedT) -> list[Cue]:
        """The automatic skills that the cards in `after.resolved` set off."""
        return list(after.cues[len(before.cues) :])

    def receipt_of(self, state: RefereedT, intel: Intel) -> Receipt | None:
        """What follows if the travelling intel is taken where it is. None if it can't be."""
        return None

    # What Ask may assume

    @abstractmethod
    def needs_intel(self, state: RefereedT, play: Play) -> bool:
        """Whether the play makes sense only while intel travels."""

    @abstractmethod
    def precedes_intel(self, state: RefereedT, play: Play) -> bool:
        """Whether the play must have resolved before intel is sent."""

    def follows_acceptance(self, state: RefereedT, play: Play) -> bool:
        """Whether the play makes sense only once a seat has said that it accepts."""
        return False

    def takes_intel(self, state: RefereedT, play: Play) -> bool:
        return play.card == "intercept"

    def target_needs(self, state: RefereedT, play: Play) -> str | None:
        """What the play's target, or with none its player, must have: "black", "intel" or "face_up"."""
        return None

    def answers_newest(self, state: RefereedT, play: Play) -> bool:
        """Whether the play has an `aim`, which is the newest card unless it says otherwise."""
        return False
