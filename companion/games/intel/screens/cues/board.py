"""Cues over the stage's tiles. assets/motion/cues.js plays them in this order."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from companion.games.intel.screens.cues.happenings import Passage, passages
from companion.games.intel.screens.shared.pieces import IDENTITY_FILL
from companion.games.intel.screens.sheets import ending
from companion.games.intel.screens.table_screen import geometry, seating
from companion.ui import theme
from companion.ui.motion import Cue
from companion.ui.player_colours import player_colours
from companion.ui.ui import Ui
from rules.core.model import Note, SeatId
from rules.core.ring import starting_at
from rules.intel.box import COLOURS, DECISIVE, Intel, count, has_colour
from rules.intel.view import Public, SeatView

CAUSES = ("fs.killed", "fs.died", "fs.out")


def pixels(values: Iterable[float]) -> list[float]:
    return [round(each, 1) for each in values]


class Board:
    """Makes the cues for one screen's tiles. They name a tile by its number, so `plan` must come first."""

    def __init__(self, plan: geometry.Plan, order: Sequence[SeatId]) -> None:
        self._plan, self._order, self._colours = plan, order, player_colours(order)

    def plan(self, *, is_asking: bool = False) -> Cue:
        plan, inside = self._plan, self._plan.inside
        return {
            "kind": "plan",
            "room": pixels(plan.room),
            "middle": pixels(plan.middle),
            "dock": pixels(plan.dock),
            "tiles": [pixels(each) for each in plan.tiles],
            "caption": pixels(inside.caption),
            "slots": {
                colour: [pixels(inside.cell(colour, index).centre) for index in range(DECISIVE)]
                for colour in COLOURS
            },
            "unit": round(plan.unit, 3),
            "size": inside.slot_size,
            "is_asking": is_asking,
        }

    def seat(self, seat: SeatId) -> Cue:
        return {"tile": self._order.index(seat), **self._colours[seat]._asdict()}

    def passages(self, held: Mapping[SeatId, Sequence[Intel]], moves: Iterable[Passage]) -> Iterator[Cue]:
        """`held` is each seat's intel before the first of them."""
        now = {seat: list(intel) for seat, intel in held.items()}

        def next_slots(seat: SeatId, intel: Intel) -> Cue:
            rows = (colour for colour in COLOURS if has_colour(intel, colour))
            return {**self.seat(seat), "slots": {row: count(tuple(now[seat]), row) for row in rows}}

        for intel, to, holder, sender in moves:
            start = self.seat(sender) if sender else None
            if holder:
                now[holder].remove(intel)
                start = next_slots(holder, intel)
            if to:
                yield {"kind": "fly", "from": start, "to": next_slots(to, intel)}
                now[to].append(intel)
            else:
                yield {"kind": "burn", "at": start}

    def light(self, was: SeatId, now: SeatId) -> Cue:
        return {"kind": "light", "from": self.seat(was), "to": self.seat(now)}


def _card(ui: Ui, board: Board, seat: SeatView) -> Cue:
    """A tile's two sides."""
    return {
        **board.seat(seat.seat),
        "name": ui.name(seat.seat),
        "held": {colour: count(seat.intel, colour) for colour in COLOURS},
        "identity": seat.identity and ui.t.term(seat.identity),
        "fill": seat.identity and IDENTITY_FILL[seat.identity],
    }


def _face_down(board: Board, before: Public, after: Public) -> Iterator[Cue]:
    """Intel that the guide follows from seat to seat."""
    if flight := after.flight:
        was = before.flight.at if before.flight else flight.sender
        if was != flight.at:
            yield {"kind": "fly", "from": board.seat(was), "to": board.seat(flight.at)}


def _turned_over(ui: Ui, board: Board, before: Public, after: Public, notes: Sequence[Note]) -> Iterator[Cue]:
    for now in after.seats:
        was = before.seat(now.seat)
        card = _card(ui, board, now)
        if (was.status, now.status) == ("alive", "dead"):
            causes = (each for each in notes if each.code in CAUSES and each.args.get("who") == now.seat)
            why = "".join(map(ui.sentence, causes))
            yield {"kind": "death", "card": card, "stamp": ui.t("fs.seat.dead"), "why": why}
        elif now.identity and not was.identity and after.stage == "playing":
            yield {"kind": "reveal", "card": card}


def _reasons(ui: Ui, public: Public, first: int = 0) -> str:
    return "\n".join(ending.why(ui.t, public, each, ui.sight.names) for each in public.declarations[first:])


def _declared(ui: Ui, board: Board, before: Public, after: Public) -> Iterator[Cue]:
    if new := after.declarations[len(before.declarations) :]:
        yield {
            "kind": "declare",
            "seats": [board.seat(each.seat) for each in new],
            "stamp": ui.t("fs.won.claimed"),
            "why": _reasons(ui, after, len(before.declarations)),
        }


def _opened(ui: Ui, board: Board, before: Public, after: Public) -> Cue:
    """Round the table from whoever declared."""
    t, side, winners = ui.t, ending.winning_side(after), [win.seat for win in after.wins]
    first = after.declarations[0].seat if after.declarations else after.turn
    seats = [after.seat(each) for each in starting_at([each.seat for each in after.seats], first)]
    return {
        "kind": "open",
        "cards": [
            {
                **_card(ui, board, each),
                "is_known": bool(before.seat(each.seat).identity) or not each.identity,
                "has_won": each.seat in winners,
            }
            for each in seats
        ],
        "why": _reasons(ui, after),
        "stamp": t(f"fs.won.{side}"),
        "ink": ending.INKS.get(side, theme.GOLD),
        "winners": t("fs.winners", names=t.listing([*map(ui.name, winners)]))
        if winners
        else t("fs.no_winners"),
    }


def between(ui: Ui, before: Public, after: Public, notes: Sequence[Note]) -> list[Cue]:
    seats = [each.seat for each in after.seats]
    if before.stage == "choosing" or seats != [each.seat for each in before.seats]:
        return []
    board = Board(*seating.on_page(ui, seats))
    held = {each.seat: each.intel for each in before.seats}
    cues = [
        *_face_down(board, before, after),
        *board.passages(held, passages(before, after, notes)),
        *_turned_over(ui, board, before, after, notes),
    ]
    if after.stage == "playing" and after.turn != before.turn:
        cues.append(board.light(before.turn, after.turn))
    elif after.stage == "declared":
        cues += _declared(ui, board, before, after)
    elif after.stage == "over" != before.stage:
        cues.append(_opened(ui, board, before, after))
    is_asking = bool(ui.answers.question or after.pending or after.claims)
    return [board.plan(is_asking=is_asking), *cues] if cues or is_asking else []
