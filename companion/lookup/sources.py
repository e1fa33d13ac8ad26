"""Where a community entry comes from, as kept in seeds/<game>/lookup/sources.toml."""

import functools

from companion import seeding
from companion.packs.entry import Entry
from rules.core.model import Frozen, Words


class Witness(Frozen):
    """A public source that a community entry draws on."""

    name: str
    about: Words


class Claim(Frozen):
    says: Words
    by: tuple[str, ...] = ()  # keys of `Citation.sources`; empty where it isn't known which


class Difference(Frozen):
    subject: Words
    ours: Claim
    others: tuple[Claim, ...]


class Citation(Frozen):
    grounds: tuple[Claim, ...]
    differences: tuple[Difference, ...]
    sources: dict[str, Witness]

    def names(self, claim: Claim) -> list[str]:
        return [self.sources[letter].name for letter in claim.by]


class _Ground(Claim):
    entries: tuple[str, ...]


class _Difference(Difference):
    entries: tuple[str, ...]


class Sources(Frozen):
    sources: dict[str, Witness] = {}  # by the letter that a claim's `by` uses
    grounds: tuple[_Ground, ...] = ()
    differences: tuple[_Difference, ...] = ()


@functools.cache
def sources_of(game: str) -> Sources:
    path = seeding.SEEDS / game / "lookup" / "sources.toml"
    return Sources.model_validate(seeding.read(path)) if path.exists() else Sources()


def citation_of(entry: Entry) -> Citation | None:
    """Only a community entry has one, so a card that the table has edited has none."""
    known = sources_of(entry.game)
    grounds = tuple(each for each in known.grounds if entry.id in each.entries)
    if entry.source != "community" or not grounds:
        return None
    differences = tuple(each for each in known.differences if entry.id in each.entries)
    claims = (*grounds, *(claim for each in differences for claim in (each.ours, *each.others)))
    named = {letter: known.sources[letter] for claim in claims for letter in claim.by}
    return Citation(grounds=grounds, differences=differences, sources=named)
