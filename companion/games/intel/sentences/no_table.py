"""A sentence with no table behind it, whose people have to be found in it and seated."""

import itertools
from collections.abc import Mapping

from companion.games.intel.sentences.arguments import FOR_THE_LOOKUP, is_of_speaker
from companion.games.intel.sentences.attempt import outcome
from companion.games.intel.sentences.reading import Reading, read_words
from companion.games.intel.sentences.senses import END, NEIGHBOURS
from companion.games.intel.sentences.story import ADJACENT, APART, Unsaid
from companion.games.intel.sentences.strangers import strangers
from companion.games.intel.sentences.words import Part, Sentence, Word, looks_like_name, parts_of, spoken
from companion.lookup.library import MAX_QUERY
from companion.text import Text
from rules.core.model import SeatId
from rules.intel import commands as c
from rules.intel.ask.question import Question
from rules.intel.ask.scenes import blank_scene
from rules.intel.box import Box
from rules.intel.edition import Edition

NEXT_TO = -3  # where the answer to "do they sit side by side" is kept
MOST_SEATS = 9


def read_without_table(
    text: str, edition: Edition, box: Box, t: Text, answers: Mapping[int, str] = {}
) -> Reading | None:
    """The people sit in the order in which they are named, after a sender who is none of them."""
    if len(text) > MAX_QUERY or FOR_THE_LOOKUP.search(text):
        return None
    sentence = Sentence(text, edition.id, box)
    people = strangers(sentence)
    if not people and not is_of_speaker(sentence.as_spelt()):
        return None
    words = sentence.words({name: name for name in people or ["我"]})
    for word in words:
        if word.part is Part.YOU and word.value in NEIGHBOURS:
            word.value = "neighbour"  # nobody knows on which side they sit
    characters: dict[SeatId, str] = {}
    for before, word in itertools.pairwise([END, *words]):
        told = parts_of([each for each in spoken(words) if each.at < word.at])
        is_apposed = before.part is Part.PERSON or before.text in ("是", "is") or told.endswith("Pf")
        if word.part is Part.CHARACTER and not is_apposed:
            characters[word.text], word.part, word.value = word.value, Part.PERSON, word.text
    me = next((word.text for word in words if word.part is Part.ME), None)
    named = [
        word.value if word.part is Part.PERSON else me
        for word in words
        if word.part in (Part.PERSON, Part.ME)
    ]
    seats = [seat for seat in dict.fromkeys(named) if seat][: MOST_SEATS - 1]
    seats += [t("fs.ask.another_player")] * (len(seats) < MOST_SEATS - 1) + [t("fs.ask.the_sender")]
    if not set(named) <= set(seats):
        return None
    takers = [
        who
        for who, verb in itertools.pairwise(spoken(words))
        if (who.part, who.value) == (Part.YOU, "anyone") and verb.part is Part.ACCEPT
    ]
    if len(takers) == 1 and seats[-2] not in named:  # 有人要收 is none of those who are named
        takers[0].part, takers[0].value = Part.PERSON, seats[-2]

    def seated(order: list[SeatId]) -> Reading | None:
        scene = blank_scene(edition, box, order)
        blank = Question(scene=scene, assumes_counts=True, characters=characters, other_turns=tuple(order))
        return read_words(words, blank, {seat: seat for seat in order}, me, answers)

    reading = seated(seats)
    if reading and (_is_general(words, reading) if people else not reading.is_whole):
        return None
    refusal = reading.question.answer().refusal if reading and reading.is_whole else None
    if (
        reading
        and refusal
        and refusal.code == "dz.not_a_neighbour"
        and all(word.value != "apart" for word in words)
    ):
        holder, target = str(refusal.args["who"]), str(refusal.args["whom"])
        if NEXT_TO not in answers:
            unsaid = Unsaid("neighbours", NEXT_TO, target, (ADJACENT, APART))
            return reading._replace(question=Question(scene=reading.question.scene), unsaid=unsaid)
        if answers[NEXT_TO] == ADJACENT:
            return seated(_side_by_side(seats, holder, target))
    if reading and reading.is_whole and _may_turn_on_seating(reading.question):
        other = seated([*seats[-2::-1], seats[-1]])
        if other and other.is_whole and outcome(other.question.read()) != outcome(reading.question.read()):
            first = answers.get(0)
            if first is None:
                return reading._replace(
                    question=Question(scene=reading.question.scene), unsaid=Unsaid("seating", 0)
                )
            return (
                seated([first, *(seat for seat in seats if seat != first)]) if first != seats[-1] else reading
            )
    return reading


def _side_by_side(seats: list[SeatId], one: SeatId, other: SeatId) -> list[SeatId]:
    """The sender, who is last, stays there."""
    fixed, moved = (other, one) if other == seats[-1] else (one, other)
    rest = [seat for seat in seats if seat != moved]
    rest.insert(rest.index(fixed), moved)
    return rest


def _is_general(words: list[Word], reading: Reading) -> bool:
    """One card, and a question that goes beyond whether it works, is for an entry to answer."""
    cards = [word for word in words if word.part is Part.CARD]
    later = {word.part for word in words if cards and word.at > cards[0].at}
    goes_on = not later.isdisjoint((Part.UNKNOWN, Part.OFF_TOPIC, Part.ACCEPT, Part.SEND, Part.NOT))
    names = {word.text for word in words if word.part is Part.PERSON and looks_like_name(word.text)}
    if sum(len(name) == 2 or name.isascii() or reading.is_whole for name in names) > 1:
        return False
    if not cards:
        return bool(reading.unread)
    is_familiar = any(word.text[0] in "老小阿" for word in words if word.part is Part.PERSON)
    if len(cards) == 1 and len(cards[0].text) == 1 and not is_familiar:
        return True  # 高铁票可以退吗 has a surname and a card's slang, and no more
    return len(cards) == 1 and goes_on and not reading.question.read().sent


def _may_turn_on_seating(question: Question) -> bool:
    return any(len(step.plays) > 1 for step in question.steps if isinstance(step, c.Declare))
