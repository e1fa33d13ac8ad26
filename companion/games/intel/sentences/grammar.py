"""From words to what happened. Every ruling is left to the referee."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import cast

from companion.games.intel.sentences.clauses import STRANGE
from companion.games.intel.sentences.plays import Plays
from companion.games.intel.sentences.standing import Side
from companion.games.intel.sentences.story import (
    IN_ORDER,
    TALLY,
    TOGETHER,
    Story,
    Unread,
    Unsaid,
)
from companion.games.intel.sentences.words import Part, Word
from rules.intel.box import Identity


class Parser(Plays):
    """Each rule is a pattern over the parts that come next. The first that matches takes its words."""

    def parse(self, sides: list[Side]) -> Story:
        if strange := [word for word in self.words if word.part in (*STRANGE, Part.UNDONE, Part.CORRECTS)]:
            raise Unread(*strange)
        if Part.FATE in self.parts:  # where no colour is told
            raise Unsaid(TALLY)
        while self.at < len(self.words):
            rule, found = next(
                ((rule, found) for pattern, rule in RULES if (found := pattern.match(self.parts, self.at))),
                (None, None),
            )
            if rule is None or found is None:
                raise Unread(self.words[self.at])
            words, self.at = self.words[self.at : found.end()], found.end()
            rule(self, words)
        for who, identity in sides:
            seat, (side, _, mission) = self._person(who), identity.value.partition(":")
            self.story.identities[seat] = cast(Identity, side)
            self.story.missions |= {seat: mission} if mission else {}
        self._settle_colour()
        if self.is_together:
            self._join_last()
        for event in self.plays:
            if event.value == "unordered" and not event.is_joined:
                order = self._answer(Unsaid("order", event.word.at, event.word.text, (TOGETHER, IN_ORDER)))
                event.is_joined = order == TOGETHER
        return self.story

    def _join_last(self) -> None:
        plays = self.plays
        if len(plays) < 2:
            raise Unread(*(word for word in self.words if word.part is Part.TOGETHER))
        for event in [each for each in plays if each.value == "unordered"] or plays[-1:]:
            event.is_joined = True

    def together(self, words: list[Word]) -> None:
        self.is_together = True

    def earlier(self, words: list[Word]) -> None:
        if self.is_negated:
            return
        events, follows_verb = self.story.events, self.parts[: self.at - 1].endswith(("V", "VP", "s", "si"))
        if events and events[-1].kind == "send" and follows_verb:
            events[-1].kind = "unsent"
        elif events and events[-1].kind != "accept":
            self.insert_at = len(events) - 1 if follows_verb else int(events[0].kind == "send")

    def told_late(self, words: list[Word]) -> None:
        """As in "Bo intercepts after Ann accepts"."""
        if not self.story.events:
            raise Unread(*words)
        self.insert_at = len(self.story.events) - 1

    def other_person(self, words: list[Word]) -> None:
        """从老王那 adds nothing, and nor does 比老王先 once his play has been told."""
        is_told = self._sees("V") and self._earlier(self._next_card(), words[1].value or None)
        if words[0].value == "than" and not is_told:
            raise Unread(*words)

    def ranked(self, words: list[Word]) -> None:
        """老王和阿杰都截获，阿杰先."""
        last = self.last_play
        both = [each for each in self.plays if last and each.word is last.word and not last.is_joined]
        named = [each for each in both if each.who == words[0].value]
        if len(both) != 2 or not named or self.is_together:
            return self.subject(words)
        if self.words[self.at].is_early:
            self.story.events.remove(named[0])
            self.insert_at = self.story.events.index(both[named[0] is both[0]])
            self._add(named[0])
            both[0].value = both[1].value = ""
        elif both[1].value or named[0] is both[0]:
            self.subject(words)
        return None

    def twice(self, words: list[Word]) -> None:
        if words[-1].value.startswith("skill:"):  # 用两次博爱
            self.play(words[-1:])
        last = self.last_play
        is_told = last and (last.word is words[-1] or re.search("V>?P?%$", self.parts[: self.at]))
        if not last or last.answers or not is_told:
            raise Unread(*words)
        self._add(replace(last, word=words[0], is_joined=False))

    def negation(self, words: list[Word]) -> None:
        is_of_verb = self._sees("(&(?=P))?[!hib<>P']*[VadrksSMz@C]") and not self._sees("P")
        if words[0].value == "nothing":
            self.count(words)
        elif not is_of_verb and words[0].part is Part.NOBODY and self._awaits_rescue():
            self.nobody_saves(words)
        elif is_of_verb or words[0].part is Part.NOBODY:
            self.is_negated = is_of_verb
        elif (words[0].is_asked or (self._sees("Q") and words[0].value != "play")) and not self.subjects:
            return
        elif self._sees("[^,QP]*[adrYyDz]") or self._is_holders_answer(words[0]):
            raise Unread(*words)  # it denies something, and not what comes next
        else:
            self.idle(words)

    def _awaits_rescue(self) -> bool:
        last = self.story.events[-1] if self.story.events else None
        is_fatal = last and "black" in last.value and self.story.counts.get((last.who or "", "black")) == 2
        return not self.scene.edition.has_stack and bool(last and (last.kind == "dying" or is_fatal))

    def _is_holders_answer(self, word: Word) -> bool:
        last = self.story.events[-1:]
        return word.value != "play" and any(
            each.kind == "at" and self.subjects == [each.who] for each in last
        )

    def idle(self, words: list[Word]) -> None:
        """Of someone who has just been said to play, it may take that back."""
        last = self.story.events[-1] if self.story.events else None
        is_about_last = (
            last and last.play and last.who == (self.subjects[-1] if self.subjects else self.last_subject)
        )
        if (
            words[0].part is Part.NOT
            and words[0].value != "play"
            and not self._next("P(?=[,Q]|$)")
            and self._sees("P")
            and not self.subjects
        ):
            raise Unread(words[0], self.words[self.at])
        since = "(?<!H)V[^VP]*[,P]*$" if words[0].value == "play" else "(?<!H)V[,P]*$"
        if is_about_last and not words[0].is_asked and re.search(since, self.parts[: self.at - 1]):
            if last is None or not (
                words[0].part is Part.IDLE or words[0].value == "play" or words[0].text.isascii()
            ):
                raise Unread(*words)
            self.story.events.remove(last)
        self.story.idlers += self.subjects or filter(None, [self.last_subject])
        is_holder = last and last.kind == "at" and self.subjects == [last.who]
        if (
            last
            and is_holder
            and self.scene.edition.says_accept
            and re.search("[说說吭声聲]|say|said", words[0].text)
        ):
            last.kind = "waiting"
        self.idler = next(iter(self.subjects), None)
        self._clear()

    def unsettled(self, words: list[Word]) -> None:
        """A ruling on how it ends would tell of what hasn't happened."""
        if self.last_play and self._sees(",*P?([>h]P)?V"):
            self.story.unsettled.append(self.last_play)
        if not self._sees(".*V") and not self.story.asks_order and not self.asks_who:
            raise Unread(*words)

    def surely_their_turn(self, words: list[Word]) -> None:
        """不是老王的回合吗 says that it is, and "though it's not her turn?" that it isn't."""
        if words[0].text.isascii():
            self.not_their_turn([*words, *self._next("P'?t")])

    def skip(self, words: list[Word]) -> None:
        """Words that add nothing where they stand."""


RULES: list[tuple[re.Pattern[str], Callable[[Parser, list[Word]], None]]] = [
    (re.compile(pattern), rule)
    for pattern, rule in (
        ("!(?=P'?tQ)", Parser.surely_their_turn),
        ("!P?'?t", Parser.not_their_turn),
        ("(?<!V)%V|%", Parser.twice),
        ("qP?", Parser.not_back),
        ("-P?", Parser.off_turn),
        ("[@>]?P'?t|tP|([@>]P'?|P'|P(?=K,P))(?=K)", Parser.whose_turn),
        (r"\^P('?[iM])?", Parser.other_person),
        ("P['A]?f?Xf?|XP|(?<=[tKC,])fX(?=[u>V,])|X(?=[Cf>h]*P?V)", Parser.character),
        ("P?[HQ]?[ic]'?H?[!N]H?(?=[,QP]|$)|PH?[!N]H?i(?=[,QP])", Parser.count),
        ("nc", Parser.third),
        ("P?(H?[!N]H?|H?n|H)i?c", Parser.count),
        ("P'?(f'?(?=[,V]|[>h]PV)|0'?)|(?<![Vi])[f0]'P", Parser.facing),
        ("P*Hk", Parser.has_skill),
        ("k,?[sS>E]*(nc')?P?[sSE]?c'?([sS>]P)?(?=[,Q])", Parser.places),
        (r"P?\*P?'*c", Parser.dealt),
        ("pV|Vp", Parser.spent),
        ("[h>]*P?'?(bP?)?>?O", Parser.option),
        ("(?<=,)i(?=>?[sSM])", Parser.intel_goes),
        ("(?<=[,z])iP'(?=,)", Parser.belongs),
        ("P?[!N]y", Parser.not_dying),
        ("K@P", Parser.not_there),
        ("GPH?(QP?)?a", Parser.waiting),
        ("(?<=,)VN(?=,)", Parser.skip),
        ("[N!]i@?s(?=,)", Parser.not_sent),
        ("(?<=V)h(?=>?[sM])|(?<=i)f(?=[ar])", Parser.skip),
        ("P(>P)?'V(?!BP)", Parser.owned_play),
        ("[h>]P'V|h'?V(?!A)|(?<=P)>'?V(?=V)", Parser.fronted_play),
        ("([h>]|(?<=V))([S@]P|Pa)'c?[iM]|(?<=V)iPa", Parser.which_intel),
        ("(?<=[iM])dP(&?P)*(?![Vadr])", Parser.went_past),
        ("[N!]s(?!>P(?!V))", Parser.not_sent),
        ("Nw(P(?=[,Q]|$))?", Parser.nobody_saves),
        ("o?'?c(?!('?V)?AV)|o", Parser.intel_colour),
        (
            "hP'(?=c?[iM])|h'?(?=[iMVc])|(?<!!)a(?=[sSa])|f(?=r)|(?<=oc)f|J(?=[@SQ])|(?<![iM])f(?=')|f(?=[PVc])|(?<=P)f|(?<=[c'],)f(?=,)|R(?=,*P*!?[Vda])",
            Parser.skip,
        ),
        ("V(?=[h,>]*[Vc]AV)", Parser.means),
        ("J(d|!a)", Parser.holder_declines),
        ("[h>]?l'?", Parser.which_play),
        ("(?<=[^,&])F(?=P[Vad])", Parser.told_late),
        ("j", Parser.unsettled),
        ("[CK]", Parser.phase),
        ("hP|((?<![sMi])|(?<=!si))>+P(?=[n!]?[VsM])", Parser.fronted_person),
        ("(?<=P)[h>]P&P", Parser.two_targets),
        ("![@S]P", Parser.not_there),
        ("w(?=P>V)", Parser.skip),
        ("wP", Parser.helps),
        ("(?<=[cy][,&])NHV", Parser.nobody_saves),
        ("HV(?=,*P?[!_]|,?(>P)?V)|NHV|NE|w", Parser.skip),
        ("(?<=V)i@?P(?=[,Q])", Parser.while_at),
        ("WN?a*[dD]?|Na+", Parser.waiting),
        ("(?<!P)[@>]+P|(?<=P)@P(?=[,QP]|$)|(?<=P)>P|PHi", Parser.place),
        ("P(?='?[sSM])", Parser.my_send),
        ("P(?='?[,Q])", Parser.ranked),
        ("P", Parser.subject),
        ("(?<![PV])bP?V'(?=P)", Parser.victim),
        ("b(P(&P)*)?", Parser.passive),
        ("V'P(?:>P)?(?:'V?)?(?=[,Q!]|$)", Parser.cleft_object),
        ("(^|(?<=,))VP'(?=[,Q]|$)", Parser.cleft),
        ("([Vc]|c'?V)AV|V", Parser.play),
        ("a?k!?", Parser.skill),
        ("[sSM]", Parser.send),
        ("[adr]", Parser.holder_says),
        ("[DyYz]", Parser.happens),
        ("E", Parser.same_play),
        ("=", Parser.together),
        ("<a'P(?=[,Q])", Parser.first_taker),
        ("<", Parser.earlier),
        ("[!N]", Parser.negation),
        ("_", Parser.idle),
        ("(^|(?<=[,&]))F|F(?![PV])|(?<=[^,])G(?!P[,Q])", Parser.skip),
        (
            "H(?!V)|[,Q'&itAT]|[@>](?![PJ])|n(?![Vbc])|B(?!P)",
            Parser.skip,
        ),
    )
]
