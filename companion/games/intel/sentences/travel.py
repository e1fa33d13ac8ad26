"""The grammar of the intel: sent, somewhere, accepted or declined."""

import re
from dataclasses import replace

from companion.games.intel.sentences.people import People
from companion.games.intel.sentences.story import Event, Kind, Unread
from companion.games.intel.sentences.words import Part, Word


class Travel(People):
    def _has(self, *kinds: Kind) -> Event | None:
        return next((each for each in reversed(self.story.events) if each.kind in kinds), None)

    def my_send(self, words: list[Word]) -> None:
        if self.me is None and words[0].part is Part.ME:
            self.me = self.turn
        self.subject(words)

    def send(self, words: list[Word]) -> None:
        word, sent, who = words[0], self._has("send"), next(iter(self.subjects), None)
        if self.is_negated:
            raise Unread(word)
        is_under_way = sent or self._has("at", "accept", "decline")
        is_recalled = word.part is Part.METHOD or self._sees("'") or who == self.turn
        is_recalled = is_recalled or self._sees("P'")
        if who and is_under_way and not is_recalled:
            if self.story.events[-1].kind != "decline":
                self._add(Event("decline", word, who))
        elif not sent and (who or word.part is Part.METHOD or not is_under_way):
            self.story.turn = who or self.story.turn
            if is_under_way or any(map(self._needs_intel, self.plays)):
                self.insert_at = 0
            patient, sent = self.patient, self._add(Event("send", word, self.turn))
            if patient:
                self._add(Event("at", word, patient))
        if word.value == "reverse":
            self.story.reverse = True
        elif sent and word.part is Part.METHOD and word.value != "usual":
            sent.value = word.value
        is_aimed = word.part is Part.SEND_TO or word.value == "direct"
        is_late = self._sees(">?P'") and sent in self.story.events
        self.subjects = []
        for seat in self._people(self._next(">?P" if is_aimed or is_late else "P(?=[,P]|$)"), self.turn):
            self.insert_at = self.story.events.index(sent) + 1 if sent and is_late else None
            self._add(Event("at", word, seat))

    def _needs_intel(self, event: Event) -> bool:
        edition = self.scene.edition
        return bool(event.play and edition.moment_of(self.scene, event.play) in edition.moments_with_intel)

    def phase(self, words: list[Word]) -> None:
        if self.is_negated and words[0].part is Part.CONTEST and (placed := self._has("at")):
            placed.kind, self.is_negated = "waiting", False
        elif self.is_negated:
            raise Unread(*words)
        elif words[0].part is Part.CONTEST:
            self.story.is_in_contest = True
        else:
            self.story.events.append(Event("unsent", words[0]))

    def holder_declines(self, words: list[Word]) -> None:
        self._add(Event("decline", words[-1]))

    def waiting(self, words: list[Word]) -> None:
        event = Event("waiting", words[0], self._subject(words[0]))
        self.insert_at = next(
            (at for at, each in enumerate(self.story.events) if self._needs_intel(each)), None
        )
        self._add(event)

    def place(self, words: list[Word]) -> None:
        is_handed_on = (
            self.subjects and self.parts[self.at - len(words) - 1] == "P" and not words[-1].is_asked
        )
        if self.is_negated or (is_handed_on and self.subjects != [self.turn] and words[0].part is Part.TO):
            raise Unread(*words)
        if not (words[-1].is_asked and self.plays and not self._sees(",?P?!?[Vd]")):
            actor = self.turn if words[-1].part is Part.SELF else None
            self._add(Event("at", words[0], self._people(words, actor)[0]))

    def holder_says(self, words: list[Word]) -> None:
        word = words[-1]
        if word.text.endswith("要") and word.part is Part.ACCEPT and self._sees("[>h]P|V"):
            return None  # 想要截获
        declines = (word.part is Part.DECLINE) != self.is_negated
        is_wondered = word.is_modal or (word.is_asked and self.plays and not self._sees(",?P?>?P?V"))
        if not declines and (is_wondered or self.is_negated):
            return self._clear()
        if declines:
            for seat in self.subjects or [self._subject(word)]:
                self._add(Event("decline", word, seat))
            return None
        seat, details = self._subject(word), self._next("(P[sS]P?')?[,fi']*o?'?c|,?i?f(?![PXV])")
        self.story.turn = next(iter(self._people(details[:1])), self.story.turn)
        described = re.search("[sSM][P>']*(c)|(c)M", self.parts) if word.part is Part.RECEIVED else None
        colours = [*details, *([self.words[described.start(described.lastindex or 0)]] if described else ())]
        colour = next((each.value for each in colours if each.part is Part.COLOUR), "")
        if any(each.part is Part.THIRD for each in details):
            self.story.counts[seat, colour] = 2
        self._add(
            Event("received" if details or word.part is Part.RECEIVED else "accept", word, seat, value=colour)
        )
        return None

    def happens(self, words: list[Word]) -> None:
        word = words[0]
        kinds: dict[Part, Kind] = {Part.ALL_DECLINE: "round", Part.DYING: "dying", Part.UNSAVED: "unsaved"}
        kind = kinds.get(word.part, "settled")
        if kind == "round" and self.subjects:
            return self.holder_says([replace(word, part=Part.DECLINE)])
        if kind == "dying" and self._has("dying"):
            return None
        if self.is_negated and not word.is_asked:
            raise Unread(word)
        self._add(Event(kind, word, self._subject(word) if kind == "dying" else None))
        return None
