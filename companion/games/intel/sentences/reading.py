"""A sentence as a question for the referee, or else the one thing to ask, or the words that weren't read."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from companion.games.intel.sentences.arguments import (
    ASKS_MEANING,
    FOR_THE_LOOKUP,
    deeds,
    has_died,
    has_happened,
    is_argument,
    is_report,
)
from companion.games.intel.sentences.guesses import Guess, Guesser
from companion.games.intel.sentences.pauses import with_pauses
from companion.games.intel.sentences.reordering import in_order
from companion.games.intel.sentences.story import TALLY, Story, Unread, Unsaid
from companion.games.intel.sentences.talk import without_talk
from companion.games.intel.sentences.words import Part, Sentence, Word, parts_of
from companion.lookup.library import MAX_QUERY
from rules.core.model import SeatId
from rules.intel.ask.question import Question
from rules.intel.state import State

MOST_CARDS = 16  # that one sentence names, which keeps an answer quick


class Reading(NamedTuple):
    """`question` is blank while anything is unsaid or unread."""

    question: Question
    names: Mapping[SeatId, str]
    unsaid: Unsaid | None = None
    unread: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()  # unknown words that seemed to change nothing
    guesses: tuple[Guess, ...] = ()
    story: Story = Story()

    @property
    def is_whole(self) -> bool:
        return not self.unsaid and not self.unread


def _passages(words: tuple[Word, ...]) -> tuple[str, ...]:
    """Neighbouring words, joined."""
    found: list[str] = []
    for before, word in zip((None, *words), words, strict=False):
        if before and word.at - before.at <= len(before.text) and not word.text.isascii():
            found[-1] += word.text
        else:
            found.append(word.text)
    return tuple(dict.fromkeys(found))


def read_words(
    words: list[Word],
    blank: Question,
    names: Mapping[SeatId, str],
    me: SeatId | None,
    answers: Mapping[int, str],
) -> Reading | None:
    if not is_argument(words := in_order(without_talk(with_pauses(words)))):
        return None
    if too_many := [word for word in words if word.part is Part.CARD][MOST_CARDS:]:
        return Reading(blank, names, unread=(too_many[0].text + "…",))
    try:
        (story, question, *_), guesses, left_out = Guesser(blank, me).read(words, answers)
    except Unsaid as unsaid:
        return Reading(blank, names, unsaid=unsaid)
    except Unread as unread:
        return Reading(blank, names, unread=_passages(unread.args))
    if question.is_blank:
        cards = tuple([word for word in words if word.part is Part.CARD] or deeds(words))
        cards = cards or tuple(word for word in words if word.part in (Part.CHARACTER, Part.IDENTITY))
        return Reading(blank, names, unread=_passages(cards)) if cards else None
    return Reading(
        question,
        names,
        skipped=_passages((*story.skipped, *(word for word in left_out if word.part is not Part.STOP))),
        guesses=guesses,
        story=story,
    )


def read_at_table(
    text: str,
    blank: Question,
    names: Mapping[SeatId, str],
    me: SeatId | None = None,
    answers: Mapping[int, str] = {},
) -> Reading | None:
    """None for a general question. `answers` holds what the asker has said to each `Unsaid`."""
    if len(text) > MAX_QUERY or FOR_THE_LOOKUP.search(text):
        return None
    scene, seated = blank.scene, {names[seat]: seat for seat in blank.scene.order}
    words = Sentence(text, scene.edition.id, scene.box).words(seated)
    me = me or seated.get("我") or seated.get("I")
    for word in words:
        if word.part is Part.ME and "我" in seated and me == seated["我"] and word.value:
            word.part, word.value = Part.PERSON, me
    players = [word for word in words if word.part is Part.PERSON]
    things = tuple(
        word for word in words if word.part in (Part.CARD, Part.SKILL, Part.CHARACTER, Part.METHOD)
    )
    if not things and not re.search("[Qm]", parts_of(words)):  # news of the table, with no card in it
        things = tuple(word for word in words if word.part in (Part.INTEL, Part.TURN))
    faces = {each.character: each.seat for each in scene.players if each.character}
    for word in words:
        if word.part is Part.CHARACTER and word.value in faces:
            word.part, word.value = Part.PERSON, faces[word.value]
    _name_skills(words, scene)
    reading = read_words(words, blank, names, me, answers)
    if Part.FATE in parts_of(words) and (not reading or reading.unsaid == Unsaid(TALLY)):
        has_news = (reading and re.search("[arVoy]", parts_of(words))) or (
            has_died(words) and (players or reading)
        )
        reading = Reading(blank, names, unsaid=Unsaid(TALLY)) if has_news else None  # or it asks how one wins
    if players and things and not ASKS_MEANING.search(text):
        return reading or Reading(blank, names, unread=_passages(things))  # no entry knows these players
    # About characters alone, a question that the grammar can't follow is on their skills, and has an entry.
    if not players and re.fullmatch("[^,]*k[^,]*m[^,]*", parts_of(words)):
        return None  # 小白收买能拿带锁的情报吗
    is_answerable = reading and (reading.is_whole or (reading.unsaid and has_happened(words)))
    return reading if players or is_answerable or is_report(words) else None


def _name_skills(words: list[Word], scene: State) -> None:
    """用技能 says which, of a face-up character that has only one to play."""
    heard = [word for word in words if word.part not in (Part.FILLER, Part.AGAIN) or word.value == "skill"]
    for found in re.finditer("PuP?'? (?![ ,]*[Vk])", parts_of(heard)):
        who, word = heard[found.start()], heard[found.end() - 1]
        character = who.part is Part.PERSON and scene.character_of(scene.player(who.value))
        skills = [each.id for each in (character.skills if character else ()) if each.kind == "declared"]
        if len(skills) == 1:
            word.part, word.value = Part.CARD, f"skill:{skills[0]}"
            for between in heard[found.start() + 2 : found.end() - 1]:
                between.part = Part.FILLER
