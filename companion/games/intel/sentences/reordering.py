"""Puts what is told in the middle of a play before it, as a clause of its own."""

import re
from dataclasses import replace

from companion.games.intel.sentences.senses import END
from companion.games.intel.sentences.words import Part, Word, parts_of, spoken, without

WHILE = ("的时候", "的時候", "时", "時", "以后", "以後", "之后", "之後")
# Over the parts of the words that aren't filler.
DESCRIBED = re.compile("(?:(?<=[>hbS@V])(?:s[iM]?|a+[iM]?|J|ac)|(?<![^>hbS@V,])(?:nc)+)(')I?P(?![iM'])")
DEALT_BY_CARD = re.compile("l?[sSfar][>@]?(?=P*'*c)")
DEALT_BY_SKILL = re.compile("S(?=Pc)|>(?=Psc)|(?<=>P)s(?=c)")


def _while_first(words: list[Word]) -> list[Word]:
    """阿杰在老王传密电的时候锁了他."""
    marks = "".join(
        Part.AFTER if word.text in WHILE else Part.AT if word.text[:1] == "趁" else part
        for word, part in zip(words, parts_of(words), strict=True)
    )
    if found := re.search("(?<![^,])(P) *@(P[ u]*[sSaV][iMP@> ]*)F", marks):
        doer, earlier = (words[slice(*found.span(each))] for each in (1, 2))
        return [*words[: found.start()], *earlier, END, *doer, *words[found.end() :]]
    return words


def _descriptions_first(words: list[Word]) -> list[Word]:
    """对传情报的老王, 把说要收的阿杰, and 给两黑的小李."""
    heard = spoken(words)
    for found in reversed(list(DESCRIBED.finditer(parts := parts_of(heard)))):
        *told, of = heard[found.start() : found.end(1)]
        who, start = replace(heard[found.end() - 1]), heard[parts.rfind(Part.STOP, 0, found.start()) + 1]
        words = without(words, [*told, of])
        if told[0].part is Part.SEND:
            words = [who, replace(told[0], part=Part.TURN), END, *words]
        elif told[0].part is Part.NUMBER:
            words = [who, *told, END, *words]
        elif told[0].part is Part.ACCEPT and Part.ACCEPT not in parts[: found.start()]:
            place = next(at for at, word in enumerate(words) if word is start or word.at > start.at)
            words = [*words[:place], who, *told, END, *words[place:]]
    return words


def _as_dealt(words: list[Word]) -> list[Word]:
    """After 真伪莫辨, 发到 and 翻到 tell of the cards that it deals. So does 塞 after a skill."""
    card = next((word for word in words if word.value == "scatter" or word.value.startswith("skill:")), END)
    is_scatter = card.value == "scatter"
    if card.part is not Part.CARD or not (is_scatter or Part.FATE in parts_of(words)):
        return words
    heard = [word for word in spoken(words[words.index(card) :]) if word.part is not Part.AGAIN]
    for found in (DEALT_BY_CARD if is_scatter else DEALT_BY_SKILL).finditer(parts_of(heard)):
        verb = heard[slice(*found.span())]
        dealt = [] if found[0] == Part.TO else [replace(verb[0], part=Part.DEALT, value="")]
        words = without(words, verb, dealt)
    return words


def in_order(words: list[Word]) -> list[Word]:
    return _as_dealt(_descriptions_first(_while_first(words)))
