"""Reads a sentence in each way that it could be meant, so that only a real difference is asked about."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from companion.games.intel.sentences.attempt import Attempt, attempt, outcome
from companion.games.intel.sentences.clauses import STRANGE
from companion.games.intel.sentences.story import Unread, Unsaid
from companion.games.intel.sentences.words import (
    Part,
    Word,
    asks_leave,
    clauses_of,
    is_grave,
    looks_like_name,
    parts_of,
    phrase,
    spoken,
)
from rules.core.model import SeatId
from rules.intel.ask.question import Question

MOST_ATTEMPTS = 14  # which keeps an answer quick
LEFT_OUT = -100  # the answer to whether some words matter is kept this far before the first of them
DOES_IT = ("no_matter", "matters")
LIGHT = (Part.TO, Part.AT, Part.OBJECT, Part.OF, Part.FACE_DOWN)


class Guess(NamedTuple):
    """The verdict owns up to each."""

    unsaid: Unsaid
    seat: SeatId


class Guessed(NamedTuple):
    attempt: Attempt
    guesses: tuple[Guess, ...] = ()
    left_out: tuple[Word, ...] = ()


@dataclass
class Guesser:
    blank: Question
    me: SeatId | None
    attempts: int = 0

    def read(self, words: list[Word], answers: Mapping[int, str]) -> Guessed:
        """Raises `Unsaid` or `Unread`."""
        self.attempts += 1
        try:
            tried = attempt([replace(word) for word in words], self.blank, self.me, answers)
            return self._without_echo(tried, words, answers) or Guessed(tried)
        except Unsaid as unsaid:
            if guessed := self._whoever(unsaid, words, answers):
                return guessed
            if unsaid.what in ("who", "player") and (
                guessed := self._past_question(unsaid.at, words, answers)
            ):
                return guessed
            raise
        except Unread as unread:
            if guessed := self._without(list(unread.args), words, answers):
                return guessed
            raise

    def _tried(self, words: list[Word], gone: list[Word], answers: Mapping[int, str]) -> Guessed | None:
        """None unless that leaves something to rule on, or to ask."""
        places = {each.at for each in gone}
        rest = [word for word in words if word.at not in places]
        if len(rest) == len(words) or self.attempts >= MOST_ATTEMPTS:
            return None
        try:
            guessed = self.read(rest, answers)
        except Unread:
            return None
        return (
            None
            if guessed.attempt.question.is_blank
            else guessed._replace(left_out=(*gone, *guessed.left_out))
        )

    def _without_echo(self, tried: Attempt, words: list[Word], answers: Mapping[int, str]) -> Guessed | None:
        """传的人也能转移吗, of someone who has just done so, is no second play."""
        plays = [each for each in tried.story.events if each.play]
        if not (plays and plays[-1].word.is_asked and tried.refused):
            return None
        *earlier, last = plays

        clause = _clause_at(last.word.at, words)
        is_told = any((each.who, each.word.value) == (last.who, last.word.value) for each in earlier)
        is_repeat = re.search("[再又第两兩连連]|[还還]能|again|another|twice|second", phrase(clause))
        return self._tried(words, clause, answers) if is_told and not is_repeat else None

    def _past_question(self, at: int, words: list[Word], answers: Mapping[int, str]) -> Guessed | None:
        """A question that names no new card or colour only asks about what has been told."""
        clause = _clause_at(at, words)
        earlier = [word for word in words if clause and word.at < clause[0].at]
        told = {word.value for word in earlier if word.part is Part.CARD}
        cards = [word for word in clause if word.part is Part.CARD]
        parts = parts_of(spoken(clause))
        asks = re.search("Q|^m|V!", parts) or Part.ASKS in parts_of(earlier)
        is_new_play = any(word.value not in told for word in cards) or (
            cards and any(word.part is Part.PERSON for word in clause)
        )
        is_news = is_new_play or re.search("[+uEc~U]|P[m>h!]*[dsa]", parts)
        return self._tried(words, clause, answers) if told and asks and not is_news else None

    def _without(self, unread: list[Word], words: list[Word], answers: Mapping[int, str]) -> Guessed | None:
        """Small words that fit nowhere are passed over. The asker says whether others matter."""
        if guessed := self._past_question(unread[0].at, words, answers):
            return guessed
        if all(word.part in LIGHT for word in unread):
            return self._tried(words, unread, answers)
        is_strange = all(word.part in (*STRANGE, Part.TURNED_OVER) and not word.value for word in unread)
        is_torn = any(word.part is Part.CARD and word.at == unread[0].at - 1 for word in words)  # 调 of 调包
        if not is_strange or is_torn or is_grave(phrase(unread)):
            return None
        if not (guessed := self._tried(words, unread, answers)):
            return None
        tried, matters = guessed.attempt, Unsaid("matters", LEFT_OUT - unread[0].at, phrase(unread), DOES_IT)
        clause = parts_of(_clause_at(unread[0].at, words))
        may_be_deed = looks_like_name(phrase(unread)[:2]) or ("P" in clause and Part.CARD not in clause)
        is_foul = tried.refused is tried.story.events[-1] and asks_leave(words)  # whatever else was said
        if (is_foul and not may_be_deed) or answers.get(matters.at) == DOES_IT[0]:
            return guessed
        if matters.at in answers:
            return None
        raise matters

    def _candidates(self, unsaid: Unsaid, words: list[Word]) -> list[SeatId]:
        """A pronoun means someone who is named. For a target, two who aren't stand for all the rest."""
        named = [word.value for word in words if word.part is Part.PERSON]
        named += [self.me] if self.me and any(word.part is Part.ME for word in words) else []
        others = [each.seat for each in self.blank.scene.living if each.seat not in named]
        if unsaid.what == "target":
            return [*others[:2], *dict.fromkeys(named)] if len(others) > 1 else []
        is_pronoun = any(word.at == unsaid.at and word.part is Part.HIM for word in words)
        return list(dict.fromkeys(named)) if unsaid.what == "who" and is_pronoun else []

    def _whoever(self, unsaid: Unsaid, words: list[Word], answers: Mapping[int, str]) -> Guessed | None:
        readings: dict[SeatId, Guessed] = {}
        for seat in self._candidates(unsaid, words):
            if self.attempts >= MOST_ATTEMPTS:
                return None
            try:
                readings[seat] = self.read(words, {**answers, unsaid.at: seat})
            except Unsaid as further:
                if further.what != "meant":
                    return None
            except Unread:
                continue
        likely = {seat: each for seat, each in readings.items() if not _is_far_fetched(each.attempt, words)}
        readings = likely or readings
        outcomes = [outcome(each.attempt.analysis) for each in readings.values()]
        if len(outcomes) < 1 + (unsaid.what == "target") or outcomes.count(outcomes[0]) < len(outcomes):
            return None
        seat, guessed = next(iter(readings.items()))
        return guessed._replace(guesses=(Guess(unsaid, seat), *guessed.guesses))


def _clause_at(at: int, words: list[Word]) -> list[Word]:
    return next((each for each in clauses_of(words) if any(word.at == at for word in each)), [])


def _is_far_fetched(tried: Attempt, words: list[Word]) -> bool:
    """A foul that the sentence goes on past, or doesn't ask about."""
    return bool(tried.refused) and (tried.refused is not tried.story.events[-1] or not asks_leave(words))
