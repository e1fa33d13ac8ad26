"""The grammar of people: names, pronouns and turns."""

import itertools
import math
import re
from collections.abc import Mapping

from companion.games.intel.sentences.clauses import significant
from companion.games.intel.sentences.senses import in_context
from companion.games.intel.sentences.story import ME, Event, Kind, Story, Unread, Unsaid
from companion.games.intel.sentences.words import PEOPLE, Part, Word, asks_leave, parts_of
from rules.core.model import SeatId
from rules.intel.play import Play, printed_usage
from rules.intel.state import State


class People:
    """A place in the sentence, and who is being spoken of there."""

    def __init__(
        self, words: list[Word], scene: State, me: SeatId | None, answers: Mapping[int, str]
    ) -> None:
        self.words, skipped, self.lost = significant(words)
        self.all_words, self.parts = words, parts_of(self.words)
        self.scene, self.me, self.answers = scene, answers.get(ME, me), answers
        self.story, self.at = Story(words=self.words, skipped=skipped), 0
        methods = {word.value for word in words if word.part is Part.METHOD} - {"usual", "reverse"}
        self.story.method = methods.pop() if len(methods) == 1 else ""
        self.story.reverse = any(word.value == "reverse" for word in words)
        self.story.asks_order = any(word.value == "order" for word in words)
        self.story.has_black = any(word.part is Part.COLOUR and "black" in word.value for word in words)
        self.story.asks_leave = asks_leave(words)
        self.story.is_late = any(word.value == "late" for word in words)
        self.is_of_last_turn = any(word.value == "last_turn" for word in words)
        self.has_drawn = next((word for word in words if word.value == "drawn"), None)
        self.asks_who = any(word.part is Part.ASKS and re.search("[谁誰]|who", word.text) for word in words)
        self.watched = [who.value for verb, who in itertools.pairwise(words) if verb.text == "看"]
        self.colour = ""  # of the intel, where it is told before anyone has it
        self.speaker: SeatId | None = None  # the last subject that was spelt out
        self.list_end = 0  # where one more name would join the subjects
        self.story.fate = [word for word in in_context(words) if word.part is Part.FATE]
        self.idler: SeatId | None = None  # last spoken of, though they did nothing
        self.mentioned: list[SeatId] = []
        self.last_subject: SeatId | None = None
        self.is_together = self.has_total = False
        self.is_flashback = False  # the sending has been told after some plays, and no play since
        self.insert_at: int | None = None  # for something that is told after what it came before
        self._clear()

    def _clear(self) -> None:
        self.subjects: list[SeatId] = []
        self.patient: SeatId | None = None
        self.helped: SeatId | None = None
        self.topic: Event | None = None  # a play that is spoken of again
        self.is_guess = True  # that is, no name was given for the subject
        self.is_negated = self.is_passive = False

    @property
    def plays(self) -> list[Event]:
        return [each for each in self.story.events if each.play]

    @property
    def last_play(self) -> Event | None:
        return next(reversed(self.plays), None)

    @property
    def turn(self) -> SeatId:
        return self.story.turn or self.scene.turn

    @property
    def sender(self) -> SeatId:
        """谍战篇's 密令 makes another player send."""
        plays = (each.play for each in self.plays if each.play and not self.scene.edition.has_stack)
        return next((each.target for each in plays if each.card == "order" and each.target), self.turn)

    def _has(self, *kinds: Kind) -> Event | None:
        return next((each for each in reversed(self.story.events) if each.kind in kinds), None)

    def _answer(self, unsaid: Unsaid) -> str:
        if unsaid.at not in self.answers:
            raise unsaid
        return self.answers[unsaid.at]

    def _next(self, pattern: str) -> list[Word]:
        """Takes the words that come next, if they match."""
        found = re.compile(pattern).match(self.parts, self.at)
        start, self.at = self.at, found.end() if found else self.at
        return self.words[start : self.at]

    def _sees(self, pattern: str) -> bool:
        return bool(re.compile(pattern).match(self.parts, self.at))

    def _next_card(self) -> Word:
        return self.words[self.parts.index(Part.CARD, self.at)]

    def _next_named(self) -> Word:
        return next(word for word in self.words[self.at :] if word.part in (Part.CARD, Part.SKILL))

    def _comes_next(self, card: Word) -> bool:
        return self._sees("V") and self._next_card().value == card.value

    def _person(self, word: Word, actor: SeatId | None = None) -> SeatId:
        """`actor` is given for someone who is acted on."""
        is_vague = (
            word.whose and word.whose.part is Part.HIM and actor not in (None, self.me)
        )  # or their own?
        is_senders = not word.whose and self.story.events[-1:] and self.story.events[-1].kind == "send"
        if word.value in ("next", "previous") and (is_senders or (word.whose and not is_vague)):
            whose = self._person(word.whose, actor) if word.whose else self.sender
            others = [each for each in self.scene.living_after(whose) if each != whose]
            return others[0 if word.value == "next" else -1]
        own = actor or next(iter(self.subjects), None) or self.speaker or self.last_subject
        seat = {
            Part.PERSON: word.value,
            Part.ME: self.me,
            Part.SELF: own,
            Part.SENDER: self.sender,
            Part.HIM: self._antecedent(actor),
        }.get(word.part)
        if word.text in ("对方", "對方") and [each.kind for each in self.story.events[-1:]] == ["send"]:
            seat = None if seat == self.sender else seat  # it means whoever was sent to
        seat = seat or self._answer(Unsaid("who", ME if word.part is Part.ME else word.at, word.text))
        self.mentioned.append(seat)
        return seat

    def _owner(self, card: Word) -> SeatId | None:
        """The one player whom the table knows to have this skill."""
        skill = card.value.partition(":")[2]
        character = skill and self.scene.box.owner(skill).id
        seats = [each.seat for each in self.scene.players if character and each.character == character]
        return seats[0] if len(seats) == 1 else None

    def _antecedent(self, actor: SeatId | None) -> SeatId | None:
        last = next((each for each in reversed(self.story.events) if each.kind != "settled"), None)
        if not actor and self._sees("[Cf]*([>hf]P)?p?[Vk]") and (owner := self._owner(self._next_named())):
            return owner
        is_retold = last and last.play and (last.play.skill or self._sees("V'"))  # 他识破的是
        if last and is_retold and not actor and self._comes_next(last.word):
            return last.who
        if (self.subjects or self.idler) and not actor and self.subjects[-1:] != [self.me]:
            return self.subjects[-1] if self.subjects else self.idler
        if actor and self.words[self.at - 1].text.casefold() in ("his", "her") and not last:
            return actor
        others = [seat for seat in dict.fromkeys(self.mentioned) if seat not in (actor, self.me)]
        if not actor and self._sees("[h>]PV|VP[,Qz]"):  # 他把阿杰锁了
            others = [seat for seat in others if seat != self.words[self.at + 1].value]
        if last and last.play:
            is_aimed = last.play.target or last.answers
            if actor:
                wanted = {last.who, last.play.target} - {actor, None}
            elif self._sees("![,Q]") or (self._sees("b|'|!?[adr]") and not is_aimed):
                wanted = {last.who}
            else:
                wanted = {last.play.target or (last.answers.who if last.answers else None)} - {None}
            others = [seat for seat in others if seat in wanted] or others
        elif last and last.kind == "send" and set(others) - {last.who}:
            others = [seat for seat in others if seat != last.who]
        elif (
            self.turn in others and not actor and self._sees("V") and self._is_for_own_turn(self._next_card())
        ):
            return self.turn  # 丹丹的情报被胖子收了，她还想增援
        elif last and last.who in others and not (last.kind == "decline" and self._sees("V")):
            return last.who
        elif not last and (actor or self._sees("[ar]")):  # 老王有两张黑，小美的回合阿杰烧他
            others = [seat for seat in others if seat in {who for who, _ in self.story.counts}] or others
        return others[0] if len(others) == 1 else None

    def _is_for_own_turn(self, card: Word) -> bool:
        is_printed = card.value in self.scene.box.card_names
        return is_printed and printed_usage(self.scene.box, Play(by=self.turn, card=card.value)).turn == "own"

    def _people(self, words: list[Word], actor: SeatId | None = None) -> list[SeatId]:
        return [self._person(word, actor) for word in words if word.part in PEOPLE]

    def _subject(self, word: Word) -> SeatId:
        seat = self.subjects[-1] if self.subjects else self.last_subject
        last = self.story.events[-1].play if self.story.events else None
        if last and not self.subjects and self.parts[: self.at - 1].endswith("P"):  # 转给阿杰不要
            seat = last.target or seat
        if not self.mentioned and any(each.text in ("我", "I") for each in self.words):
            seat = seat or self.me  # 不想接这张，我……
        return seat or self._answer(Unsaid("player", word.at, word.text))

    def _add(self, event: Event) -> Event:
        events = self.story.events
        self.is_flashback = self.is_flashback and event.kind in ("send", "at", "accept", "decline")
        is_bystander = all(each.play and event.who not in (each.who, each.play.target) for each in self.plays)
        if self.is_flashback and self.insert_at is None and is_bystander and not event.word.is_asked:
            self.insert_at = events.index(self.plays[0])
        events.insert(len(events) if self.insert_at is None else self.insert_at, event)
        is_aside = self.insert_at is not None and event.kind == "send" and event.word.part is Part.METHOD
        self.last_subject = (self.last_subject if is_aside else event.who) or self.last_subject or event.who
        self.insert_at = self.idler = None
        self._clear()
        return event

    def _check_deed(self, word: Word) -> None:
        """Someone who is said to have done something, in words that name no card, can't be passed over."""
        deed = next((each for each in self.words[self.at :] if each.part is not Part.OF), word)
        is_done = deed.is_used or (deed.is_again and not word.is_asked)
        is_player = self.last_play and (word.part is Part.HIM or self.last_play.who == word.value)
        is_confirmed = deed.is_early and is_player  # 我已经打了
        if self._sees("'?([,Q]|P[,Q])") and is_done and not (deed.is_modal or is_confirmed):
            raise Unread(word)
        is_explained = self._sees(",'V") or (self._sees(",V") and self._next_card().is_used)  # 挡了，用的识破
        is_pause = self._sees(",") and not is_explained
        if not is_pause and self._sees(",?[^,P]*[VadrksSMEXWIncyD_tpO]|!?[hbw>@&=][^,]*[Vadr]"):
            return
        ends = (each.at for each in self.words[self.at :] if each.part is Part.STOP and each.text)
        following = (each.at for each in self.words[self.at :] if each.part in PEOPLE)
        end = next(ends if self._sees("[h>]P") else following, None) or next(ends, math.inf)
        if lost := [each for each in self.lost if word.at < each.at < end]:
            raise Unread(*lost)

    def _is_other_play(self, word: Word) -> bool:
        """A loose 老王那张 may be what the last card answered, in place of the one that it was taken to."""
        last = self.last_play
        if word.is_asked or not (last and last.answers and self._sees("'[,!]")):
            return False
        return word.value in {each.who for each in self.plays} - {last.who, last.answers.who}

    def subject(self, words: list[Word]) -> None:
        self._check_deed(words[0])
        if self._is_other_play(words[0]):
            raise Unread(*words, self.words[self.at])
        is_nameless = words[0].part is Part.HIM or (words[0].part is Part.ME and not self._sees(",P?[VadP]"))
        is_idle = words[0].part is Part.YOU and self._sees("_")  # 旁边的人都没动
        if is_idle:
            self._next("_")
        if is_idle or (is_nameless and self._sees("[,Q]") and self.story.events):
            return  # who it is changes nothing
        is_sender = self._sees("P[,Q]") and self.words[self.at].part is Part.SENDER
        if words[0].part is Part.HIM and is_sender and self.turn in self.mentioned:
            self._next("P")  # 他是传的人
            return
        if words[0].is_asked and not self._sees("[P&=,]*[!bhw>'C]*[PVadDrksSMEXWIHn]"):
            return  # only asked about
        is_listed = self.subjects and self.parts[self.list_end : self.at - 1] in ("", "&")
        self.list_end = self.at
        if words[0].part is Part.ME and self.me is None and self._sees("P[,Q]"):
            self.me = self._person(self.words[self.at])
        seat = self.speaker = self._person(words[0])
        self.is_guess = words[0].part in (Part.HIM, Part.SELF) and (self.is_guess or not is_listed)
        self.subjects = list(dict.fromkeys([*(self.subjects if is_listed else ()), seat]))
        self.is_negated = self.is_negated and words[0].part is not Part.PERSON

    def whose_turn(self, words: list[Word]) -> None:
        if self.me is None and any(word.part is Part.ME for word in words):
            self.me = self.turn
        is_own = any(word.part in (Part.HIM, Part.SELF) for word in words) and not self.subjects
        if is_own and self.last_play and re.search("V(?:[>B]?P)?,?$", self.parts[: self.at - len(words)]):
            self.story.turn = self.last_play.who  # Amy probes Cal on her turn
            return
        if is_own and not self.mentioned and self._sees(",?P") and not self._sees("s"):
            words = [*words[:1], *self.words[self.at :][: self.parts[self.at :].index("P") + 1][-1:]]
        is_tables = any(word.part is Part.HIM for word in words) and self.turn in self.mentioned
        is_tables = is_tables or (is_own and not self.mentioned and words[0].part is Part.SELF)
        seats = [self.turn] if is_tables else self._people(words)
        goes_on = self._sees("V") or (self._sees(",P") and self.words[self.at + 1].part is Part.HIM)
        if not (self.story.counts and goes_on):  # or it may be about whoever holds the intel
            self.subjects = self.subjects or seats
        if words[0].part is not Part.TURN or not self.story.events:
            self.story.turn = seats[0]
        elif self.story.events[-1].kind == "decline" and self._sees("[,Q]"):
            self._add(Event("at", words[0], seats[0]))
        elif not self._sees(",?P?!?[Vadr]"):
            raise Unread(*words)

    def not_their_turn(self, words: list[Word]) -> None:
        self.story.is_off_turn = True
        if self.plays and all(word.part is not Part.PERSON for word in words):
            return  # a remark on the play that has been told
        seats = self._people(words) or self.subjects
        if self.turn in seats:
            raise Unread(*words)
        self.subjects = seats

    def off_turn(self, words: list[Word]) -> None:
        """Whose turn it is instead has to be asked, if the table has it as theirs."""
        self.story.is_off_turn = True
        seats = self._people(words) or self.subjects
        if self.plays and not seats and not self._sees(",?P"):
            seats = [self.plays[-1].who or self.turn]
        elif not seats and (named := re.match(",?P", self.parts[self.at :])):
            seats = self._people(self.words[self.at : self.at + named.end()])
        if self.turn in seats and not words[0].is_asked:
            self.story.turn = self._answer(Unsaid("turn", words[0].at))
        self.subjects = self.subjects or self._people(words)
