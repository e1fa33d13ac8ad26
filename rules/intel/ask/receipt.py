"""What follows when the intel is taken, as Ask tells it. Whatever turns on a secret is said with an "if"."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.core.model import Argument, SeatId, Source, Words, note
from rules.intel.ask.judging import judge
from rules.intel.box import FACTION_COLOUR, IDENTITIES, Identity, Intel
from rules.intel.commands import Accept
from rules.intel.edition import Consequence
from rules.intel.referee import travel
from rules.intel.state import Player, State


class Receipt(NamedTuple):
    seat: SeatId
    sender: SeatId
    intel: Intel
    consequences: tuple[Consequence, ...]
    has_unknown_characters: bool

    @property
    def step(self) -> Accept:
        return Accept(intel=self.intel, holder=self.seat)


def blinded(state: State) -> State:
    """With no identities nobody wins, so the game's own rules run on to the last skill."""
    return state.but(players=tuple(each.but(identity=None) for each in state.players))


def receipt_of(state: State, intel: Intel) -> Receipt | None:
    """What follows if the travelling intel is taken where it is. None if it can't be."""
    if (flight := state.flight) is None:
        return None
    ruling = judge(blinded(state), [Accept(intel=intel, holder=flight.at)])
    if ruling.refusal:
        return None
    found = state.edition.consequences(state, ruling.state, travel.receipt(state, flight.at, intel))
    last = next((place for place, each in enumerate(found, 1) if each.ends_game), None)
    unknown = any(is_unknown(state, each) for each in state.living)
    return Receipt(flight.at, flight.owner, intel, tuple(found[:last]), unknown)


def says(
    code: str, source: Source, entry: str | None, text: Words | None = None, /, **args: Argument
) -> Consequence:
    return Consequence(note(code, source, entry, **args), text)


def is_unknown(state: State, player: Player) -> bool:
    return player.character is None and state.options.characters != "none"


def may_be(player: Player) -> tuple[Identity, ...]:
    return tuple(each for each in IDENTITIES if not player.revealed or each == player.identity)


def faction_wins(state: State, was: Player, now: Player) -> Iterator[Consequence]:
    citations = state.edition.citations
    for identity in may_be(now):
        had, has = (state.has_faction_intel(each.but(identity=identity)) for each in (was, now))
        if has and not had:
            cited = citations.faction_wins if now.revealed else citations.if_faction
            yield Consequence(cited.note(who=now.seat, identity=state.term(identity)), ends_game=now.revealed)


def hidden_missions(state: State, characters: Iterable[Words]) -> Iterator[Consequence]:
    """One line for them all, or the long shots would bury what is certain."""
    if names := list(dict.fromkeys(characters)):
        listed = Words("、".join(each.zh for each in names), ", ".join(each.en for each in names))
        yield Consequence(state.edition.citations.hidden_mission.note(), listed)


def survivors(before: State, after: State) -> Iterator[Consequence]:
    """Wins for outliving the others, by the identities that were open before the death."""
    citations, left = before.edition.citations, [before.player(each.seat) for each in after.living]
    splits = (
        (before.options.split,) if before.options.split else before.box.splits.get(len(before.players), ())
    )

    def may_all_be(faction: Identity) -> bool:
        dealt = splits[0][IDENTITIES.index(faction)] if splits else len(before.players)
        gone = (before.player(each.seat) for each in after.players if not each.alive)
        lost = sum(each.revealed and each.identity == faction for each in gone)
        return 0 < len(left) <= dealt - lost and all(faction in may_be(each) for each in left)

    if len(left) == 1:
        yield Consequence(citations.last_player.note(who=left[0].seat), ends_game=True)
    elif any(map(may_all_be, FACTION_COLOUR)):
        yield Consequence(citations.if_last_faction.note())
