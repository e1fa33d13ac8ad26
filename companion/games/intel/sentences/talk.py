"""Takes out of a sentence what is only talk: a slip of the tongue, a fear, or a claim about the rules."""

import itertools
import re
from dataclasses import replace

from companion.games.intel.sentences.senses import END, REPORTS
from companion.games.intel.sentences.words import PEOPLE, Part, Word, parts_of, spoken

QUOTATION_MARKS = tuple('"“”「」')
WHILE = ("的时候", "的時候", "时", "時")
# Over the parts of the words that aren't filler.
SLIP = re.compile(r"(?P<slip>(?:P[u+]*(?:[>hf]Pu?)?)?[VadSM](?:>?P)?|P),*[~!]*~[,~]*(?P<repair>[^,Q]+)")
IMAGINED = re.compile(r"\?(?:P|m*b)[mub+!P]*(?:V(?:>?P(?=,|$))?|[adrLy]i?c?)")
DENIED = re.compile(r"!P(?:u?'?V|u')?(?=,?P|$)")
ASKED_OF_RULES = re.compile(r"P[^P,]*(?:,|$)")
SPEAKS_OF_RULES = re.compile(r"V(?:m|!m?)[bu]*V[^P,]*(?=,|$)")


def _without(words: list[Word], gone: list[Word]) -> list[Word]:
    return [word for word in words if not (gone and gone[0].at <= word.at <= gone[-1].at)]


def _is_said_again(slip: list[Word], repair: list[Word]) -> bool:
    """The same person or the same deed. Anything else may be news: 不对，阿杰识破了."""
    verbs = [[(w.part, w.value) for w in each if w.part in "VadSM"][:1] for each in (slip, repair)]
    if repair[0].part is not Part.PERSON or slip[0].part not in PEOPLE or not verbs[1]:
        return False
    return len(slip) == 1 or slip[0].value == repair[0].value or verbs[0] == verbs[1]


def _corrected(words: list[Word]) -> list[Word]:
    """One that could mend the slip in two ways is left in, and so goes unread."""
    heard = spoken(words)
    if not (found := SLIP.search(parts_of(heard))):
        return words
    slip, repair = (heard[slice(*found.span(each))] for each in ("slip", "repair"))
    apology = heard[found.end("slip") : found.start("repair")]
    if _is_said_again(slip, repair):
        return _without(words, [*slip, *apology])
    if re.fullmatch("Pu?'?", found["repair"]) and re.fullmatch("P[^P]*", found["slip"]):
        if any(word.value == "early" for word in words if repair[0].at < word.at <= repair[0].at + 4):
            return words  # 不对，是阿杰先 mends the order
        old, new = slip[0], repair[0]
    elif re.fullmatch("V?>P", found["repair"]) and re.search("[VSM]>?P$", found["slip"]):
        if repair[0].part is Part.CARD and all(word.value != repair[0].value for word in slip):
            return words
        old, new = slip[-1], repair[-1]
    elif re.fullmatch("u?'?V", found["repair"]) and "V" in found["slip"]:
        old, new = slip[found["slip"].index("V")], repair[-1]
    else:
        return words
    old.part, old.value, old.text = new.part, new.value, new.text
    return _without(words, [*apology, *repair])


def _without_fears(words: list[Word]) -> list[Word]:
    """In 怕阿杰截获, nobody has intercepted."""
    heard = spoken(words)
    for found in IMAGINED.finditer(parts_of(heard)):
        words = _without(words, heard[found.start() + 1 : found.end()])
    return words


def _without_claims(words: list[Word]) -> list[Word]:
    """老王问烧毁怎么用, and 老王说识破不能识破截获, tell of no play."""
    for who, verb in itertools.pairwise(words):
        if who.part is not Part.PERSON or verb.value not in REPORTS:
            continue
        rest = spoken([word for word in words if word.at >= who.at])
        parts = parts_of(rest)
        if verb.value == "wonders" and parts.startswith("PV") and (found := ASKED_OF_RULES.match(parts)):
            return _without(words, rest[: found.end() - found[0].endswith(",")])
        if found := SPEAKS_OF_RULES.match(parts, 1):
            return _without(words, rest[: found.end()])
    return words


def _without_denied(words: list[Word]) -> list[Word]:
    """不是阿杰截获，是老王截获, and 是老王不是阿杰."""
    heard = spoken(words)
    for found in DENIED.finditer(parts_of(heard)):
        denied = heard[found.start() : found.end()]
        following = next(
            (word.text for word in words if word.at > denied[-1].at and word.text not in ",了"), ""
        )
        if denied[0].text == "不是" and (
            following in ("是", "而") or found[0] == "!P" == parts_of(heard)[-2:]
        ):
            words = _without(words, denied)
    return words


def _without_quotes(words: list[Word]) -> list[Word]:
    """Words in quotation marks are a deed of the speaker's, unless they say what can be done or is held."""
    marks = [word for word in words if word.text in QUOTATION_MARKS]
    for opening, closing in zip(marks[::2], marks[1::2], strict=False):
        quoted = [word for word in words if opening.at < word.at < closing.at]
        lead = spoken([word for word in words if word.at < opening.at])
        later = parts_of(spoken([word for word in words if word.at > closing.at]))
        is_told_again = Part.CARD in parts_of(quoted) and re.match("([>h]P)?uV", later)
        for _, group in itertools.groupby(quoted, lambda word: word.part is Part.STOP):
            clause = list(group)
            is_claim = re.search("[mHk]", parts_of(clause)) or any(word.text == "不了" for word in clause)
            if is_told_again or (is_claim and Part.CARD in parts_of(_without(words, clause))):
                words = _without(words, clause)
        for word in quoted:
            if word.text in ("我", "I") and lead and lead[-1].part is Part.PERSON:
                word.part, word.value = Part.PERSON, lead[-1].value
    return words


def _without_objections(words: list[Word]) -> list[Word]:
    """花卷说锁了就不能截 argues about plays that have been told."""
    for verb in [word for word in words if word.value in ("reports", "claims")]:
        told = {word.value for word in words if word.part is Part.CARD and word.at < verb.at}
        rest = (word for word in words if word.at > verb.at)
        said = list(itertools.takewhile(lambda word: word.part is not Part.STOP, rest))
        cards = {word.value for word in said if word.part is Part.CARD}
        is_general = re.fullmatch("[ V!'m23>ib]*[m!][ V!'m23>ib]*", "".join(word.part for word in said))
        is_of_rules = cards or any(word.text in ("规则", "規則") for word in said)
        if told and cards <= told and is_general and is_of_rules:
            words = _without(words, said)
    return words


def _without_costs(words: list[Word]) -> list[Word]:
    """In 弃识破装填, the card only pays for the skill."""
    for verb, card in itertools.pairwise(words):
        if verb.value == "discards" and card.part in (Part.CARD, Part.COLOUR) and ":" not in card.value:
            words = _without(words, [card])
    return words


def _sending_first(words: list[Word]) -> list[Word]:
    """阿杰在老王传密电的时候锁了他, and 对传情报的老王, tell of the sending in the middle of a play."""
    marks = "".join(
        Part.AFTER if word.text in WHILE else part for word, part in zip(words, parts_of(words), strict=True)
    )
    if found := re.search("(?<![^,])(P)@(P[sS][iMP@> ]*)F", marks):
        doer, sending = (words[slice(*found.span(each))] for each in (1, 2))
        return [*words[: found.start()], *sending, END, *doer, *words[found.end() :]]
    if found := re.search("(?<![^,])(P[>h])(s[iM])'P", marks):
        doer, sending = (words[slice(*found.span(each))] for each in (1, 2))
        rest = words[found.end() - 1 :]
        return [*words[: found.start()], replace(rest[0]), *sending, END, *doer, *rest]
    if found := re.search("b(s)[iM]'(P)", marks):  # 让传情报的老王识破了
        sends, sender = (words[found.start(each)] for each in (1, 2))
        turn = [replace(sender), replace(sends, part=Part.TURN), END]
        return [*turn, *words[: found.start(1)], *words[found.start(2) :]]
    return words


def without_talk(words: list[Word]) -> list[Word]:
    for step in (
        _without_quotes,
        _corrected,
        _without_denied,
        _without_fears,
        _without_claims,
        _without_costs,
    ):
        words = step(words)
    return _sending_first(_without_objections(words))
