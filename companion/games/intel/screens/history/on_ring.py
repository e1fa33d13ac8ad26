"""On the board: the button that opens the picture, and the table screen's arrows for the latest intel."""

import cmath
import itertools
import math
from collections.abc import Mapping

import flet as ft

from companion.games.intel.screens.history import ink, words
from companion.games.intel.screens.history.page import History
from companion.games.intel.screens.history.words import Names
from companion.games.intel.screens.shared.parts import parts_of
from companion.games.intel.screens.shared.pieces import public_of
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.events import part
from companion.ui.ring import Ring
from companion.ui.ui import Ui
from rules.core.model import SeatId
from rules.intel.state import Delivery

FADING = (1, 0.7, 0.48)  # from the newest, for as many as are shown
TOKEN, LINE = 20, 2.4
LANES = (0, 1, -1)  # an intel keeps its own while it is shown, so that no two arrows coincide
PIECES = 8
BADGE_ROOM = 5  # above a seat


@part
def _button(ui: Ui) -> ft.Control:
    """In a corner that no table size uses, so it is there whatever the middle shows."""
    icon = ink.image(
        30,
        22,
        [
            ink.arrow("red", [3 + 8j, 8 + 3j, 14 + 3j, 21 + 5j], 1.5, ink.ON_DESK),
            ink.arrow("blue", [27 + 14j, 22 + 19j, 16 + 19j, 9 + 17j], 1.5, ink.ON_DESK),
        ],
    )
    face = kit.column(icon, kit.text(ui.t("fs.history.open"), 11, no_wrap=True), gap=1, centre=True)
    spoken = kit.spoken(ui.t("fs.history.title"), face)
    button = kit.pressable(spoken, harmless(lambda: ui.open(History())), "history", tone="dim")
    return ft.Container(button, right=4, bottom=6, width=theme.TOUCH, height=theme.TOUCH)


def _doorstep(ring: Ring, place: complex, lane: int, gap: float) -> complex:
    """Just off the side of a seat that faces the table. Each lane has its own spot along that side."""
    inward = complex(ring.width, ring.height) / 2 - place
    along = LANES[lane]
    if abs(inward.real) > ring.width / 2 - ring.seat_width * 0.7:
        return place + complex(math.copysign(ring.seat_width / 2 + gap, inward.real), 22 * along)
    gap += BADGE_ROOM * (inward.imag < 0)
    return place + complex(28 * along, math.copysign(ring.seat_height / 2 + gap, inward.imag))


def _round_the_middle(ring: Ring, start: complex, end: complex, lane: int) -> list[complex]:
    """A curve that keeps clear of the words in the middle."""
    centre = complex(ring.width, ring.height) / 2
    across, down = ring.width / 2 - ring.seat_width - 26, ring.height / 2 - ring.seat_height - 26

    def polar(point: complex) -> tuple[float, float]:
        return cmath.polar(complex((point - centre).real / across, (point - centre).imag / down))

    (first, angle), (last, end_angle) = polar(start), polar(end)
    sweep = math.remainder(end_angle - angle, math.tau)
    orbit = min(first, last, 1.12) - 0.16 - 0.07 * lane

    def at(share: float) -> complex:
        pull = 1 - abs(2 * share - 1) ** 3
        radius = (first + (last - first) * share) * (1 - pull) + orbit * pull
        point = cmath.rect(radius, angle + sweep * share)
        return centre + complex(point.real * across, point.imag * down)

    def heading(share: float) -> complex:
        return (at(share + 1e-3) - at(share - 1e-3)) / 2e-3 / PIECES / 3

    curve = [start]
    for one, other in itertools.pairwise(step / PIECES for step in range(PIECES + 1)):
        curve += [at(one) + heading(one), at(other) - heading(other), at(other)]
    return curve


def _flight(
    ring: Ring, places: Mapping[SeatId, complex], delivery: Delivery, lane: int
) -> tuple[str, complex]:
    """Its drawing, and where its intel lies."""
    if delivery.sender is None:
        at = _doorstep(ring, places[delivery.to], lane, TOKEN / 2 + 4)
        return ink.token(delivery.intel, at, TOKEN, ink.ON_DESK), at
    start = _doorstep(ring, places[delivery.sender], (lane + (delivery.sender == delivery.to)) % 3, 5)
    end = _doorstep(ring, places[delivery.to], lane, ink.head_length(LINE) + 1)
    curve = _round_the_middle(ring, start, end, lane)
    at = curve[3 * (PIECES // 2 + LANES[lane] * (delivery.sender != delivery.to))]
    shaft = ink.arrow(delivery.intel, curve, LINE, ink.ON_DESK)
    return shaft + ink.token(delivery.intel, at, TOKEN, ink.ON_DESK), at


@part
def _arrows(
    ui: Ui, ring: Ring, order: tuple[SeatId, ...], latest: tuple[tuple[int, Delivery], ...], names: Names
) -> ft.Control:
    places = {seat: complex(*place) for seat, place in zip(order, ring.places(len(order)), strict=True)}
    drawn, queries = [], []
    for (number, delivery), opacity in zip(latest, FADING[len(latest) - 1 :: -1], strict=True):
        flight, at = _flight(ring, places, delivery, number % len(FADING))
        drawn.append(ink.faded(opacity, flight))
        if delivery.sender is None:
            query = kit.text("?", 14, "#ffffff", centre=True, style=kit.CLOSE_SET, opacity=opacity)
            queries.append(ft.Container(query, left=at.real - 10, top=at.imag - 8, width=20))
    told = " / ".join(words.sentence(ui.t, each, names) for _, each in reversed(latest))
    layers = ft.Stack([ink.image(ring.width, ring.height, drawn), *queries])
    return kit.spoken(ui.t("fs.history.latest", what=told), layers)


def marks(ui: Ui, ring: Ring) -> list[ft.Control]:
    """They lie on the table, under its seats. A player's phone gets no arrows, to keep its frames small."""
    public = public_of(ui)
    if public.deliveries is None or public.stage == "choosing":
        return []
    latest = tuple(enumerate(public.deliveries))[-len(FADING) :]
    is_shown = latest and ui.is_wide and ui.sight.me is None and public.stage == "playing"
    # Guide's stack and prompts fill the middle, and arrows would cross their words.
    is_shown = is_shown and not parts_of(ui).middle(ui, ring.middle[1])
    order = tuple(each.seat for each in public.seats)
    return kit.present([is_shown and _arrows(ui, ring, order, latest, ui.sight.names), _button(ui)])
