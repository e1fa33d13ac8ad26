"""The grammar of plays: the ways of telling one, and which mentions of a card tell of none."""

import re
from dataclasses import replace

from companion.games.intel.sentences.roles import Roles
from companion.games.intel.sentences.story import PLAYED, UNPLAYED, Event, Unread, Unsaid
from companion.games.intel.sentences.words import PEOPLE, Part, Word
from rules.core.model import SeatId
from rules.intel.play import card_of, printed_usage

DEMANDED = ("intercept", "mislead", "swap", "clarify")  # by 威逼
YES_OR_NO = ("吗", "嗎", "么", "麼", "没", "沒", "不")


class Plays(Roles):
    def owned_play(self, words: list[Word]) -> None:
        self.subjects = []
        told = self.topic = self._recalled(words)
        is_unaimed = (
            told.play and not told.play.target and self.scene.edition.needs_target(self.scene, told.play)
        )
        if told.play and is_unaimed and not told.answers and (named := self._next(">P(?:'?c)?(?=[,Qb]|VB)")):
            told.play = told.play.but(target=self._people(named, told.who)[0])  # 老王的试探对着阿杰

    def fronted_play(self, words: list[Word]) -> None:
        is_news = words[1].part not in PEOPLE and not self._earlier(words[-1], None)
        if is_news and not (self._sees("V") and self._is_answer(self.words[self.at])):
            return self.play(words[-1:])
        if words[0].part is Part.OBJECT and not self._sees("[>,]?V"):  # 把老王的识破了
            if not self._is_answer(words[-1]):
                last = self.last_play if len(words) == 2 and not self.subjects else None
                if last and last.answers and last.answers.word.value == words[-1].value:
                    return None  # 识破，把截获废了
                if last and self._elaborates(words[-1]):
                    return None  # 用转移把它转给老王
                raise Unread(*words)
            self.topic = self._earlier(None, next(iter(self._people(words, self._subject(words[0]))), None))
            return self.play(words[-1:])
        self.topic = self._recalled(words[1:], next(iter(self.subjects), None))
        return None

    def which_play(self, words: list[Word]) -> None:
        """识破前面那张, and 把第一张截获识破了."""
        word, last = next(each for each in words if each.part is Part.ORDINAL), self.last_play
        is_object = last and last.answers and not self.subjects and not self._sees("V?b")
        plays = [each for each in self.plays if not (is_object and each is last)]
        if len(plays) < 2 or word.is_used:
            if not self._sees("V"):
                raise Unread(word)
            return
        if len({each.word.value for each in plays}) > 1:
            raise Unread(word)  # of which cards?
        self.at += self._comes_next(plays[0].word)
        if last and is_object:
            last.answers = plays[int(word.value)]
        else:
            self.topic = plays[int(word.value)]

    def fronted_person(self, words: list[Word]) -> None:
        is_senders = not self.subjects and self._sees("V") and self._next_card().value == "lock"
        self.patient = self._people(words, self.turn if is_senders else self._subject(words[0]))[0]

    def victim(self, words: list[Word]) -> None:
        """被锁的老王 only says which player, and not when the card was played."""
        if not self._earlier(words[-2], None) and not (self._is_mark(words[-2]) and self.story.lock):
            raise Unread(*words)

    def two_targets(self, words: list[Word]) -> None:
        raise Unread(*words)

    def helps(self, words: list[Word]) -> None:
        if self._sees("V") and self._is_answer(self.words[self.at]):
            return
        self.helped = self._people(words, self._subject(words[0]))[0]

    def passive(self, words: list[Word]) -> None:
        self.patient = self.subjects[-1] if self.subjects else self.last_subject
        self.subjects, self.is_passive = self._people(words, self.patient), True
        self._check_deed(words[0])

    def play(self, words: list[Word]) -> None:
        word, more = words[-1], dict[str, str | None]()
        if len(words) > 1 and words[0].value.startswith("skill:"):
            word, more["card"] = words[0], word.value
        elif len(words) > 1:
            more["stand_in"] = words[0].value
        if self._is_the_intel(word) or (self.parts[: self.at].endswith("k'V") and self._earlier(word, None)):
            return None
        if self._is_mark(word) and self.story.lock and not self.subjects:
            return self._clear()
        if self._is_mark(word) and self._sees("'?i?V") and self._next_card().value == word.value:
            return None  # 带锁锁老王
        if self._is_outcome(word):
            self._next("[>@]?P")
            return self._clear()
        if agents := self._next("BP"):
            self.passive(agents)
        elif self.is_passive and not self.subjects and (agents := self._next(",?P'(?![Vic])")):
            self.subjects = self._people(agents)  # 被识破了，是老王出的
        if not self.subjects and not self.is_passive and not word.is_used and not self.is_negated:
            is_spoken_of = word.is_asked or self.is_together or self._sees("[bz'VQ]")
            is_spoken_of = is_spoken_of or not (self._is_answer(word) or self.patient or self._sees("[>@]?P"))
            if (
                is_spoken_of
                and (word.is_asked or not word.is_again)
                and (earlier := self._earlier(word, None))
                and not self._is_new_holder(word, earlier)
            ):
                self.topic = earlier
                return None
        passive_of = self.patient if self.is_passive else None
        earlier = self._earlier(word, None)
        if (
            passive_of
            and not self.subjects
            and earlier
            and earlier.play
            and (word.is_asked or self._sees("Q") or earlier.play.target == passive_of)
        ):
            self.last_subject = passive_of
            return self._clear()
        if (
            self.is_negated
            and word.value == "clarify"
            and not self.subjects
            and self._has("dying", "received")
        ):
            self._add(Event("unsaved", word))
        elif self.is_negated:
            last, who = self.last_play, next(iter(self.subjects), self.last_subject)
            is_denied = self.parts[: self.at - 1].endswith("!") and not word.is_again
            if is_denied and last and (last.who, last.word.value) == (who, word.value):
                raise Unread(word)  # both played and not
            self._next(">?P'V|>?P(?!'?[V!bh&=adr])")
            self.last_subject = next(iter(self.subjects), self.last_subject)
        if self.is_negated or (self.story.events and self.story.events[-1].word is word):
            return self._clear()
        if self._elaborates(word):
            self.last_subject = next(iter(self.subjects), self.last_subject)
            return self._clear()
        if self._is_only_named(word):
            return self._clear()
        actors = self._actors(word)
        if self._is_unlikely(word, actors):
            others = list(set(self.mentioned) - set(actors))
            is_back = any("回" in each.text[-2:] for each in self.all_words if 0 <= each.at - word.at <= 2)
            is_watcher = (actors[0] in self.watched or is_back) and len(others) == 1  # 看老王要收就截回来
            actors = others if is_watcher else [self._answer(Unsaid("player", word.at, word.text))]
        is_doubtful = word.is_hedged and word.mood != "wish" and not self._sees(",?!")
        if is_doubtful and not self._was_played(word):
            return self._clear()
        self._put_first(word, actors[0])
        is_question = word.is_asked and not (word.is_modal or word.is_again) and self._sees("[zQ]")
        if is_question and self._is_retold(word, actors[0]):
            return self._clear()
        is_plain = not (word.is_modal or word.is_again or self._sees("[>@]?P"))
        if word.is_asked and is_plain and self._is_retold(word, actors[0]):
            raise Unread(word)  # played again, or only asked about?
        play = self._play(actors[0], word)
        if play.skill and self._sees("V"):
            stands_in = [each.card for each in self.scene.box.skill(play.skill).stands_in]
            if self.words[self.at].value in stands_in:
                card = self._next("V")[0].value
                more["card"] = card if len(stands_in) > 1 else None
        if self.has_drawn and printed_usage(self.scene.box, play).moment == "draw":
            raise Unread(self.has_drawn)
        targets = self._objects(word, play.but(**more), actors[0])
        more["option"] = self._named_card(play)
        if self._is_mark(word):
            if not targets and self.story.method == "direct" and (at := self._has("at")) and at.who:
                targets = [at.who]
            self.story.lock = (targets or [self._answer(Unsaid("target", word.at, word.text))])[0]
            self.last_subject = self.idler = self.story.lock
            return self._clear()
        topic, previous = self.topic, self.last_play
        for place, by in enumerate(actors):
            self.topic = topic or (previous if len(actors) > 1 and Part.IN_TURN not in self.parts else None)
            event = self._made(word, by, targets, **more)
            if place:
                event.value = "" if Part.IN_TURN in self.parts else "unordered"
            follows = place or (len(actors) == 1 and previous and event.answers is not previous)
            event.is_joined = bool(self.is_together and follows)
        self.is_together = self.is_together and not event.is_joined
        self.last_subject = passive_of or self.last_subject
        if word.value == "bribe" and targets and (turned_up := self._next("[,f@]*o?'?c")):
            self._add(Event("gain", word, targets[0], value=turned_up[-1].value))
        return None

    def _is_the_intel(self, word: Word) -> bool:
        """收了一张红色的截获 tells which card the intel was."""
        is_bare = not (word.is_used or word.is_modal or self.subjects) and self._sees("[,Q]")
        return is_bare and bool(re.search("[ars][^,V]*c'?V$", self.parts[: self.at]))

    def means(self, words: list[Word]) -> None:
        """用应变把截获当误导 is one play, told by what follows. 变则通 is a play of its own."""
        if self._handler(self._play(self.turn, words[0])) == "convert":
            self.play(words)

    def _is_unlikely(self, word: Word, actors: list[SeatId]) -> bool:
        """Someone who has just accepted is the nearest subject, and the last who would intercept."""
        last = self.story.events[-1] if self.story.events else None
        has_accepted = last and last.kind == "accept" and [last.who] == actors
        is_guess = self.is_guess and not self.is_passive and len(set(self.mentioned)) > 1
        return bool(has_accepted) and is_guess and word.value in ("intercept", "lure")

    def _was_played(self, word: Word) -> bool:
        return self._answer(Unsaid("played", word.at, word.text, (PLAYED, UNPLAYED))) == PLAYED

    def _is_only_named(self, word: Word) -> bool:
        """老王还锁着吗 asks about a play that has been told, and a card that 威逼 demands is handed over."""
        who, last = next(iter(self.subjects), None), self.story.events[-1:]
        told = self._earlier(word, None)
        is_victim = told and told.play and who and who == told.play.target and not self._is_answer(word)
        if is_victim and not (word.is_used or word.is_again or word.is_modal) and word.value == "lock":
            return True  # 我说锁了就是我的
        if word.is_used or word.is_again or not who or self._sees("[>@]?P[,Q]"):
            return False
        if last and last[0].play and (last[0].play.card, last[0].play.target) == ("threaten", who):
            return word.value in DEMANDED
        is_yes_or_no = self._sees("Q") and self.words[self.at].text in YES_OR_NO
        if not told or not told.play or not (word.mood == "fact" or (is_yes_or_no and not word.is_modal)):
            return False
        is_bare = word.mood == "fact" or not self.words[self.at].is_modal
        return is_bare and who in (told.who, told.play.target, told.answers and told.answers.who)

    def _is_outcome(self, word: Word) -> bool:
        """是不是退回去了 and 截到了吗 ask what came of it in a card's words, and 说不能锁 disputes it."""
        if not self.story.events:
            return False
        is_told = self._earlier(word, None) is not None
        before = self.words[max(self.at - 2, 0)]
        if before.value == "order":  # 先问谁要不要截
            return True
        if before.text.casefold() in ("谁", "誰", "who") and word.mood == "wish" and not is_told:
            raise Unread(before, word)  # nobody has played it
        if word.mood in ("claim", "denial"):
            return is_told and (word.mood == "claim" or not self._sees("[>@]?P?Q"))
        is_after = (self.last_play and self.last_play.play and self.last_play.play.skill) or self._has(
            "received"
        )
        is_after = is_after or (self.colour and self._has("accept"))
        if is_after and word.is_modal and len(word.text) == 1 and not self.subjects and self._sees("Q"):
            return True  # 狙击，蓝的也能烧吗
        if word.is_used or word.mood == "wish":
            return False
        if word.value == "send_back" and not self.subjects and not self.is_passive:
            is_bounced = self.story.events[-1].kind == "decline" and (
                self._sees("[>@]?P[,Q]") or self.story.method == "direct"
            )
            return word.is_asked or word.is_modal or is_bounced
        return is_told and self._sees("@[Q!]")

    def cleft(self, words: list[Word]) -> None:
        """截获是老王出的, and 出截获的是老王."""
        self.subjects = self._people(words)
        if not self._earlier(words[0], self.subjects[0]):
            self.play(words[:1])
        self._clear()

    def cleft_object(self, words: list[Word]) -> None:
        """他识破的是老王那张 says what a card answered. Of any other card, it may say who played it."""
        word, last = words[0], self.last_play
        told = self._earlier(word, next(iter(self.subjects), None)) if len(words) == 3 else None
        if (
            told
            and told.play
            and not told.play.target
            and self.scene.edition.needs_target(self.scene, told.play)
        ):
            told.play = told.play.but(target=self._people(words, told.who)[0])  # 锁的是老王
            return self._clear()
        by = (
            self.subjects[-1]
            if self.subjects
            else last.who
            if last and last.word.value == word.value
            else None
        )
        if word.value != "counter" or by is None:
            if len(words) == 3 and not self.subjects and self.parts[: self.at - 3][-1:] in ("", ","):
                return self.cleft(words)
            self.at -= len(words) - 1
            return self.play(words[:1])
        who, *targets = self._people(words, by)
        card = words[-1] if words[-1].part is Part.CARD else None
        answer = self._earlier(word, by) or self._made(word, by, [])
        if (answered := self._earlier(card, who)) is None and card:
            self.insert_at = self.story.events.index(answer)
            answered = self._made(card, who, targets)
            answered.answers = None
        if answered is None or self.story.events.index(answered) >= self.story.events.index(answer):
            raise Unread(*words)
        answer.answers = answered
        self._next(",?!P'V?")  # 不是阿杰那张
        return self._clear()

    def _is_new_holder(self, word: Word, earlier: Event) -> bool:
        """In 传到阿杰，也破译了, the subject is someone whom the sentence has moved on to."""
        last = self.story.events[-1]
        return last.kind == "at" and last.who != earlier.who and not word.is_asked

    def _elaborates(self, word: Word) -> bool:
        """As in 用烧毁把他的黑烧了: the same play, said again. It may give the target."""
        last = self.story.events[-1] if self.story.events else None
        is_means = self.parts[: self.at - 1].endswith(("V", "Vi")) and not word.is_again  # grabs it with one
        if not last or not last.play or self.is_passive or (word.is_used and not is_means):
            return False
        if self.subjects:  # 小李截获，小李截获完又误导
            is_same = self.subjects == [last.who] and last.word.value == word.value
            return is_same and self._sees("@?(z|!?[Vadrh])") and not word.is_again
        if (
            last.play.card == "threaten"
            and last.play.target
            and not (self.patient or self._sees("[>@]?P[,Q]"))
        ):
            return word.value in DEMANDED
        is_same = word.value in (last.word.value, card_of(self.scene.box, last.play))
        is_same = is_same or (last.play.card, word.value) == ("discord", "divert")
        if last.play.skill and word.text[0] in "烧燒" and not word.is_used:
            is_same = True  # 开狙击要烧我的红情报
        if not is_same or word.is_again or (last.play.target and (self.patient or self._sees("[>@]?P[,Q]"))):
            return False
        if not last.play.target and (targets := self._objects(last.word, last.play, last.play.by)):
            last.play = last.play.but(target=targets[0])
        last.answers = last.answers and (self.topic if self.topic not in (None, last) else last.answers)
        return True

    def _is_retold(self, word: Word, who: SeatId) -> bool:
        return not word.is_used and not self._is_answer(word) and self._earlier(word, who) is not None

    def same_play(self, words: list[Word]) -> None:
        if self._sees("V|[h>]P") or (not self.subjects and self.parts[: self.at - 1].endswith(("V", "Vi"))):
            return None
        if self.subjects and self.story.events and self.story.events[-1].kind == "decline":
            return self.holder_says([replace(words[0], part=Part.DECLINE)])  # 老王不要，阿杰也是
        if not self.plays or not (self.subjects or self._sees("P")):
            raise Unread(*words)
        self.subjects = self.subjects or self._people(self._next("P"))
        return self.play([replace(self.plays[-1].word, at=words[0].at, is_used=True, is_early=False)])
