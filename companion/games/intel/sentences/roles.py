"""The roles in one play: who made it, on whom, and in answer to which."""

import re

from companion.games.intel.sentences.story import Event, Unread, Unsaid
from companion.games.intel.sentences.travel import MOVERS, Travel
from companion.games.intel.sentences.words import PEOPLE, Part, Word, parts_of
from rules.core.model import SeatId
from rules.intel.play import Play, card_of, printed_usage

WHERE_FROM = r",?hPa*'i|(,?h?i|&)?\^P"  # 把老王面前的情报, and 把情报从老王那
REAIMED = r",?(bP*'?|>)V[>@]?P|,?[h^]P>P"  # 让他试探阿杰, and 把老王换成阿杰


class Roles(Travel):
    def _play(self, by: SeatId, word: Word) -> Play:
        kind, _, skill = word.value.partition(":")
        if not skill:
            return Play(by=by, card=kind)
        character = self.scene.character_of(self.scene.player(by))
        name = self.scene.box.skill(skill).name  # two characters may have a skill of one name
        return Play(
            by=by,
            skill=next((s.id for s in (character.skills if character else ()) if s.name == name), skill),
        )

    def _is_answer(self, word: Word) -> bool:
        return self.scene.edition.is_answer(self.scene, self._play(self.turn, word))

    def _earlier(self, word: Word | None, who: SeatId | None) -> Event | None:
        fitting = (each for each in reversed(self.plays) if who in (None, each.who))
        return next((each for each in fitting if word is None or each.word.value == word.value), None)

    def _recalled(self, words: list[Word], actor: SeatId | None = None) -> Event:
        """A play that is spoken of as a thing. If it is news, it has just been made."""
        word = words[-1]
        if words[0].part is Part.HIM and (told := self._earlier(word, None)) and told.who != actor:
            return told  # 他的离间
        who = next(iter(self._people(words[:1], actor)), None)
        if earlier := self._earlier(word, who):
            return earlier
        if self._earlier(word, None) and self._sees("[z@]?Q") and not word.is_modal:
            raise Unread(*words)  # a question names no new play, and the one that was told is another's
        held = self.subjects, self.is_negated
        self._clear()
        self.subjects = [who] if who else []
        by = self._actors(word)[0]
        self._put_first(word, by)
        event = self._made(word, by, self._people(words[1:], who))
        self.subjects, self.is_negated = held
        return event

    def _actors(self, word: Word) -> list[SeatId]:
        if self.subjects:
            return self.subjects
        if owner := self._owner(word):
            return [owner]
        play, last = self._play(self.turn, word), self.plays[-1].play if self.plays else None
        if printed_usage(self.scene.box, play).turn == "own" or self._is_mark(word):
            goes_on = not self.is_passive and self.story.events and self.story.events[-1].play
            return [(goes_on and self.story.events[-1].who) or self.turn]
        follows_target = last and last.target and self.parts[self.words.index(word) - 1] == "P"
        seat = last.target if last and follows_target else self.last_subject
        if self.words[self.words.index(word) - 1].text == "and":  # Ann sends it to Bo and intercepts
            seat = self.speaker or seat
        is_own = self._sees("P'V") and self.words[self.at].part is Part.SELF
        is_anyones = self.words[self.words.index(word) - 1].text in ("谁", "誰")  # 不知道谁截获了
        if (
            self.is_passive
            or is_anyones
            or (last and seat == last.by and self._is_answer(word) and not is_own)
        ):
            seat = None
        return [seat or self._answer(Unsaid("player", word.at, word.text))]

    def _is_mark(self, word: Word) -> bool:
        return word.value == "lock" and "lock" not in self.scene.box.card_names

    def _made(self, word: Word, by: SeatId, targets: list[SeatId], **more: str | None) -> Event:
        play = self._play(by, word).but(target=next(iter(targets), None), **more)
        answered = (self.topic or self.last_play) if self._is_answer(word) else None
        last = self.last_play
        if answered and word.text[0] == "反" and last and last.answers is answered and last.who != by:
            answered = last  # 反识破 is aimed at the answer, whichever card is being spoken of
        return self._add(Event("play", word, by, play, answered))

    def _handler(self, play: Play) -> str | None:
        return self.scene.box.skill(play.skill).handler if play.skill else None

    def _named_card(self, play: Play) -> str | None:
        """强令截获 bans 截获, and plays none."""
        handler = self._handler(play)
        if handler == "borrow_skill" and (borrowed := self._next("'[kV]")):
            return borrowed[-1].value.partition(":")[2]
        if handler == "convert" and (pair := self._next(",?h?VAV")):
            return ">".join(each.value for each in pair if each.part is Part.CARD)
        named = self._next(",?[Z!]V|,?hVZ|,V(?=,)|V" if handler == "ban_named_card" else ",?ZV")
        if named and self._sees("&?V"):
            raise Unread(self._next_card())
        return next((each.value for each in named if each.part is Part.CARD), None)

    def _put_first(self, word: Word, by: SeatId) -> None:
        """In 阿杰后截获，老王先截获, the second to be told came first."""
        last = self.last_play
        is_early = word.is_early or self._sees("'i") or (self._sees(",") and self.words[self.at].is_early)
        is_rival = last and last.who != by and last.word.value == word.value and not last.word.is_early
        if last and is_rival and is_early and not self._is_answer(word):
            self.insert_at = self.story.events.index(last)

    def _begins_clause(self) -> bool:
        """In 识破老王截没截到 and 识破老王自己也出了, 老王 is not the one who is countered."""
        if self._sees("PP") and self.words[self.at + 1].part is Part.SELF:
            return True
        if not self._sees("PQ"):
            return False
        asked = {word.value for word in self.words[self.at :] if word.part is Part.ASKS}
        return any(each.who == self.words[self.at].value and each.word.value in asked for each in self.plays)

    def _is_asked_about(self, at: int) -> bool:
        """Whether this is a card that has been told, as in 截获成功了吗."""
        word = self.words[at]
        is_plain = not (word.is_again or word.is_used or word.mood == "wish")
        return is_plain and self._earlier(word, None) is not None

    def _is_anothers_card(self) -> bool:
        """In 识破了阿杰那张截获还算吗, where someone else intercepted, the question begins at 截获."""
        if not (self._sees("P'V[z@]?Q") and self._is_asked_about(self.at + 2)):
            return False
        who, _, card = self.words[self.at : self.at + 3]
        return bool(self._earlier(None, who.value)) and not self._earlier(card, who.value)

    def _objects(self, word: Word, play: Play, by: SeatId) -> list[SeatId]:
        """Takes whatever the card is played on, and gives its target."""
        scene, patient = self.scene, self.patient
        is_aimed = printed_usage(scene.box, play).target not in (None, "none") or self._is_mark(word)
        is_aimed = is_aimed or scene.edition.needs_target(scene, play)
        alone = "(?![P&]*=)(?=$|[,QzP]|'([icM,Q!]|$)|&P?[Q,])"  # and not the next subject
        if self._is_answer(word):
            if is_aimed and self._sees("V[>@]P") and self._earlier(self.words[self.at], None):
                self.topic = self._recalled(self._next("V"), by)
            answered = f"[h>]?P(?:>P)?'V(?![bV])|'?V(?=[,P>&{'Q' * word.is_modal}]|$)"
            if not is_aimed and self._is_anothers_card():
                patient = self._people(self._next("P'"), by)[0]
            elif named := self._next("h?>?P'V|h?V(?![>@]P)|hV" if is_aimed else answered):
                self.topic = self._recalled(
                    [each for each in named if each.part not in (Part.TO, Part.OBJECT, Part.OF)], by
                )
            elif self._sees("PV[z@]?Q") and not is_aimed and self._is_asked_about(self.at + 1):
                who = self._people(self.words[self.at : self.at + 1], by)[0]
                if self._earlier(None, who):
                    patient, self.at = who, self.at + 1
            elif not is_aimed and not self._begins_clause() and (named := self._next(f"[>']?P{alone}")):
                self._check_deed(named[-1])
                patient = None if named[-1].part is Part.HIM else self._people(named, by)[0]
                self._next("',?!P'(?=[,Q]|$)")  # 不是阿杰的
            if patient and not self.topic and not (is_aimed and not self._sees("[,']?[>@]?P")):
                self.topic = self._earlier(None, patient)
                if self.topic is None and not scene.stack:
                    raise Unread(word)
            patient = None if self.topic else patient
        if (
            is_aimed
            and self._is_answer(word)
            and self._sees("PV[>@]?P")
            and self._earlier(self._next_card(), None)
        ):
            return self._people(self._next("PV[>@]?P")[-1:], by)  # 离间小美去试探小李
        if is_aimed and self._is_answer(word) and (redone := self._next(REAIMED)):
            *doers, target = (each for each in redone if each.part in PEOPLE)
            is_own = doers and target.part is Part.SELF and redone[-2].part is Part.CARD
            return self._people([target], self._person(doers[0], by) if is_own else by)
        if is_aimed:
            if (patient := patient or self.helped) and (
                not self._sees("i?[>@S]P" if play.card not in MOVERS else ",?i?[>@S]P")
                or self.words[self.at].is_again
            ):
                return [patient]
            if self._sees(f"({WHERE_FROM})[>@S]P"):
                held, holder = self.subjects, self._people(self._next(WHERE_FROM), by)[0]
                if not self._has("at", "accept") and not any(map(self._needs_intel, self.plays)):
                    self._add(Event("accept" if scene.edition.says_accept else "at", word, holder))
                self.subjects = held
            which = self._next("[f0s]'(?=P)")  # 威逼已经翻开的李宁玉
            self._next(r"(P'[iM]|&|hia|dP)(?=[>@S]P)")  # where it was
            named = self._next(
                f"[i'nchM]*[>@SwZ]*i?[>@S]*P(?!'?t)|,[hi]*[>@Sw]+P(?!'?[tK])|,P{alone}|&P(?=[,Q])|,?bP(?=[Os])"
            )
            if parts_of(named) == ",P":
                self._check_deed(named[-1])
            if named and self._sees("&P(?![V!bh>adr'])"):
                raise Unread(*self.words[self.at : self.at + 2])
            for seat in self._people(named, by) if which else ():
                self.story.long_up += [seat] * (which[0].part is Part.TURNED_OVER)
                if which[0].part is Part.FACE_DOWN:
                    self.face_down(seat, which)
            taken = [*named, *self._next("'?n?c")]
            colours = [each for each in taken if each.part is Part.COLOUR and "black" not in each.value]
            has_no_black = re.search("!c|c'?N", self.parts) or any(
                each.value == "only" for each in self.words
            )
            if colours and play.card in ("burn", "clarify") and not has_no_black:
                raise Unread(*colours)
            return self._people(named, by)
        if self._sees("[@>]P") and self.words[self.at + 1].part is Part.SELF and play.card == "intercept":
            self._next("[@>]P")  # 截获到自己面前
        named = [] if self._begins_clause() else self._next(f"P'[iM]|>?P{alone}")
        if named and named[-1].part in PEOPLE:
            self._check_deed(named[-1])
        if card_of(scene.box, play) != "lure":
            return []
        return self._people(named, by) or ([patient] if patient else [])
