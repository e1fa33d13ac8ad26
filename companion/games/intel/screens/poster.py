"""A finished game as a picture: who won and why, who was who, and the few moments that mattered."""

from collections.abc import Iterator, Sequence

from companion.games.intel.screens.history.words import Names
from companion.games.intel.screens.shared.pieces import FILL, IDENTITY_FILL
from companion.games.intel.screens.sheets import ending
from companion.storage.records import PastGame
from companion.text import Text
from companion.ui import theme
from companion.ui.player_colours import player_colours
from companion.ui.poster import MEDAL, Chapter, Chip, Event, Person, Poster
from rules.intel.beats import Beat
from rules.intel.box import COLOURS, DECISIVE, FACTION_COLOUR, IDENTITIES, count
from rules.intel.recap import Deeds, Recap
from rules.intel.view import SeatView

MOST_EVENTS = 7
PLAIN_WINS = ("declared", "faction", "by_hand")  # which need no sentence of their own


def _person(t: Text, recap: Recap, seat: SeatView, names: Names, won: bool) -> Person:
    dealt = recap.dealt[seat.seat]
    facts = [
        seat.character and t.of(seat.character.name),
        seat.identity == "drifter" and seat.held_mission and t.of(seat.held_mission.name),
        dealt and dealt != seat.identity and t("fs.recap.dealt", identity=t.term(dealt)),
    ]
    held = {colour: count(seat.intel, colour) for colour in COLOURS}
    return Person(
        name=names[seat.seat],
        own_colour=player_colours(names)[seat.seat].deep,
        band=t.term(seat.identity) if seat.identity else t("fs.identity.none"),
        colour=IDENTITY_FILL.get(seat.identity or "", theme.PAPER_FADED),
        detail=" · ".join(each for each in facts if each),
        chips=tuple(Chip(f"{t(f'fs.short.{each}')}{held[each]}", FILL[each]) for each in held if held[each]),
        won=t("evening.won") if won else "",
        out="" if seat.status == "alive" else t(f"fs.seat.{seat.status}"),
    )


def _change(t: Text, beat: Beat, names: Names) -> str:
    name = names[beat.seat]
    if others := [names[each] for each in beat.killers if each != beat.seat]:
        return t("fs.recap.killed", name=name, killer=t.listing(others))
    if beat.status:
        return t("fs.brief.forfeited" if beat.status == "forfeited" else f"fs.recap.{beat.status}", name=name)
    intel = t.listing([t.term(each) for each in dict.fromkeys(beat.gained or beat.lost)])
    return t("fs.brief.gained" if beat.gained else "fs.brief.lost", name=name, intel=intel)


def _moments(t: Text, recap: Recap, names: Names) -> Iterator[tuple[int, Event]]:
    """In order, each with how much it matters."""
    told: set[str] = set()
    for index, beat in enumerate(recap.beats):
        turn, name = t("picture.turn", number=beat.turn_number), names[beat.seat]
        identity = recap.dealt[beat.seat] if beat.seat not in recap.sides.changed else None
        wanted = FACTION_COLOUR.get(identity) if identity else None
        nearly = {
            each for each in COLOURS if count(beat.gained, each) and count(beat.held, each) == DECISIVE - 1
        }
        if index == recap.deciding:
            yield 3, Event(turn, t("fs.brief.deciding", what=_change(t, beat, names)), theme.STAMP, True)
        elif beat.status:
            yield 2, Event(turn, _change(t, beat, names), FILL["black"])
        elif wanted in nearly and wanted not in told:
            told.add(wanted)
            yield 1, Event(turn, t("fs.brief.close", name=name, intel=t.term(wanted)), FILL[wanted])
        elif "black" in nearly and "black" not in told:
            told.add("black")
            yield 0, Event(turn, t("fs.brief.brink", name=name), FILL["black"])
        elif index == 0 and beat.gained:
            yield 0, Event(turn, t("fs.brief.first", name=name, intel=t.term(beat.gained[0])))


def _in_brief(t: Text, recap: Recap, names: Names) -> tuple[Event, ...]:
    moments = list(_moments(t, recap, names))
    kept = sorted(range(len(moments)), key=lambda index: (moments[index][0], index))[-MOST_EVENTS:]
    return tuple(moments[index][1] for index in sorted(kept))


def _mention(t: Text, kind: str, ranked: Sequence[Deeds], names: Names, colour: str) -> Iterator[Event]:
    for deeds in ranked[:1]:
        detail = t(f"fs.brief.{kind}_detail", name=names[deeds.seat], count=len(deeds.deliveries))
        yield Event(t(f"fs.brief.{kind}"), detail, colour)


def tell(t: Text, game: PastGame, recap: Recap) -> Poster:
    end, names, side = recap.end, game.names, ending.winning_side(recap.end)
    winners = list(dict.fromkeys(win.seat for win in end.wins))
    unusual = (
        note for win, note in zip(end.wins, ending.win_notes(end), strict=True) if win.how not in PLAIN_WINS
    )
    reasons = (
        *(ending.why(t, end, each, names) for each in end.declarations),
        *(t.note(each, names) for each in unusual),
    )
    seats = sorted(
        end.seats, key=lambda each: (each.seat not in winners, (*IDENTITIES, None).index(each.identity))
    )
    people = tuple(_person(t, recap, each, names, each.seat in winners) for each in seats)
    mentions = (
        *_mention(t, "fed", recap.sides.fed, names, MEDAL),
        *_mention(t, "poisoned", recap.sides.poisoned, names, FILL["black"]),
    )
    return Poster(
        stamp=t(f"fs.won.{side}"),
        colour=IDENTITY_FILL.get(side, theme.STAMP),
        headline=t.listing([names[seat] for seat in winners]) or t("evening.no_winner"),
        reasons=reasons or (t("picture.by_hand"),),
        chapters=(
            Chapter(t("fs.recap.who"), people=people),
            Chapter(t("picture.story"), events=_in_brief(t, recap, names)),
            Chapter(t("fs.brief.mentions"), events=mentions),
        ),
    )
