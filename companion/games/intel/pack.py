"""An edition of 风声 as the registry lists it."""

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from companion import seeding
from companion.games.intel import upgrade
from companion.games.intel.cases.cases import Cases
from companion.games.intel.house_rules import edits_file
from companion.games.intel.house_rules.editable import EditableCards
from companion.games.intel.house_rules.edited import edited_box
from companion.games.intel.house_rules.edits import Editing
from companion.games.intel.house_rules.stored import Edits
from companion.games.intel.house_rules.summary import summary
from companion.packs.entry import Entry
from companion.packs.pack import PACKS, Editor, Pack, Upgrade
from rules.intel.box import Box
from rules.intel.edition import Edition
from rules.intel.game import IntelGame

FIRST_EDITION = "fengsheng"


@dataclass(frozen=True)
class EditionPack(Pack):
    editing: Editing = field(kw_only=True)
    cases: Cases = field(kw_only=True)


def edition_pack(
    edition: Edition,
    entries: Callable[[Box], Iterable[Entry]],
    editable: type[EditableCards],
    cases: type[Cases],
) -> EditionPack:
    printed_box = functools.cache(lambda: Box.model_validate(seeding.box_data(edition.id)))
    cards = editable(edition, printed_box)
    editor = Editor(
        Edits,
        functools.partial(edited_box, cards),
        functools.partial(edits_file.read, Editing(cards, is_import=True)),
        functools.partial(edits_file.write, cards),
        functools.partial(summary, cards),
    )
    first = None if edition.id == FIRST_EDITION else FIRST_EDITION
    return EditionPack(
        IntelGame(edition),
        printed_box,
        entries,
        editor,
        first,
        Upgrade(
            functools.partial(upgrade.box, cards),
            upgrade.state,
            upgrade.draft,
            functools.partial(upgrade.MarkerCatchingUp, edition),
        ),
        editing=Editing(cards),
        cases=cases(edition, printed_box),
    )


def pack_of(game: str) -> EditionPack:
    pack = PACKS[game]
    assert isinstance(pack, EditionPack)
    return pack
