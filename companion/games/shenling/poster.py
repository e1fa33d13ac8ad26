"""A finished game as a picture: each god's energy over the turns, and who fell when."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from companion.storage.records import PastGame
from companion.text import Text
from companion.ui import theme
from companion.ui.player_colours import player_colours
from companion.ui.poster import MEDAL, Chapter, Chip, Event, Person, Poster
from rules.core.model import SeatId
from rules.shenling.recap import Line, Recap

VIOLET = "#5a3db0"
MOST_POINTS = 120  # in one curve, however long the game


def _person(t: Text, recap: Recap, line: Line, names: Mapping[SeatId, str]) -> Person:
    seat, won = recap.end.seat(line.seat), line.seat in recap.end.winners
    gone = next((each for each in recap.end.exits if each.seat == line.seat), None)
    points = [(turn / len(recap.turns), energy / (recap.peak or 1)) for turn, energy in enumerate(line.god)]
    return Person(
        name=names[line.seat],
        own_colour=player_colours(names)[line.seat].deep,
        band=t("sl.brief.energy", first=line.god[0], last=line.god[-1]),
        colour=VIOLET if won else theme.PAPER_FADED,
        detail=" · ".join(each for each in (seat.god_name, seat.temple_name) if each),
        chips=(Chip(f"{t.term('sl.temple')} {line.temple[-1]}", theme.PAPER_FADED),),
        won=t("evening.won") if won else "",
        out=t(f"sl.brief.mark_{gone.status}") if gone else "",
        curve=tuple(points[:: -(len(points) // MOST_POINTS + 1)][::-1]),
    )


def _events(t: Text, recap: Recap, names: Mapping[SeatId, str]) -> Iterator[tuple[int, str, str]]:
    """Each with its turn and colour."""
    changes = [
        (after - before, turn, names[line.seat])
        for line in recap.lines
        for turn, (before, after) in enumerate(pairwise(line.god), 1)
    ]
    (loss, lost_in, loser), (gain, gained_in, gainer) = min(changes), max(changes)
    if loss < 0:
        yield lost_in, t("sl.brief.blow", name=loser, count=-loss), theme.STAMP
    if gain > 0:
        yield gained_in, t("sl.brief.gain", name=gainer, count=gain), MEDAL
    razed = [
        (line.temple.index(0), names[line.seat])
        for line in recap.lines
        if line.temple[0] and 0 in line.temple
    ]
    for turn, name in sorted(razed)[:1]:
        yield turn, t("sl.brief.razed", name=name), theme.PAPER_FADED
    for each in recap.end.exits:
        yield each.turn_number, t(f"sl.brief.{each.status}", name=names[each.seat]), theme.PAPER_INK


def tell(t: Text, game: PastGame, recap: Recap) -> Poster:
    end, names = recap.end, game.names
    winners = t.listing([names[seat] for seat in end.winners])
    outcome = t("sl.won", names=winners) if winners else t("evening.no_winner")
    told = sorted(_events(t, recap, names), key=lambda each: each[0])
    events = (
        *(Event(t("picture.turn", number=turn), text, colour) for turn, text, colour in told),
        Event(t("picture.turn", number=len(recap.turns)), outcome, VIOLET, decisive=True),
    )
    people = tuple(_person(t, recap, line, names) for line in recap.ranked)
    return Poster(
        stamp=t("sl.brief.stamp" if winners else "picture.over"),
        colour=VIOLET,
        headline=winners or outcome,
        reasons=(t(f"sl.ending.{end.ending}", energy=end.options.race_energy),),
        chapters=(Chapter(t("sl.recap.title"), people=people), Chapter(t("picture.story"), events=events)),
    )
