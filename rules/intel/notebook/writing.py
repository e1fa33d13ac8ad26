"""Writing in a notebook. No refusal depends on anything but its owner's view."""

from collections.abc import Collection
from typing import TypeVar

from rules.core.model import Refusal, SeatId
from rules.core.notebook import Witness
from rules.core.typed import typed
from rules.intel.box import Identity
from rules.intel.notebook.cards import cards_of
from rules.intel.notebook.model import (
    MAX_PROBES,
    MAX_WORDS,
    DropProbe,
    Entry,
    Jot,
    Mark,
    Notebook,
    NoteProbe,
    Probe,
    SetAside,
)
from rules.intel.view import View

T = TypeVar("T")
ALL_OPENED = ("fs.opened", "fs.ended_by_hand")


def _with(by_seat: dict[SeatId, T], seat: SeatId, value: T | None) -> dict[SeatId, T]:
    others = {each: kept for each, kept in by_seat.items() if each != seat}
    return {**others, seat: value} if value else others


def _is_guess(seat: SeatId, view: View, witness: Witness) -> bool:
    """Undo covers an identity again, but the table has seen it."""
    if view.public.seat(seat).revealed or cards_of(view, witness).known(seat):
        return False
    was_shown = False
    for said in witness.heard(*ALL_OPENED, "fs.revealed", "fs.inherited"):
        if said.code in ALL_OPENED:
            return False
        if said.args.get("who") == seat:
            was_shown = said.code == "fs.revealed"
    return not was_shown


def _marked(notebook: Notebook, mark: Mark, view: View, witness: Witness) -> Notebook:
    if _is_guess(mark.seat, view, witness):
        notebook = notebook.but(guesses=_with(notebook.guesses, mark.seat, mark.identity))
    return notebook.but(marks=_with(notebook.marks, mark.seat, mark.identity))


def _probed(notebook: Notebook, entry: NoteProbe, view: View, witness: Witness) -> Notebook:
    if len(notebook.probes) >= MAX_PROBES:
        raise Refusal("notebook.full", limit=MAX_PROBES)
    # A seat with no identity can only have been probed while it had the one that it was dealt.
    card = cards_of(view, witness).held.get(entry.seat, entry.seat)
    probe = Probe(id=notebook.serial + 1, dealt_to=card, **entry.model_dump())
    return notebook.but(probes=(*notebook.probes, probe), serial=probe.id)


def _amended(notebook: Notebook, entry: SetAside | DropProbe) -> Notebook:
    probes = {each.id: each for each in notebook.probes}
    if entry.probe not in probes:
        raise Refusal("moved_on")
    if isinstance(entry, SetAside):
        probes[entry.probe] = probes[entry.probe].but(set_aside=entry.aside)
    else:
        del probes[entry.probe]
    return notebook.but(probes=tuple(probes.values()))


class IntelNotebook:
    blank = Notebook()

    def is_kept(self, view: View) -> bool:
        public = view.public
        return view.secret is not None and public.stage != "choosing" and public.options.notebook != "off"

    def read(self, stored: str, seats: Collection[SeatId]) -> Notebook:
        notebook = Notebook.model_validate_json(stored)
        probed = (seat for each in notebook.probes for seat in (each.seat, each.dealt_to))
        if not {*notebook.marks, *notebook.guesses, *notebook.words, *probed} <= set(seats):
            raise ValueError("a note about no seat")
        return notebook

    def write(self, notebook: Notebook, entry: Entry, view: View, witness: Witness) -> Notebook:
        if view.secret is None or not self.is_kept(view):
            raise Refusal("notebook.none")
        if view.public.stage != "playing":
            raise Refusal("notebook.frozen")
        if isinstance(entry, SetAside | DropProbe):
            return _amended(notebook, entry)
        if entry.seat == view.secret.seat or all(each.seat != entry.seat for each in view.public.seats):
            raise Refusal("notebook.others_only")
        if isinstance(entry, Jot):
            words = typed(entry.words, "notebook_words", MAX_WORDS, optional=True)
            return notebook.but(words=_with(notebook.words, entry.seat, words))
        if isinstance(entry, Mark):
            return _marked(notebook, entry, view, witness)
        return _probed(notebook, entry, view, witness)

    def shown(self, notebook: Notebook) -> dict[SeatId, Identity]:
        return notebook.guesses
