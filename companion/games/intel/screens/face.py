"""What everyone may know of a seat, whether it is drawn small in a ring or large on a tile."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.games.intel.screens.shared.parts import Badge, BoxParts
from companion.games.intel.screens.shared.pieces import IDENTITY_FILL
from companion.text import Text
from companion.ui.events import once_for_all
from companion.ui.player_colours import PlayerColour, player_colours
from rules.core.model import SeatId
from rules.intel.box import COLOURS, Colour, Intel, count
from rules.intel.view import Public, SeatView


class Face(NamedTuple):
    seat: SeatView
    name: str
    colour: PlayerColour
    is_lit: bool = False  # it has the turn, or has won
    badges: tuple[Badge, ...] = ()
    one_short: tuple[Colour, ...] = ()  # one more of these would kill or could win
    arriving: Intel | None = None  # waits to be confirmed
    has_visitor: bool = False  # intel with no colour yet lies before it
    is_choosing: bool = False  # the game is yet to be dealt

    def subtitle(self, t: Text) -> str:
        if self.is_choosing:
            return t("fs.seat.ready" if self.seat.ready else "fs.seat.choosing")
        if self.seat.character:
            return t.of(self.seat.character.name)
        return t("fs.seat.face_down") if self.seat.face_down else ""

    def identity(self, t: Text) -> list[Badge]:
        identity = self.seat.identity
        return [Badge(t.term(identity), IDENTITY_FILL[identity], "#ffffff")] if identity else []

    def warnings(self, t: Text) -> dict[str, str]:
        """By colour, or "both" for red and blue together."""
        winning = [each for each in self.one_short if each != "black"]
        kinds = [*(["both"] if winning[1:] else winning), *["black"] * ("black" in self.one_short)]
        return {kind: t(f"fs.one_short.{kind}") for kind in kinds}

    def spoken(self, t: Text) -> str:
        seat = self.seat
        counts = {colour: count(seat.intel, colour) for colour in COLOURS}
        facts = (
            self.name,
            self.subtitle(t),
            t("fs.seat.counts", **counts) if seat.status == "alive" else t(f"fs.seat.{seat.status}"),
            t("fs.intel.visitor") if self.has_visitor else "",
            *(badge.text for badge in (*self.identity(t), *self.badges)),
            *self.warnings(t).values(),
        )
        return t.listing([each for each in facts if each])


@once_for_all
def faces(t: Text, parts: BoxParts, names: Mapping[SeatId, str], public: Public) -> dict[SeatId, Face]:
    """In seat order."""
    lit = {"playing": {public.turn}, "declared": {each.seat for each in public.declarations}}.get(
        public.stage, {win.seat for win in public.wins}
    )
    colours = player_colours(each.seat for each in public.seats)
    arriving = {each.seat: each.intel for each in reversed(public.pending)}
    return {
        each.seat: Face(
            each,
            names.get(each.seat) or t("someone"),
            colours[each.seat],
            each.seat in lit,
            _badges(t, parts, public, each.seat),
            each.one_short,
            arriving.get(each.seat),
            public.flight is not None and public.flight.at == each.seat,
            public.stage == "choosing",
        )
        for each in public.seats
    }


def _badges(t: Text, parts: BoxParts, public: Public, seat: SeatId) -> tuple[Badge, ...]:
    found = []
    for kind, those in (("won", public.wins), ("pending", public.pending)):
        if those and any(each.seat == seat for each in those):
            found.append(Badge(t(f"fs.badge.{kind}")))
    if public.stage == "playing":
        found += parts.badges(t, public, seat)
    return tuple(found)
