"""The grammar of the intel: sent, somewhere, accepted or declined."""

import re
from dataclasses import replace
from itertools import takewhile

from companion.games.intel.sentences.facts import Facts
from companion.games.intel.sentences.story import TALLY, Event, Kind, Unread, Unsaid
from companion.games.intel.sentences.words import Part, Word
from rules.core.model import SeatId
from rules.intel.box import COLOURS, DECISIVE

MOVERS = ("mislead", "divert")  # which take the intel to their target


class Travel(Facts):
    def my_send(self, words: list[Word]) -> None:
        if self.me is None and words[0].part is Part.ME:
            self.me = self.turn
        if words[0].part is Part.SELF and not self.mentioned:
            words = [replace(words[0], part=Part.SENDER)]
        self.subject(words)

    def send(self, words: list[Word]) -> None:
        word, sent, who = words[0], self._has("send"), next(iter(self.subjects), None)
        if self.is_negated:
            raise Unread(word)
        if word.value == "onward" and self._is_of_holder():
            who = who or self.last_subject
        if re.search("h(P')?c?M$", self.parts[: self.at]) and self._sees("!?[adrV]"):
            return  # 把密电收下
        if (
            word.is_again
            and (taken := self._has("accept", "received"))
            and (who == self.turn or self.is_guess)
        ):
            taken.kind, taken.value = "received", taken.value or self.colour
            method = (
                word.value if word.part is Part.METHOD and word.value in self.scene.edition.methods else ""
            )
            self._add(Event("resend", word, self.turn, value=method))
            for seat in self._people(self._next(">?P(?=[,Q])"), self.turn):
                self._add(Event("at", word, seat))
            return
        if word.part is Part.METHOD and self._has("received") and self.parts[self.at - 2] == Part.COLOUR:
            return  # 收了一张红密电
        is_under_way = sent or self._has("at", "accept", "decline")
        is_recalled = word.part is Part.METHOD or self._sees("'") or who == self.sender
        is_recalled = is_recalled or self._sees("P'")
        if who and is_under_way and not is_recalled:
            last = self.story.events[-1]
            if last.kind != "decline" or last.who not in (who, None):
                self._add(Event("decline", word, who))
        elif not sent and (who or word.part is Part.METHOD or not is_under_way):
            if self.sender == self.turn:
                self.story.turn = who or self.story.turn
            elif who not in (None, self.sender):
                raise Unread(word)
            if is_under_way or self._has("waiting") or any(map(self._needs_intel, self.plays)):
                self.insert_at = 0
                goes_on = (is_under_way or self._has("settled")) and self._sees("@")
                self.is_flashback = bool(self.plays) and not goes_on
            patient, sent = self.patient, self._add(Event("send", word, self.sender))
            if patient not in (None, self.sender):  # 把自己传的情报
                self._add(Event("at", word, patient))
        if sent and word.part is Part.METHOD and word.value not in ("usual", "reverse"):
            sent.value = word.value
        is_aimed = word.part is Part.SEND_TO or word.value == "direct"
        if self.parts[: self.at - 1].endswith("'") and self._sees("PV") and word.text[-1] not in "给給到":
            is_aimed = False  # 老王的直达阿杰截获
        is_late = self._sees(">?P'") and sent in self.story.events
        self.subjects = []
        for seat in self._people(self._next(">?P" if is_aimed or is_late else "P(?=[,P]|$)"), self.turn):
            self.insert_at = self.story.events.index(sent) + 1 if sent and is_late else None
            self._add(Event("at", word, seat))

    def _is_of_holder(self) -> bool:
        """Whether 往下传 with no subject goes on about someone who has the intel: 被锁了还想往下传."""
        before = self.parts[: self.at - 1].rstrip(Part.STOP)
        has_looked = before.endswith("V") and self.words[len(before) - 1].value == "decode"
        return has_looked or before.endswith("bV")

    def _needs_intel(self, event: Event) -> bool:
        edition = self.scene.edition
        return bool(event.play and edition.moment_of(self.scene, event.play) in edition.moments_with_intel)

    def _first_on_intel(self) -> int | None:
        return next((at for at, each in enumerate(self.story.events) if self._needs_intel(each)), None)

    def intel_goes(self, words: list[Word]) -> None:
        """In 老王没给牌，情报往右传, nobody is said to send it."""
        self.subjects = []

    def while_at(self, words: list[Word]) -> None:
        """As in "Bo decodes while the intel is with Ann"."""
        if words[0].text.isascii():
            self._aside(Event("at", words[0], self._people(words)[0]))
        else:
            self.at -= len(words) - 1

    def belongs(self, words: list[Word]) -> None:
        """情报已经是老王的了."""
        if words[1].is_early:
            self._add(Event("received", words[1], self._people(words)[0]))
        else:
            self.at -= len(words) - 1

    def phase(self, words: list[Word]) -> None:
        if self.is_negated and words[0].part is Part.CONTEST and (placed := self._has("at")):
            placed.kind, self.is_negated = "waiting", False
        elif self.is_negated:
            raise Unread(*words)
        elif words[0].part is Part.CONTEST:
            self.story.contest = words[0]
        else:
            self.story.events.append(Event("unsent", words[0]))

    def holder_declines(self, words: list[Word]) -> None:
        self._add(Event("decline", words[-1]))

    def waiting(self, words: list[Word]) -> None:
        if words[0].part is Part.NOBODY:  # 没人说要接
            words = [replace(words[0], value="anyone"), *words]
        if words[0].value == "transit" and self.scene.edition.has_stack and len(words) == 1:
            if not self._has("send", "at", "accept", "decline") and not self.plays:
                self._add(Event("send", replace(words[0], is_done=True)))
            return  # there, accepting is part of it
        event = Event("waiting", words[0], None if words[0].value else self._about(words[:2]))
        self.insert_at = self._first_on_intel()
        self._add(event)

    def place(self, words: list[Word]) -> None:
        is_handed_on = (
            self.subjects and self.parts[self.at - len(words) - 1] == "P" and not words[-1].is_asked
        )
        is_given = self._sees("c") and self.last_play and self.last_play.word.value.startswith("skill:")
        if (
            self.is_negated
            or is_given
            or (is_handed_on and self.subjects != [self.turn] and words[0].part is Part.TO)
        ):
            raise Unread(*words)
        if not self.story.events and words[0].text == "到" and self._is_of_turn():
            self.story.turn = self.last_subject = self._people(words)[0]  # 到老王了
            return
        is_asked = words[-1].is_asked or (words[-1].part is Part.HIM and self._sees("Q"))
        if not (is_asked and self.plays and not self._sees(",?P?!?[Vd]")):
            actor = self.turn if words[-1].part is Part.SELF else None
            self._add(Event("at", words[0], self._people(words, actor)[0]))

    def _is_of_turn(self) -> bool:
        if re.search("[iMsSadr]", self.parts) or not self._sees(",?P?([>h]P)?V"):
            return False
        return self._is_for_own_turn(self._next_card())

    def _aside(self, event: Event) -> None:
        """Told in the middle of a play, and true before it."""
        subjects, last_subject = self.subjects, self.last_subject
        if not subjects and self.last_play:
            self.insert_at = self.story.events.index(self.last_play)
        self._add(event)
        self.subjects, self.last_subject = subjects, last_subject

    def which_intel(self, words: list[Word]) -> None:
        """截获阿杰要收的情报, and 对传到他那的密电用破译."""
        kind: Kind = "accept" if any(word.part is Part.ACCEPT for word in words) else "at"
        who = self._people(words)[0]
        last = self._has("at", "accept")
        if not (last and last.who == who and kind in ("at", last.kind)):
            self._aside(Event(kind, words[1], who))

    def first_taker(self, words: list[Word]) -> None:
        """最开始接的是老王."""
        self.insert_at = self._first_on_intel()
        self._add(Event("accept", words[1], self._people(words)[0]))

    def went_past(self, words: list[Word]) -> None:
        if self.plays and (words[0].is_asked or self._says_again(words[0], self.plays[-1])):
            return
        for seat in self._people(words):
            self._add(Event("decline", words[0], seat))

    def not_there(self, words: list[Word]) -> None:
        seat = words[-1].value if words[-1].part is Part.PERSON else self.speaker
        self.story.unreached += [seat] if seat else []
        self.mentioned += [seat] if seat else []

    def not_back(self, words: list[Word]) -> None:
        """It adds nothing to a place that has been told."""
        if not self._has("at", "accept", "waiting"):
            raise Unread(*words)

    def not_sent(self, words: list[Word]) -> None:
        if self._has("send", "at", "accept", "decline"):
            raise Unread(*words)
        self.story.events.append(Event("unsent", words[-1]))

    def _holder(self, word: Word) -> SeatId:
        """Who takes or declines it, where that may go unsaid."""
        last, taker = self.story.events[-1] if self.story.events else None, self._has("accept")
        if self.subjects or not last:
            return self._subject(word)
        if last.play and last.play.target and last.play.card in MOVERS:
            return last.play.target
        if last.kind == "send":
            return self._answer(Unsaid("who", word.at, word.text))
        if taker and taker.who and last.play and last.play.card in ("burn", "clarify", "swap", "counter"):
            return self._answer(Unsaid("who", word.at, word.text)) if last.answers else taker.who
        return self._subject(word)

    def _lets_it_resolve(self, last: Event) -> bool:
        """After a card, someone who has had nothing to do with the intel passes on answering it."""
        if not last.play:
            return False
        if not self._has("send", "at", "accept", "decline") and not any(map(self._needs_intel, self.plays)):
            return True
        if last.answers and last.answers.who in self.subjects:
            return True
        involved = {each.play.target if each.play else each.who for each in self.story.events}
        involved |= {each.who for each in self.plays if not each.answers}
        if not (last.answers or self._needs_intel(last)):
            return False
        return bool(self.subjects) and involved.isdisjoint(self.subjects)

    def _says_again(self, word: Word, last: Event) -> bool:
        """截获到手 says no more than 截获, and 跳过老王 no more than 调虎离山."""
        if self.subjects not in ([], [last.who]):
            return False
        if last.play and word.part is Part.DECLINE and word.is_asked and self._sees("V"):  # 刚才不要还能抢吗
            return any(each.kind == "decline" and each.who == last.who for each in self.story.events)
        if last.play and word.part is Part.DECLINE and self._sees("'"):  # 他刚才自己不要的
            return any(each.kind == "decline" and each.who == last.who for each in self.story.events)
        if last.play:
            is_fetched = self.scene.edition.takes_intel(self.scene, last.play) and (
                word.text == "拿走" or (word.text == "拿到" and self._sees("!a|d"))
            )
            return (
                is_fetched
                or word.text.endswith("到手")
                or (last.play.card == "lure" and word.text in ("跳过", "跳過"))
            )
        if (last.kind == "dying" and word.part is not Part.DECLINE) or (
            last.kind == "received" and word.text == "到手"
        ):  # 第三张黑到手了
            return not word.is_again
        if word.part is Part.RECEIVED:
            return last.kind == "received" and not word.is_again
        return word.part is Part.DECLINE and last.kind == "decline" and (word.is_modal or not self.subjects)

    def holder_says(self, words: list[Word]) -> None:
        word = words[-1]
        if word.text.endswith("要") and word.part is Part.ACCEPT and self._sees("[>h]P|V|[sM]"):
            return None  # 想要截获
        last = self.story.events[-1] if self.story.events else None
        if last and self._says_again(word, last):
            self._next("P(?=[,Q])")
            return None
        if word.value == "bounced" and self.story.method != "direct":
            raise Unread(word)
        if word.value == "bounced" and not self.subjects and last and last.kind == "send":
            self._add(Event("round", word))  # by no matter whom
            self._add(Event("at", replace(word, part=Part.AT), self.sender))
            return None
        if word.value == "pass" and last and self._lets_it_resolve(last):
            return self._clear()
        declines = (word.part is Part.DECLINE) != self.is_negated
        is_wondered = word.is_modal or (word.is_asked and self.plays and not self._sees(",?P?>?P?V|[^,]*c"))
        is_general = word.text in ("跳过", "跳過") or (
            word.value == "pass" and not (self.subjects or word.is_modal)
        )
        is_foreseen = self.plays and (word.mood == "fact" or is_general)
        if (not declines and (is_wondered or self.is_negated)) or (is_foreseen and word.is_asked):
            return self._clear()
        is_retold = self._sees("'|P[sS]?'") and self._has("dying", "received")  # 是刚收的第三张黑
        if is_retold and not declines and is_retold.who == next(iter(self.subjects), is_retold.who):
            self._next("[^,]*")
            return self._clear()
        if declines and self.plays and self._sees("[&,]*V") and self._next_card().value == "counter":
            return None  # it is the play that they don't want
        if declines:
            for seat in self.subjects or [self._holder(word)]:
                self._add(Event("decline", word, seat))
            return None
        seat = self._holder(word)
        if self.sender != self.turn and self._sees("P'") and self.words[self.at].value == self.sender:
            self._next("P'")
        elif sender := self._next("P(?=([sSM]+P?)?'[oc]*[iMc]|[oc]|[iM](?!>))"):
            told = self.story.turn
            self.story.turn = told if told and sender[0].part is Part.HIM else self._people(sender, seat)[0]
            if told not in (None, self.story.turn):
                raise Unread(*sender)
            self._next("([sSM]+P?)?'|[iM]")
        is_turned_over = bool(self._next("[iM]?,?i?f(?!'?[PXV])"))
        if self._sees(",?f") and self.words[self.parts.index("f", self.at)].value == "then":
            is_turned_over = bool(self._next(",?f"))  # 翻开以后阿杰烧毁
        if word.value == "at_first":
            self.insert_at = self._first_on_intel()
        is_received = is_turned_over or word.part is Part.RECEIVED
        self._add(Event("received" if is_received else "accept", word, seat, value=self.colour * is_received))
        if word.value == "intends" and (described := self._next("'?c")):
            self.colour = described[-1].value
        return None

    def intel_colour(self, words: list[Word]) -> None:
        """Once someone has taken the intel, its colour tells that it was turned over."""
        word, taken = words[-1], self._has("accept", "received")
        colour = word.value if word.part is Part.COLOUR else ""
        if colour == "true" or (word.is_used and self.plays and self._sees("[,Q]") and not self._is_swap()):
            raise Unread(word)  # some card is put somewhere
        is_third, seat = words[0].part is Part.THIRD, taken.who if taken else None
        is_turned = self.plays and self.parts[: self.at - len(words)].endswith(Part.TURNED_OVER)
        if not taken and is_turned and self.plays[-1].word.value != "decode":
            self._add(Event("received", word, value=colour))  # by whoever has it now
            return
        is_own = self.subjects and re.search(
            "hif$", self.parts[: self.at - len(words)]
        )  # 老王把情报翻开是红的
        if not taken and is_own and not self.plays:
            self._add(Event("received", word, self.subjects[-1], value=colour))
            return
        is_of_card = self.parts[: self.at - len(words)].endswith(Part.CARD) and self.plays
        if (not taken or (is_of_card and self._is_swap())) and not is_third:
            self.colour = colour
            return
        if not taken or not seat:
            if colour not in COLOURS:
                raise Unread(*words)
            self.count([replace(words[0], part=Part.NUMBER, value=str(DECISIVE)), word])
            return
        pairs = [each for (who, each), held in self.story.counts.items() if who == seat and held == 2]
        if not (colour := colour or (pairs[0] if len(pairs) == 1 else "")):
            raise Unread(*words)
        if is_third and colour in COLOURS:
            self.story.counts[seat, colour] = DECISIVE - 1
        self._turn_over(taken, colour)

    def third(self, words: list[Word]) -> None:
        """收了凑成三张红."""
        is_taking = self.story.events and self.story.events[-1].kind == "accept"
        if is_taking and int(words[0].value) == DECISIVE:
            self.intel_colour([replace(words[0], part=Part.THIRD), words[1]])
        else:
            self.count(words)

    def _is_swap(self) -> bool:
        return self.plays[-1].word.value == "swap"

    def _turn_over(self, taken: Event, colour: str) -> None:
        if taken.value and colour not in taken.value and taken is self.story.events[-1]:
            raise Unread(taken.word)  # of some other card
        later = self.story.events[self.story.events.index(taken) + 1 :]
        later = list(takewhile(lambda each: each.word.value != "clarify", later))  # which follows the receipt
        if taken.kind == "received" or not any(each.play or each.kind == "decline" for each in later):
            taken.kind, taken.value = "received", taken.value or colour
        else:
            self._add(Event("received", taken.word, value=colour))  # by whoever has it now

    def _settle_colour(self) -> None:
        """Where a life or a win is in question, intel that is taken and has a colour has been received."""
        story, taken = self.story, self._has("accept", "received")
        has_skill = any(each.word.value.startswith("skill:") for each in self.plays)
        if not taken and story.fate and self.colour and (came_back := self._has("round")):
            self._add(Event("received", came_back.word, self.sender, value=self.colour))
        elif taken and not taken.value:
            held = [colour for (seat, colour), count in story.counts.items() if seat == taken.who and count]
            is_another = taken.word.is_again or any(word.text == "another" for word in self.all_words)
            colour = self.colour or (held[0] if len(held) == 1 and is_another else "")
            if colour and (story.fate or (held and self.colour and taken is story.events[-1])):
                self._turn_over(taken, colour)
        elif (
            not taken
            and self.colour == "black"
            and story.counts
            and not self._has("gain", "dying")
            and has_skill
        ):
            raise Unsaid(TALLY)  # the skill put it somewhere

    def nobody_saves(self, words: list[Word]) -> None:
        if words[-1].part is Part.CARD and words[-1].value != "clarify":
            return
        self.happens([replace(words[0], part=Part.UNSAVED)])

    def happens(self, words: list[Word]) -> None:
        word = words[0]
        kinds: dict[Part, Kind] = {Part.ALL_DECLINE: "round", Part.DYING: "dying", Part.UNSAVED: "unsaved"}
        kind = kinds.get(word.part, "settled")
        if kind == "round" and self.subjects:
            return self.holder_says([replace(word, part=Part.DECLINE)])
        is_last_word = self.story.events[-1:] == self.plays[-1:] != [] and not self._sees(".*[PV]")
        if kind == "round" and is_last_word and self.plays[-1].word.value == "intercept":
            kind = "settled"  # nobody else wants to take it
        taken = self._has("accept", "received")
        if kind in ("dying", "unsaved") and taken and taken.kind == "accept" and not self._has("dying"):
            self._turn_over(taken, self.colour or "black")
        is_wondered = word.is_asked and (taken or self._has("gain")) and self._sees("[,Q]|$")
        if kind == "dying" and (self._has("dying") or is_wondered):
            return None
        if self.is_negated and not word.is_asked:
            raise Unread(word)
        self._add(Event(kind, word, self._subject(word) if kind == "dying" else None))
        return None
