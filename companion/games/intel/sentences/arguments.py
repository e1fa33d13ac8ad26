"""Tells an argument, which is for the referee, from a general question, which is for the lookup."""

import itertools
import re

from companion.games.intel.sentences.senses import in_context
from companion.games.intel.sentences.words import Part, Word, parts_of, spoken

TELLING = (Part.CARD, Part.DECLINE, Part.ALL_DECLINE, Part.ACCEPT, Part.RECEIVED, Part.UNSAVED, Part.THIRD)

LATELY = ("已经", "已經", "这回合", "這回合", "刚才", "剛才", "还想", "還想", "早就")  # and so at this table
ASKS_MEANING = re.compile("(是|什[么麼]|啥)意思|是(什[么麼]|啥)|怎[么麼]用|what (is|does)", re.IGNORECASE)
# Whoever they name, these turn on a rule that has an entry, and on nothing that the referee is told.
FOR_THE_LOOKUP = re.compile(
    "[区區差][别別]|difference"
    "|^(?=.*[赢贏胜勝])[^收接]*[加合](起[来來]|在?一起)[^收接]*$"
    "|^(?=.*[烧燒]).*(?<![没沒不未])(?<![没沒]有)(加密|[带帶有][锁鎖])"
)
DOING = (Part.USES, Part.VAGUE, Part.SAME, Part.SEND, Part.METHOD, Part.UNKNOWN, Part.OFF_TOPIC)


def _with_tense(words: list[Word]) -> str:
    """The parts of the words that aren't filler, with 了 where it is said."""
    return "".join(word.part + "了" * word.text.endswith("了") for word in words).replace(Part.FILLER, "")


def is_argument(words: list[Word]) -> bool:
    """Someone is named, and plays, answers, sends or takes."""
    parts = {word.part for word in (*words, *in_context(words))}
    asks_where = Part.METHOD in parts and any(word.value == "where" for word in words)
    people = {word.value for word in words if word.part is Part.PERSON}
    is_of_table = len(people) > 1 and not parts.isdisjoint((Part.TURNED_OVER, Part.COLOUR, Part.TURN))
    is_sent_or_taken = re.search("P[^P]*[SM]>?P|[ar][^Q]*[cL]|[nH]c.*L|L.*I.*L|y", parts_of(spoken(words)))
    tells = is_of_table or parts.intersection(TELLING) or is_sent_or_taken or asks_where or deeds(words)
    return bool(people and tells) or _tells_of_nameless(words)


def _tells_of_nameless(words: list[Word]) -> bool:
    """有人截获了，归谁 asks about this table, and not what anyone may do."""
    told = _with_tense(words)
    is_past = re.search("2=?(u?V了|u了V)|[123][u了]*V.*([123][+u了]*|b)V", told)
    asks_who = any(word.part is Part.ASKS and re.search("[谁誰]", word.text) for word in words)
    return bool(is_past and asks_who and not re.search("[!N]|m[^Q@]*V", told))


def is_of_speaker(words: list[Word]) -> bool:
    """我出了增援，自己又识破 tells of two things that have been done."""
    told = _with_tense(words)
    return Part.CHARACTER not in told and bool(re.search("1[+]?(u了V|[Var]了).*[14+][u了]*[HV]", told))


def has_happened(words: list[Word]) -> bool:
    is_past = any(word.text.endswith(("了", "ed")) for word in words)
    return is_past and bool(re.search("P[^Qm,]*[VsSar][^Qm,]*[Qm,]", parts_of(words)))


def has_died(words: list[Word]) -> bool:
    pairs = itertools.pairwise(spoken(words))
    return any(who.part in (Part.PERSON, Part.HIM) and fate.text == "死了" for who, fate in pairs)


def is_report(words: list[Word]) -> bool:
    """It gives news: with no question, in two clauses, or of what someone holds."""
    parts = parts_of(words)
    only_tells = not re.search("[Qm]" if Part.CARD in parts else "[Qm!g]", parts)
    has_news = re.search("^[^Qm,]*P[^Qm,]*,[^Qm]*[PV][^Qm]*,|P.*([ar].*[coL]|[no] *c|I).*[LQy]", parts)
    return only_tells or bool(has_news) or _tells_of_nameless(words) or any(w.text in LATELY for w in words)


def deeds(words: list[Word]) -> list[Word]:
    """What two people are said to have done, where no card is named."""
    heard = [word for word in words if word.part not in (Part.FILLER, Part.AGAIN)]
    deeds = {
        who.value: deed
        for who, deed in itertools.pairwise(heard)
        if who.part is Part.PERSON and deed.part in DOING
    }
    return list(deeds.values()) if len(deeds) > 1 else []
