"""Takes out of a sentence what is only talk: a slip of the tongue, a fear, or a claim about the rules."""

import itertools
import re
from dataclasses import replace

from companion.games.intel.sentences.senses import END, REPORTS
from companion.games.intel.sentences.words import (
    PEOPLE,
    Part,
    Word,
    asks_leave,
    clauses_of,
    parts_of,
    phrase,
    spoken,
    without,
)

QUOTATION_MARKS = tuple('"“”「」')
LATER = ("后面", "後面", "之后", "之後", "上面")
NOT_YET = re.compile("[还還][没沒]有?([问問]|人.*澄清)|(nobody|no one) .*yet", re.IGNORECASE)
ASKS_ORDER = re.compile(
    "[谁誰](先|第一[个個])(?![出打收接到拿的]|[谁誰][后後])|(什[么麼]|啥)[顺順]序|[顺順]序(是|怎)"
    "|^who.*asked|^(in )?what order",
    re.IGNORECASE,
)
OTHER_ORDER = re.compile("技能|[结結]算|[发發][动動]|生效|[赢贏死]")  # than that of responding
# Over the parts of the words that aren't filler.
SLIP = re.compile(r"(?P<slip>(?:P[u+]*(?:[>hf]Pu?)?)?[VadSM](?:>?P)?|P),*[~!]*~[,~]*(?P<repair>[^,Q]+)")
IMAGINED = re.compile(r"\?(?:P|m*b)[mub+!P]*(?:V(?:>?P(?=,|$))?|[adrLy]i?c?)")
DENIED = re.compile(r"!P(?:u?'?V|u')?(?=,?P|$)")
ASKED_OF_RULES = re.compile(r"P[^P,]*(?:,|$)")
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


def _is_objection(onlookers: list[Word], said: list[Word]) -> bool:
    """A claim about the rules, or whatever onlookers say."""
    parts = "".join(word.part for word in said)
    is_general = re.fullmatch("[ V!'m235>ibc+]*[m!][ V!'m235>ibc+]*", parts) or any(
        w.text == "只能" for w in said
    )
    is_of_rules = is_general and (Part.CARD in parts or any(word.text in ("规则", "規則") for word in said))
    is_denied = Part.CARD in parts and any(word.text == "不了" for word in said)  # 试探不了他
    return bool(
        is_of_rules
        or is_denied
        or re.search("2 *m", parts)
        or (onlookers and re.search("[m!Q]|^[ xg]*$", parts))
    )


def _without_objections(words: list[Word]) -> list[Word]:
    """花卷说锁了就不能截 argues about plays that have been told."""
    for verb in [word for word in words if word.value in ("reports", "claims")]:
        clause = next((each for each in clauses_of(words) if verb in each), [])
        lead = [word for word in clause if word.at < verb.at]
        said = [word for word in clause if word.at > verb.at and word.part is not Part.STOP]
        onlookers = [word for word in lead if word.part is Part.YOU or word.text in ("他们", "他們", "大家")]
        onlookers *= all(word in onlookers for word in spoken(lead))
        told = {word.value for word in words if word.part is Part.CARD and word.at < verb.at}
        told |= {"burn"} if any(":" in each for each in told) else set()  # which is said of what skills do
        is_old = told and told.issuperset(word.value for word in said if word.part is Part.CARD)
        if is_old and _is_objection(onlookers, said):
            words = without(words, [*onlookers, *said])
    return words


def _without_costs(words: list[Word]) -> list[Word]:
    """In 弃识破装填, the card only pays for the skill."""
    for verb, card in itertools.pairwise(words):
        if verb.value == "discards" and card.part in (Part.CARD, Part.COLOUR) and ":" not in card.value:
            words = without(words, [card])
    return words


def _without_held(words: list[Word]) -> list[Word]:
    """After a receipt, 手里有烧毁 tells of no play, unless the sentence asks whether it may be used."""
    parts = parts_of(heard := spoken(words))
    if Part.COLOUR not in parts or not (found := re.search("[ary][^V]*(?<![!N])HV", parts)):
        return words
    (has, card), rest = heard[found.end() - 2 : found.end()], parts[found.end() :]
    words = [word for word in words if word.value != "holds"]
    asks = asks_leave(words) or Part.USES in rest or any(word.value in ("late", "in_time") for word in words)
    if (asks and not re.search("[V!_]", rest)) or Part.UNSAVED in found[0]:
        return without(words, [has], [replace(has, part=Part.USES)])
    return without(words, [has, card])


def _without_rivals(words: list[Word]) -> list[Word]:
    """在老王后面截获, once his play has been told, only says that it came later."""
    for at, (before, who, after) in enumerate(zip(words, words[1:], words[2:], strict=False)):
        is_known = who.part is Part.HIM or any(word.text == who.text for word in words[:at])
        if before.text == "在" and after.text in LATER and is_known and Part.CARD in parts_of(words[:at]):
            return without(words, [before, after])
    return words


def _without_unlikeness(words: list[Word]) -> list[Word]:
    """他又不是柒佰 says only that no skill applies."""
    heard = spoken(words)
    for found in re.finditer("(?<![^,t])P[+]?(!)(X|P(?=[,Q@]|$))", parts_of(heard)):
        who, *denial = heard[slice(*found.span())]
        if heard[found.start(1)].text == "不是":
            words = without(words, denial if who.part is Part.PERSON else [who, *denial])
    return words


def _without_preface(words: list[Word]) -> list[Word]:
    """被锁的人能退回吗 may come before the plays that it asks about."""
    first, *rest = clauses_of(words) or [[]]
    later = {word.value for clause in rest for word in clause if word.part is Part.CARD}
    cards = {word.value for word in first if word.part is Part.CARD}
    is_general = Part.ASKS in parts_of(first) and not re.search("[PX]", parts_of(first))
    return words[len(first) :] if is_general and cards and cards <= later else words


def _without_distance(words: list[Word]) -> list[Word]:
    """The referee knows whether 我跟小美不挨着."""
    for clause in clauses_of(words):
        if any(word.value == "apart" for word in clause) and re.fullmatch(
            "P&P[+]?,?", parts_of(spoken(clause))
        ):
            words = without(words, clause)
    return words


def _without_not_yet(words: list[Word]) -> list[Word]:
    """还没问澄清 leaves the dying as they are."""
    for clause in clauses_of(words):
        if NOT_YET.match(phrase(clause)) and not re.search("[aW]", parts_of(clause)):
            words = without(words, clause)
    return words


def _without_question_of_order(words: list[Word]) -> list[Word]:
    """However 谁先有机会识破 goes on, it tells of no play."""
    clauses = clauses_of(words)
    for place, clause in enumerate(clauses):
        earlier = [*itertools.chain(*clauses[:place])]
        is_told = re.search("[Vayr]", parts_of(earlier)) and all(w.part is not Part.PERSON for w in clause)
        if is_told and ASKS_ORDER.search(phrase(clause)) and not OTHER_ORDER.search(phrase(clause)):
            later = [each for each in clauses[place + 1 :] if re.search("P.*[Vad]", parts_of(each))]
            asks = replace(clause[0], part=Part.ASKS, value="order")
            return [*earlier, asks, END, *itertools.chain(*later)]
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
        _without_rivals,
        _without_held,
        _without_preface,
        _without_distance,
        _without_not_yet,
        _without_objections,
        _without_question_of_order,
    ):
        words = step(words)
    return words
