"""The grammar of what was already so: intel held, characters, identities, and skills used or sealed."""

import re

from companion.games.intel.sentences.people import People
from companion.games.intel.sentences.story import Event, Unread, Unsaid
from companion.games.intel.sentences.words import PEOPLE, Part, Word, parts_of
from rules.core.model import SeatId
from rules.intel.box import COLOURS, DECISIVE
from rules.intel.play import Use

NEAR = 9  # in characters
KINDS = {"any": COLOURS, "true": ("red", "blue")}  # that stand for several colours


class Facts(People):
    def _about(self, words: list[Word]) -> SeatId:
        return (self._people(words) or [self._subject(words[0])])[0]

    def count(self, words: list[Word]) -> None:
        if self.has_total:
            return self._clear()  # it is no matter who holds them
        is_of_table = any(
            word.value == "table" and 0 < words[0].at - word.at < NEAR for word in self.all_words
        )
        is_of_table = is_of_table and Part.PERSON not in parts_of(words)
        seat = self.turn if is_of_table else self._about(words)
        colour = next((word.value for word in words if word.part is Part.COLOUR), "any")
        number = next((int(word.value) for word in words if word.part is Part.NUMBER), 1)
        number *= all(word.part not in (Part.NOT, Part.NOBODY) for word in words)
        self.has_total = is_of_table and colour == "true"
        taken = [each for each in self.story.events if each.kind == "received" and each.who == seat]
        gained = sum(colour in each.value or colour == "true" for each in taken)
        gained *= (
            number >= DECISIVE or (seat, colour) in self.story.counts
        )  # else it is told as it was before
        if not (gained and colour in KINDS):
            self._hold(words, seat, colour, number - gained)
        self._clear()
        self.last_subject = seat
        if self._sees("V") and (self._next_card().is_used or self._next_card().value == "feint"):
            self.subjects = [seat]  # 老王有一张红想打欲擒故纵
        is_all_that_happens = self.story.fate and not (taken or self._sees(".*[VDsM]|.+[ar](?!')"))
        if number == DECISIVE and colour == "black" and not gained:
            self._add(Event("dying", words[-1], seat))
        elif number == DECISIVE and colour in COLOURS and is_all_that_happens:  # 老王三张红了，赢了吗
            self.story.counts[seat, colour] -= 1
            self._add(Event("received", words[-1], seat, value=colour))
        return None

    def _hold(self, words: list[Word], seat: SeatId, colour: str, number: int) -> None:
        counts, colours = self.story.counts, colour.split("_")
        if any(word.value == "only" for word in words):
            counts |= {(seat, each): 0 for each in COLOURS}
        if colour in KINDS:
            counts |= {(seat, each): 0 for each in KINDS[colour]}
            counts |= {(seat, "red"): (number + 1) // 2, (seat, "blue"): number // 2}  # as evenly as can be
            return
        if len(colours) > 1 and not self.story.fate:
            raise Unread(*words)  # it would count twice among the table's true intel
        is_listed = re.search("c'?$", self.parts[: self.at - len(words)])  # 一张黑一张红黑
        for each in colours:
            counts[seat, each] = number + (counts.get((seat, each), 0) if is_listed else 0)

    def not_dying(self, words: list[Word]) -> None:
        """Nobody is, unless the sentence or the table says so."""
        if self.scene.dying or self._has("dying", "received"):
            raise Unread(*words)
        self.subjects = self._people(words) or self.subjects

    def character(self, words: list[Word]) -> None:
        if parts_of(words) == Part.CHARACTER:  # a short name for the skill's owner, or one that isn't face up
            owner = self._owner(self._next_card()) if self._sees("V") else None
            self.subjects = [owner or self._answer(Unsaid("who", words[0].at, words[0].text))]
            return None if owner else self._is(self.subjects[0], words[0])
        (seat,) = self.subjects = [self._about(words)]
        turned = [word for word in words if word.part is Part.TURNED_OVER]
        self.story.face_up += [seat] * bool(turned)
        self.story.long_up += [seat] * any(word.value == "state" for word in turned)
        return self._is(seat, next(word for word in words if word.part is Part.CHARACTER))

    def facing(self, words: list[Word]) -> None:
        """郑文先早就翻开了, as against turning him up for this very play."""
        self.subject([word for word in words if word.part in PEOPLE])
        seat = self._subject(words[0])
        has_character = self.scene.player(seat).character or seat in self.story.characters
        uses_skill = any(word.value.startswith("skill:") for word in self.words)
        is_of_intel = self._has("send", "at", "accept") and not (has_character or uses_skill)
        if is_of_intel and words[-1].part is Part.TURNED_OVER and self._sees(",P"):
            self._add(Event("received", words[-1], seat))
        self.story.long_up += [seat] * any(word.value == "state" for word in words)
        if any(word.part is Part.FACE_DOWN for word in words):
            self.face_down(seat, words)

    def face_down(self, seat: SeatId, words: list[Word]) -> None:
        character = self.story.characters.get(seat) or self.scene.player(seat).character
        if not character or not self.scene.box.character(character).face_down:
            raise Unread(*words)
        self.story.characters[seat] = character
        self.story.face_down.append(seat)

    def _is(self, seat: SeatId, word: Word) -> None:
        is_character = word.part is Part.CHARACTER
        character = word.value if is_character else self.scene.box.owner(word.value.partition(":")[2]).id
        if self.scene.player(seat).character is None:
            self.story.characters.setdefault(seat, character)
        elif is_character and self.scene.player(seat).character != character:
            raise Unread(word)

    def skill(self, words: list[Word]) -> None:
        """One that acts by itself. The referee tells of it once it knows the character."""
        word = next(each for each in words if each.part is Part.SKILL)
        if self.subjects and not self.is_negated:
            self._is(self.subjects[-1], word)
        is_known = self._owner(word) and self.plays and self._sees(",*$")
        if not (word.is_asked or word.is_modal or is_known or self._sees("[,']*[PV>h]|(&?k)*Q|,?a?c'?V?AV")):
            raise Unread(word)
        self._next(",?a(?=c'?V?AV)")  # 拿黑牌当锁定

    def has_skill(self, words: list[Word]) -> None:
        """老鬼说他有城府锁不了: whether it helps is for the referee."""
        if not self._owner(words[-1]):
            self._is(self._about(words), words[-1])
        if self._sees("!?V[,Q]") and any(each.word.value == self._next_card().value for each in self.plays):
            self._next("!?V")

    def places(self, words: list[Word]) -> None:
        """连击再放一张黑, on whoever has just received unless it names another."""
        taken = self._has("accept", "received")
        if taken and self.colour:
            taken.kind, taken.value = "received", taken.value or self.colour
        skill = self.scene.box.skill(words[0].value.partition(":")[2])
        named = self._people(words, self._owner(words[0]) or next(iter(self.subjects), None))
        if not (taken and taken.value and taken.who and any(each.do == "place" for each in skill.effects)):
            raise Unread(*words)
        if not named and taken.who in (self._owner(words[0]), *self.subjects):
            raise Unread(*words)  # on whom?
        if self.subjects:
            self._is(self.subjects[-1], words[0])
        if "nc'P" in parts_of(words):  # 给已经两黑的老王
            self.count(words[1:-1])
        colour = [word.value for word in words if word.part is Part.COLOUR][-1]
        self._add(Event("gain", words[0], (named or [taken.who])[0], value=colour))

    def dealt(self, words: list[Word]) -> None:
        """By 真伪莫辨, or by a skill."""
        is_counted = (
            any(word.part is Part.HIM for word in words) and len({seat for seat, _ in self.story.counts}) == 1
        )
        seat = next(iter(self.story.counts))[0] if is_counted else self._about(words)
        self._add(Event("gain", words[-1], seat, value=words[-1].value))

    def spent(self, words: list[Word]) -> None:
        """用过新思潮, which tells of no play now, and 第二次用, which does."""
        mark, word = sorted(words, key=lambda each: each.part is Part.CARD)
        seat = next(iter(self.subjects), None) or self._owner(word) or self._subject(word)
        skill = self.scene.box.skill(word.value.partition(":")[2])
        if "turn_up" in skill.costs:
            self._is(seat, word)
            self.story.long_up.append(seat)
        elif not skill.once_a:
            raise Unread(*words)
        elif skill.once_a != "turn" or not self.is_of_last_turn:
            self.story.used.append(Use(seat, skill.id))
        if mark.value == "again" and word is words[-1]:
            self.at -= 1
        else:
            self._clear()
            self.last_subject = seat

    def option(self, words: list[Word]) -> None:
        """What was chosen for the last play that has such a choice, or else what holds for a seat."""
        word, aimed = words[-1], [each for each in self.plays if each.play and each.play.target]
        if self._sees("Q"):
            return self._clear()
        named = [each for each in words[:2] if each.part in PEOPLE and each.part is not Part.HIM]
        seat = next(iter(self._people(named) or self.subjects), None)
        for event in reversed(aimed):
            play = event.play
            if play and seat in (None, play.target, play.by) and self._offers(play.skill or play.card, word):
                event.play = play.but(option=word.value)
                return self._clear()
        seat = seat or self._about(words)
        if word.value not in self.story.limits or any(each.who == seat for each in self.plays):
            raise Unread(word)
        self.story.limits[word.value].append(seat)
        self._clear()
        self.last_subject = seat
        return None

    def _offers(self, played: str | None, option: Word) -> bool:
        if played in self.scene.box.card_names:
            return played == "lure" and option.value in self.story.limits
        return bool(played and option.value in self.scene.box.skill(played).options)
