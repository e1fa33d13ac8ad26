"""A whole game on one oval table. Intel lies before whoever got it, with an arrow from whoever sent it."""

import functools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import flet as ft

from companion.games.intel.screens.history import ink, layout
from companion.games.intel.screens.history.layout import MAT, TOKEN, Oval, Placed, Spot, Stretch
from companion.games.intel.screens.history.words import Names
from companion.games.intel.screens.shared.pieces import IDENTITY_FILL
from companion.text import Text
from companion.ui import kit, ring, theme
from companion.ui.player_colours import PlayerColour, player_colours
from rules.core.model import SeatId
from rules.intel.state import Delivery
from rules.intel.view import Public, SeatView

NAME_WIDTH = 88
UNCHOSEN, GONE = 0.09, 0.4
IDENTITY_INKS = {"underground": theme.ALERT, "bureau": theme.BLUE, "drifter": theme.GREEN}


class Story(NamedTuple):
    """A game as the picture needs it, in play or long finished."""

    seats: tuple[SeatView, ...]  # from the bottom
    names: Names
    deliveries: tuple[Delivery, ...]

    @classmethod
    def of(cls, public: Public, names: Names, me: SeatId | None) -> "Story":
        order = ring.from_my_chair([each.seat for each in public.seats], me)
        return cls(tuple(map(public.seat, order)), names, public.deliveries or ())

    def colour(self, seat: SeatId) -> PlayerColour:
        return player_colours(each.seat for each in self.seats)[seat]


def _table(oval: Oval, stretches: Sequence[Stretch], story: Story, chosen: SeatId | None) -> Iterator[str]:
    """Paper, with a mat in each player's colour. Its rim is their identity's, once that is known."""
    width, height = oval.width - 2 * layout.BESIDE, oval.height - 2 * layout.ABOVE
    yield (
        f'<rect x="{layout.BESIDE}" y="{layout.ABOVE}" width="{width:.0f}" height="{height:.0f}" '
        f'rx="{oval.radius:.0f}" fill="{theme.PAPER}"/>'
    )
    for seat, (middle, length) in zip(story.seats, stretches, strict=True):
        pieces = round(length / 10)
        rim = [oval.rim(middle + (step / pieces - 0.5) * length) for step in range(pieces + 1)]
        own = theme.GOLD if seat.seat == chosen else story.colour(seat.seat).bright
        edge = IDENTITY_FILL.get(seat.identity or "", own)
        for inset, depth, colour, opacity in ((MAT / 2, MAT, own, 0.55), (-1.5, 4, edge, 1)):
            yield (
                f'<path d="M{ink.xy(*(each.inset(inset).at for each in rim))}" fill="none" '
                f'stroke="{colour}" stroke-width="{depth}" stroke-opacity="{opacity}"/>'
            )


def _opacity(placed: Placed, chosen: SeatId | None) -> float:
    bundle = placed.bundle
    return UNCHOSEN if chosen and chosen not in (bundle.sender, bundle.to) else GONE if bundle.gone else 1


def _arrow(placed: Placed, bold: bool) -> str:
    if placed.tail is None:
        return ""
    width = 0.7 + 0.7 * min(placed.copies, 3) + 0.5 * bold
    curve = layout.curve(placed.tail, placed.token.inset(TOKEN / 2 + ink.head_length(width)))
    return ink.arrow(placed.bundle.intel, curve, width, ink.ON_PAPER)


def _count(placed: Placed) -> ft.Control | None:
    label = ("" if placed.copies == 1 else str(placed.copies)) + ("" if placed.bundle.sender else "?")
    words = kit.close_set(label, theme.SMALL, "#ffffff", no_wrap=True)
    left, top = placed.token.at.real - TOKEN, placed.token.at.imag - TOKEN
    place = ft.Container(words, left=left, top=top, width=2 * TOKEN, height=2 * TOKEN, alignment=kit.CENTRE)
    return place if label else None


def _name_place(oval: Oval, spot: Spot) -> tuple[complex, float, bool]:
    """Its centre and width, and whether it stands beside the table, where it has more lines."""
    edge, outward = spot.inset(-4).at, -spot.inward
    if abs(outward.real) < 0.6:
        return edge + complex(outward.real * 50, outward.imag * 22), NAME_WIDTH, False
    width = min(NAME_WIDTH, oval.width / 2 + 6 - abs(edge.real - oval.width / 2))
    return edge + complex(math.copysign(width / 2, outward.real), outward.imag * 27), width, True


def _name(
    t: Text,
    story: Story,
    seat: SeatView,
    place: tuple[complex, float, bool],
    chosen: SeatId | None,
    pick: Callable[[], object],
) -> ft.Control:
    name, (centre, width, is_beside) = story.names[seat.seat], place
    colour = theme.GOLD if seat.seat == chosen else story.colour(seat.seat).bright
    identity = t.term(seat.identity) if seat.identity else ""
    status = t(f"fs.seat.{seat.status}") if seat.status != "alive" else ""
    facts = [each for each in (identity, status) if each]
    # Beside the table a long word has no room, and the rim's colour says the same.
    fits = kit.longest_word(identity) * theme.SMALL * theme.LARGE_TEXT <= width
    ink_of_identity = IDENTITY_INKS.get(seat.identity or "", theme.FADED)
    words = kit.column(
        kit.name(name, theme.LABEL, colour, width, 1 if facts[1:] or (facts and not is_beside) else 2),
        fits and bool(identity) and kit.close_set(identity, theme.SMALL, ink_of_identity, centre=True),
        bool(status) and kit.close_set(status, theme.SMALL, theme.FADED, centre=True),
        gap=0,
        centre=True,
    )
    sent = sum(each.sender == seat.seat for each in story.deliveries)
    got = sum(each.to == seat.seat for each in story.deliveries)
    says = t.listing([name, *facts, t("fs.history.tally", sent=sent, got=got)])
    spoken = kit.spoken(t("chosen", what=says) if seat.seat == chosen else says, words)
    return kit.keyed(
        seat.seat,
        kit.pressable(spoken, pick, f"arrows-{seat.seat}"),
        left=centre.real - width / 2,
        top=centre.imag - 28,
        width=width,
        height=56,
    )


def _description(t: Text, story: Story) -> str:
    return t(
        "fs.history.described",
        count=len(story.deliveries),
        unknown=sum(each.sender is None for each in story.deliveries),
    )


def draw(
    t: Text, story: Story, chosen: SeatId | None, pick: Callable[[SeatId], object], oval: Oval
) -> ft.Control:
    stretches, placed = layout.arrange(oval, [each.seat for each in story.seats], story.deliveries)
    placed.sort(key=lambda each: _opacity(each, chosen))
    arrows = (ink.faded(_opacity(each, chosen), _arrow(each, bool(chosen))) for each in placed)
    tokens = (
        ink.faded(_opacity(each, chosen), ink.token(each.bundle.intel, each.token.at, TOKEN, ink.ON_PAPER))
        for each in placed
    )
    counts = kit.present(_count(each) for each in placed if _opacity(each, chosen) > UNCHOSEN)
    drawn = ft.Stack([ink.image(*oval, [*_table(oval, stretches, story, chosen), *arrows, *tokens]), *counts])
    names = (
        _name(
            t,
            story,
            seat,
            _name_place(oval, oval.rim(stretch.middle)),
            chosen,
            functools.partial(pick, seat.seat),
        )
        for seat, stretch in zip(story.seats, stretches, strict=True)
    )
    layers = [kit.spoken(_description(t, story), drawn), *names]
    whole = ft.Stack(layers, width=oval.width, height=oval.height, clip_behavior=ft.ClipBehavior.NONE)
    return kit.keyed("picture", whole, alignment=kit.CENTRE)


def key(t: Text, story: Story) -> ft.Control:
    """It explains only the marks that this game has."""
    deliveries = story.deliveries
    marks = {
        "query": any(each.sender is None for each in deliveries),
        "pale": any(each.gone for each in deliveries),
        "number": any(copies > 1 for copies in layout.bundles(deliveries).values()),
    }
    notes = [t(f"fs.history.key_{mark}") for mark, is_used in marks.items() if is_used]
    words = (kit.text(each, theme.SMALL, theme.FADED) for each in [t("fs.history.key_tap"), *notes])
    return ft.Row(list(words), wrap=True, spacing=12, run_spacing=0, alignment=ft.MainAxisAlignment.CENTER)
