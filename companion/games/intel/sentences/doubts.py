"""Signs that a sentence was misread, whichever rule of the grammar did it. Each holds back the ruling."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from math import inf

from companion.games.intel.sentences.story import (
    ANSWERED,
    MEANT,
    NOT_MEANT,
    Event,
    Story,
    Unread,
    Unsaid,
)
from companion.games.intel.sentences.words import Part, Word, asks_leave, clauses_of, parts_of, spoken
from rules.intel import commands as c
from rules.intel.ask.question import OUT_OF_TURN, Analysis, Question

TURN, REFUSED, HOLDER = -4, -5, -6  # where the answers are kept
ASKS_OUTCOME = re.compile("[谁誰哪归歸]|^who|^where", re.IGNORECASE)


@dataclass
class Doubts:
    words: list[Word]
    story: Story
    question: Question
    analysis: Analysis
    causes: list[Event]  # of each of the question's steps
    answers: Mapping[int, str]

    def check(self) -> None:
        """Raises `Unsaid` or `Unread`."""
        if self.analysis.answer.refusal:
            self._check_refusal()
        else:
            self._check_holdings()
            self._check_people()
            self._check_holder()

    def _confirm(self, unsaid: Unsaid, wanted: str, *words: Word) -> None:
        if unsaid.at not in self.answers:
            raise unsaid
        if self.answers[unsaid.at] != wanted:
            raise Unread(*words)

    def _check_refusal(self) -> None:
        """A table that plays on after a step, or asks only how things end, saw no foul in it."""
        refusal, step, parts = self.analysis.answer.refusal, self.analysis.refused_step, parts_of(self.words)
        if refusal is None or step is None:
            return
        event = self.causes[step]
        is_alone = self.story.events == [event] and event.word.value == "counter"
        if is_alone and re.search("V.*[e'Q]", parts) and not asks_leave(self.words):
            raise Unsaid(ANSWERED)
        end = next(
            (word.at for word in self.words if word.part is Part.STOP and word.at > event.word.at), inf
        )
        later = [each for each in self.causes[step:] if each.word.at > end and not each.answers]
        if event.play and refusal.code not in OUT_OF_TURN:
            later = [each for each in later if not each.play]  # a card may follow a foul
        goes_on = later and not isinstance(self.question.steps[step], c.Decline)
        asked = [word.text for word in self.words if word.part is Part.ASKS]
        asks_outcome = asked and ASKS_OUTCOME.search(asked[0]) and not re.search("m|P,Q *[H!]", parts)
        is_turn_guessed = refusal.code in OUT_OF_TURN and not re.search("[tK-]", parts)
        is_table_overruled = is_turn_guessed and event.who == self.question.scene.turn
        before = [each for each in self.story.events if each.play and each.word.at < event.word.at][-1:]
        is_said_again = any(
            each.play and each.word.value == event.word.value and each.play.target == event.who
            for each in before
        ) and not (event.word.is_used or event.word.is_again or event.word.is_modal)
        if not (goes_on or asks_outcome or is_table_overruled or is_said_again):
            return
        if is_turn_guessed and self.story.turn:
            self._confirm(Unsaid("turn", TURN), self.story.turn, event.word)
        else:
            meant = Unsaid("meant", REFUSED, event.word.text, (MEANT, NOT_MEANT), event.who, refusal)
            self._confirm(meant, MEANT, event.word)

    def _check_holdings(self) -> None:
        """What a seat holds is assumed only if the sentence doesn't speak of it."""
        question = self.question
        if not question.assumes_counts or self.story.counts:
            return
        for clause in map(spoken, clauses_of(self.words) if question.targets() else ()):
            if found := re.search("[!N]H?n?[ic]|[ic]'?[!N]|Hn?c", parts_of(clause)):
                raise Unread(*clause[slice(*found.span())])

    def _check_people(self) -> None:
        """Someone who is named along with a card or a sending has a part in the ruling."""
        events, story = self.story.events, self.story
        known = {each.who for each in events} | {each.play.target for each in events if each.play}
        known |= {story.lock, self.analysis.start.turn, self.analysis.intel_at, *story.unreached}
        known |= {*story.idlers, *(each.seat for each in self.question.scene.players if each.character)}
        for clause in clauses_of([word for word in story.words if not word.is_asked]):
            parts = parts_of(clause)
            idle = [word for word in clause if word.part is Part.PERSON and word.value not in known]
            is_told = re.search("[VSM]", parts) and not re.search("[!N_Q^wk]|P'n?[ci]", parts)
            if idle and is_told and not any(word.value.startswith("skill:") for word in clause):
                raise Unread(*idle)

    def _check_holder(self) -> None:
        """Whether someone may play on a 直达 turns on whom it was sent to."""
        kinds, last = [each.kind for each in self.story.events], self.story.events[-1]
        asks_right = any(word.part is Part.MODAL or word.value in ("right", "leave") for word in self.words)
        is_holders = last.word.value in ("decode", "send_back", "divert")
        if (
            self.story.method == "direct"
            and [kind for kind in kinds if kind != "waiting"] == ["send", "play"]
            and is_holders
            and asks_right
            and last.who
        ):
            self._confirm(Unsaid("holder", HOLDER, "", (MEANT, NOT_MEANT), last.who), MEANT, last.word)
