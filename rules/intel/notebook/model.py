"""What a notebook holds, and the entries that change it."""

from typing import Literal

from rules.core.model import Frozen, SeatId
from rules.intel.box import IDENTITIES, Identity

ProbeKind = Literal["draw", "discard"]
MAX_WORDS = 60
MAX_PROBES = 40


class Probe(Frozen):
    """A 试探, and how its target answered."""

    id: int
    seat: SeatId
    dealt_to: SeatId  # names the identity card that the seat then held, which may since have moved
    kind: ProbeKind
    faction: Identity
    obeyed: bool  # drew or discarded, and didn't say the phrase
    set_aside: bool = False

    @property
    def leaves(self) -> frozenset[Identity]:
        return frozenset(each for each in IDENTITIES if (each == self.faction) == self.obeyed)


class Notebook(Frozen):
    marks: dict[SeatId, Identity] = {}
    guesses: dict[SeatId, Identity] = {}  # each seat's mark as it stood until its identity was known
    words: dict[SeatId, str] = {}
    probes: tuple[Probe, ...] = ()
    serial: int = 0  # the last id given to a probe


class Mark(Frozen):
    seat: SeatId
    identity: Identity | None


class Jot(Frozen):
    seat: SeatId
    words: str


class NoteProbe(Frozen):
    seat: SeatId
    kind: ProbeKind
    faction: Identity
    obeyed: bool


class SetAside(Frozen):
    probe: int
    aside: bool


class DropProbe(Frozen):
    probe: int


Entry = Mark | Jot | NoteProbe | SetAside | DropProbe
