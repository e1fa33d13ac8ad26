"""Takes out of a sentence what is only talk: a slip of the tongue, a fear, or a claim about the rules."""

import itertools
import re
from dataclasses import replace

from companion.games.intel.sentences.senses import END, REPORTS
from companion.games.intel.sentences.words import PEOPLE, Part, Word, clauses_of, parts_of, spoken, without

QUOTATION_MARKS = tuple('"“”「」')
WHILE = ("的时候", "的時候", "时", "時", "以后", "以後", "之后", "之後")
# Over the parts of the words that aren't filler.
SLIP = re.compile(r"(?P<slip>(?:P[u+]*(?:[>hf]Pu?)?)?[VadSM](?:>?P)?|P),*[~!]*~[,~]*(?P<repair>[^,Q]+)")
IMAGINED = re.compile(r"\?(?:P|m*b)[mub+!P]*(?:V(?:>?P(?=,|$))?|[adrLy]i?c?)")
DENIED = re.compile(r"!P(?:u?'?V|u')?(?=,?P|$)")
ASKED_OF_RULES = re.compile(r"P[^P,]*(?:,|$)")
DESCRIBED = re.compile("(?<=[>hbS@V])(?:s[iM]?|a+[iM]?|J|ac|(?:nc)+)'I?P(?![iM'])")
ASKS_ORDER = re.compile(
    "[谁誰](先|第一[个個])(?![出打收接到拿的]|[谁誰][后後])|(什[么麼]|啥)[顺順]序|[顺順]序(是|怎)|^who.*asked",
    re.IGNORECASE,
)
SPEAKS_OF_RULES = re.compile(r"V(?:m|!m?)[bu]*V[^P,]*(?=,|$)")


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
        return without(words, [*slip, *apology])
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
    return without(words, [*apology, *repair])


def _without_fears(words: list[Word]) -> list[Word]:
    """In 怕阿杰截获, nobody has intercepted."""
    heard = spoken(words)
    for found in IMAGINED.finditer(parts_of(heard)):
        words = without(words, heard[found.start() + 1 : found.end()])
    return words


def _without_claims(words: list[Word]) -> list[Word]:
    """老王问烧毁怎么用, and 老王说识破不能识破截获, tell of no play."""
    for who, verb in itertools.pairwise(words):
        if who.part is not Part.PERSON or verb.value not in REPORTS:
            continue
        rest = spoken([word for word in words if word.at >= who.at])
        parts = parts_of(rest)
        if verb.value == "wonders" and parts.startswith("PV") and (found := ASKED_OF_RULES.match(parts)):
            return without(words, rest[: found.end() - found[0].endswith(",")])
        if found := SPEAKS_OF_RULES.match(parts, 1):
            return without(words, rest[: found.end()])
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
            words = without(words, denied)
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
            if is_told_again or (is_claim and Part.CARD in parts_of(without(words, clause))):
                words = without(words, clause)
        for word in quoted:
            if word.text in ("我", "I") and lead and lead[-1].part is Part.PERSON:
                word.part, word.value = Part.PERSON, lead[-1].value
    return words


def _without_objections(words: list[Word]) -> list[Word]:
    """花卷说锁了就不能截, and whatever onlookers say, argue about plays that have been told."""
    for verb in [word for word in words if word.value in ("reports", "claims")]:
        clause = next((each for each in clauses_of(words) if verb in each), [])
        speakers = spoken([word for word in clause if word.at < verb.at])
        said = [word for word in clause if word.at > verb.at and word.part is not Part.STOP]
        told = {word.value for word in words if word.part is Part.CARD and word.at < verb.at}
        cards, parts = (
            {word.value for word in said if word.part is Part.CARD},
            "".join(word.part for word in said),
        )
        is_general = re.fullmatch("[ V!'m235>ib]*[m!][ V!'m235>ib]*", parts)
        is_of_rules = is_general and (cards or any(word.text in ("规则", "規則") for word in said))
        is_onlooker = all(word.part is Part.YOU for word in speakers) and any(
            word.part is Part.YOU or word.text in ("他们", "他們", "大家")
            for word in clause
            if word.at < verb.at
        )
        is_of_others = re.search("2 *m", parts) or (is_onlooker and re.search("[m!Q]|^[ xg]*$", parts))
        if told and cards <= told and (is_of_rules or is_of_others):
            words = without(words, [*speakers * is_onlooker, *said])
    return words


def _without_costs(words: list[Word]) -> list[Word]:
    """In 弃识破装填, the card only pays for the skill."""
    for verb, card in itertools.pairwise(words):
        if verb.value == "discards" and card.part in (Part.CARD, Part.COLOUR) and ":" not in card.value:
            words = without(words, [card])
    return words


def _without_held(words: list[Word]) -> list[Word]:
    """After a receipt, 手里有烧毁 tells of no play, unless the sentence goes on to ask whether it may be used."""
    heard = spoken(words)
    for found in re.finditer("[ar][^V]*c[^V]*(?<![!N])HV", parts := parts_of(heard)):
        has, card = heard[found.end() - 2 : found.end()]
        later = [word for word in words if word.at > card.at]
        is_wanted = any(
            word.part is Part.USES
            or word.value in ("late", "in_time")
            or (word.part is Part.MODAL and not word.value)
            for word in (*later, *words)
        )
        if (
            any(word.value == card.value for word in later)
            or not is_wanted
            or re.search("[!_]", parts[found.end() :])
        ):
            words = without(words, [has, card])
        else:
            has.part = Part.USES
    return words


def _without_unlikeness(words: list[Word]) -> list[Word]:
    """他又不是柒佰 says only that no skill applies."""
    heard = spoken(words)
    for found in re.finditer("(?<![^,])P[+]?(!)[XP](?=[,Q]|$)", parts_of(heard)):
        if heard[found.start(1)].text == "不是":
            words = without(words, heard[found.start() + (not found.start()) : found.end()])
    return words


def _as_dealt(words: list[Word]) -> list[Word]:
    """After 真伪莫辨, 发到 and 翻到 tell of the cards that it deals. So does 塞 after a skill."""
    dealing = next(
        (word for word in words if word.value == "scatter" or word.value.startswith("skill:")), None
    )
    if not dealing or dealing.part is not Part.CARD or Part.FATE not in parts_of(words):
        return words
    heard = [word for word in spoken(words) if word.at > dealing.at and word.part is not Part.AGAIN]
    pattern = "l?[sSfar][>@]?(?=P*'*c)" if dealing.value == "scatter" else "S(?=Pc)|>(?=Psc)|(?<=>P)s(?=c)"
    for found in re.finditer(pattern, parts_of(heard)):
        verb = heard[slice(*found.span())]
        words = without(words, verb, [replace(verb[0], part=Part.DEALT, value="")] * (found[0] != Part.TO))
    return words


def _sending_first(words: list[Word]) -> list[Word]:
    """阿杰在老王传密电的时候锁了他 tells of one thing in the middle of a play."""
    marks = "".join(
        Part.AFTER if word.text in WHILE else Part.AT if word.text[:1] == "趁" else part
        for word, part in zip(words, parts_of(words), strict=True)
    )
    if found := re.search("(?<![^,])(P) *@(P[ u]*[sSaV][iMP@> ]*)F", marks):
        doer, sending = (words[slice(*found.span(each))] for each in (1, 2))
        return [*words[: found.start()], *sending, END, *doer, *words[found.end() :]]
    return words


def _unfolded(words: list[Word]) -> list[Word]:
    """对传情报的老王, and 把说要收的阿杰, tell of that person in the middle of someone else's play."""
    heard = spoken(words)
    for found in reversed(list(DESCRIBED.finditer(parts := parts_of(heard)))):
        phrase = heard[slice(*found.span())]
        told, who = phrase[: parts.index(Part.OF, found.start()) - found.start()], phrase[-1]
        start = heard[parts.rfind(Part.STOP, 0, found.start()) + 1]
        is_known = told[0].part is Part.ACCEPT and Part.ACCEPT in parts[: found.start()]
        words = without(words, phrase[: len(told) + 1])
        if told[0].part is Part.SEND:
            words = [replace(who), replace(told[0], part=Part.TURN), END, *words]
        elif told[0].part is not Part.HOLDER and not is_known:
            place = (
                0
                if told[0].part is Part.NUMBER
                else next(at for at, word in enumerate(words) if word is start or word.at > start.at)
            )
            words = [*words[:place], replace(who), *told, END, *words[place:]]
    return words


def _without_not_yet(words: list[Word]) -> list[Word]:
    """还没问澄清 leaves the dying as they are."""
    for clause in clauses_of(words):
        text = " ".join(word.text for word in clause)
        if re.search("^(还|還) ?[没沒] ?(有 ?)?[问問]|^(nobody|no one) .*yet", text, re.IGNORECASE):
            words = without(words, clause) if not re.search("[aW]", parts_of(clause)) else words
    return words


def _without_question_of_order(words: list[Word]) -> list[Word]:
    """However 谁先有机会识破 goes on, it tells of no play."""
    clauses = clauses_of(words)
    for place, clause in enumerate(clauses):
        text, earlier = "".join(word.text for word in clause), [*itertools.chain(*clauses[:place])]
        is_told = re.search("[Vayr]", parts_of(earlier)) and Part.PERSON not in (word.part for word in clause)
        if (
            is_told
            and ASKS_ORDER.search(text)
            and not re.search("技能|[结結]算|[发發][动動]|生效|[赢贏死]", text)
        ):
            later = [each for each in clauses[place + 1 :] if re.search("P.*[Vad]", parts_of(each))]
            return [
                *earlier,
                replace(clause[0], part=Part.ASKS, value="order"),
                END,
                *itertools.chain(*later),
            ]
    return words


def without_talk(words: list[Word]) -> list[Word]:
    for step in (
        _without_quotes,
        _corrected,
        _without_denied,
        _without_fears,
        _without_claims,
        _without_costs,
        _without_unlikeness,
        _without_held,
        _without_not_yet,
        _as_dealt,
    ):
        words = step(words)
    return _unfolded(_sending_first(_without_question_of_order(_without_objections(words))))
