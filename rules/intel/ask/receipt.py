"""What follows when the intel is taken, as Ask tells it. Whatever turns on a secret is said with an "if"."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.core.model import Argument, Note, SeatId, Source, Words, note
from rules.intel.box import IDENTITIES, Identity, Intel
from rules.intel.referee.commands import Accept
from rules.intel.state import Player, RecordState


class Consequence(NamedTuple):
    what: Note
    text: Words | None = None  # of the skill or mission, or the characters that are meant
    ends_game: bool = False  # whatever the secrets are


class Receipt(NamedTuple):
    seat: SeatId
    sender: SeatId
    intel: Intel
    consequences: tuple[Consequence, ...]
    has_unknown_characters: bool

    @property
    def step(self) -> Accept:
        return Accept(intel=self.intel, holder=self.seat)


def says(
    code: str, source: Source, entry: str, text: Words | None = None, /, **args: Argument
) -> Consequence:
    return Consequence(note(f"ask.{code}", source, entry, **args), text)


def until_the_end(consequences: Iterable[Consequence]) -> Iterator[Consequence]:
    for each in consequences:
        yield each
        if each.ends_game:
            return


def is_unknown(state: RecordState, player: Player) -> bool:
    return player.character is None and state.options.characters != "none"


def may_be(player: Player) -> tuple[Identity, ...]:
    return tuple(each for each in IDENTITIES if not player.revealed or each == player.identity)
