"""One frame of a replay as every screen tells it: the seats, a headline, and a line for each event."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.games.intel.screens.beat_words import arrival, fate
from companion.games.intel.screens.face import Face
from companion.games.intel.screens.history.words import Names
from companion.games.intel.screens.shared.parts import Badge
from companion.games.intel.screens.sheets import ending
from companion.storage.records import PastGame
from companion.text import Text
from companion.ui import theme
from companion.ui.evening import corrections
from companion.ui.events import once_for_all
from companion.ui.player_colours import player_colours
from rules.core.model import SeatId
from rules.intel import replay
from rules.intel.box import Intel
from rules.intel.recap import Recap


class Line(NamedTuple):
    text: str
    ink: str = theme.TEXT
    intel: Intel | None = None


class Scene(NamedTuple):
    frame: replay.Frame
    faces: dict[SeatId, Face]  # in the order of play
    headline: Line
    lines: tuple[Line, ...]


def _events(t: Text, frame: replay.Frame, names: Names) -> Iterator[Line]:
    for beat, burnt in zip(frame.beats, frame.burnt, strict=True):
        yield from (Line(arrival(t, each, beat.seat, names), intel=each.intel) for each in beat.arrivals)
        for intel in burnt:
            yield Line(t("fs.replay.lost", name=names[beat.seat], intel=t.term(intel)), theme.FADED, intel)
        if beat.status:
            yield Line(fate(t, beat, names), theme.ALERT if beat.status == "dead" else theme.FADED)
    for seat, _, identity in frame.new_identities:
        said = "fs.replay.becomes" if identity else "fs.replay.loses_identity"
        yield Line(t(said, name=names[seat], identity=identity and t.term(identity)), theme.GOLD)


def _win(t: Text, game: PastGame, recap: Recap) -> tuple[Line, tuple[Line, ...]]:
    """Where the host has corrected the result since, that is the one that is told."""
    end, side = recap.end, ending.winning_side(recap.end)
    winners = Line(corrections.outcome(t, game, game.counted.winners), theme.GOLD)
    if game.correction.winners is not None:
        return Line(t("club.correct.stamp"), theme.GOLD), (winners,)
    reasons = (Line(ending.why(t, end, each, game.names)) for each in end.declarations)
    return Line(t(f"fs.won.{side}"), ending.INKS.get(side, theme.GOLD)), (*reasons, winners)


@once_for_all
def of(t: Text, game: PastGame, recap: Recap, index: int) -> Scene:
    frame, names, colours = replay.frame(recap, index), game.names, player_colours(game.names)
    winners = game.counted.winners if frame.is_last else ()
    faces = {
        each.seat: Face(
            each,
            names[each.seat],
            colours[each.seat],
            is_lit=each.seat in (frame.turn, *winners),
            badges=(Badge(t("fs.badge.won")),) * (each.seat in winners),
        )
        for each in frame.seats
    }
    if frame.is_last:
        return Scene(frame, faces, *_win(t, game, recap))
    if frame.number is None:
        opening = Line(t("fs.replay.opening"), theme.GOLD)
        return Scene(frame, faces, opening, (Line(t("fs.replay.opening_detail")),))
    headline = Line(t("fs.history.turn", number=frame.number), theme.GOLD)
    if frame.turn:
        headline = headline._replace(text=t("fs.replay.turn", number=frame.number, name=names[frame.turn]))
    return Scene(frame, faces, headline, tuple(_events(t, frame, names)))
