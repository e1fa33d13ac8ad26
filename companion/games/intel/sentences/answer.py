"""A sentence's ruling as `companion rule` prints it."""

import re
from collections.abc import Mapping
from typing import Any

from companion.games.intel.cases.case_format import InvalidCase
from companion.games.intel.cases.cases import character_named
from companion.games.intel.pack import EditionPack, pack_of
from companion.games.intel.sentences.no_table import read_without_table
from companion.games.intel.sentences.reading import Reading, read_at_table
from companion.games.intel.sentences.verdict import as_asked, asides, doubt, remarks, verdict
from companion.house.model import House
from companion.packs.boxes import boxes_of
from companion.packs.names import folded, quoted
from companion.packs.pack import PACKS
from companion.text import Text
from rules.intel.ask.judging import judge
from rules.intel.ask.question import Question
from rules.intel.ask.scenes import blank_scene
from rules.intel.box import Box
from rules.intel.referee.legality import priority
from rules.intel.state import Player


class InvalidSeats(ValueError):
    """Its argument says why."""


def _seated(seats: str, game: str, box: Box, t: Text) -> Question:
    edition, players = pack_of(game).cases.edition, list[Player]()
    for seat in filter(str.strip, re.split("[,，、]", seats)):
        name, _, character = (each.strip() for each in seat.replace("＝", "=").partition("="))
        try:
            card = character_named(box, character).id if character else None
        except InvalidCase as error:
            raise InvalidSeats(error.worded(t)) from None
        if not name or folded(name) in (folded(each.seat) for each in players):
            raise InvalidSeats(t("rule.seat_name", seat=quoted(seat)))
        players.append(Player(seat=name, character=card, face_up=card is not None))
    if len(players) not in edition.seats:
        raise InvalidSeats(
            t("rule.seat_count", count=len(players), least=edition.seats[0], most=edition.seats[-1])
        )
    scene = blank_scene(edition, box, [each.seat for each in players])
    scene = scene.but(players=tuple(players), turn=players[0].seat, every_trigger=edition.has_stack)
    return Question(scene=scene, assumes_counts=True)


def read_in_any_box(
    text: str,
    games: list[str],
    house: House,
    t: Text,
    seats: str | None = None,
    answers: Mapping[int, str] = {},
) -> Reading | None:
    """The first of these boxes that has all the sentence's words."""
    readings, faults, printed = [], [], set[str]()
    for game in games:
        box = house.box(game)
        if seats is None:
            reading = read_without_table(text, pack_of(game).cases.edition, box, t, answers)
        else:
            try:
                blank = _seated(seats, game, box, t)
            except InvalidSeats as fault:  # another box may have that character, or take that many
                faults.append(fault)
                continue
            reading = read_at_table(text, blank, {seat: seat for seat in blank.scene.order}, None, answers)
        if reading and seats is None and {each for each in reading.names if each in text} <= printed:
            reading = None  # the names are those of an earlier box's characters or cards
        printed.update(name for each in box.characters for name in (*each.name, *each.aliases))
        printed.update(name for each in box.card_names.values() for name in each)
        if reading and not reading.unread:
            return reading
        readings.append(reading)
    if faults and not readings:
        raise faults[0]
    return next(filter(None, readings), None)


def ruling_record(
    text: str, game: str | None, seats: str | None, house: House, t: Text
) -> dict[str, Any] | None:
    """None for a general question. Raises `InvalidSeats`."""
    games = [game] if game else boxes_of(next(iter(PACKS)))
    games = [each for each in games if isinstance(PACKS[each], EditionPack)]
    if (reading := read_in_any_box(text, list(games), house, t, seats)) is None:
        return None
    question, names, game = reading.question, reading.names, reading.question.scene.edition.id
    t, ruling, more = t.at(game), None, []
    if not reading.is_whole:
        said = doubt(t, reading)
    else:
        analysis = question.read()
        said = as_asked(t, verdict(t, question, analysis, names), analysis, reading)
        if not analysis.needs_place:
            more = [*remarks(t, question, analysis, names), *asides(t, question, reading)]
            answer, receipt = analysis.answer, analysis.receipt
            if receipt:
                taken = judge(answer.state, [receipt.step])
                answer = answer._replace(state=taken.state, notes=answer.notes + taken.notes)
            ruling = pack_of(game).cases.summary(answer, t) | ({"intel_at": None} if analysis.is_lost else {})
            if reading.story.asks_order and analysis.is_open:
                ruling["priority"] = priority(analysis.so_far.state)
    lines = [said.headline, said.why, *more]
    record = {"id": "ruling", "game": game, "title": said.headline, "text": "\n".join(lines)}
    return {**record, "source": said.source, "ruling": ruling}
