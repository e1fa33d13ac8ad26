"""Settles the words whose part depends on their neighbours."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import replace

from companion.games.intel.sentences.words import (
    PEOPLE,
    VERBS,
    Part,
    Word,
    clauses_of,
    listed,
    parts_of,
    spoken,
)
from companion.lookup.lexicon import split

SPEECH = ("说", "說", "喊", "話", "says", "said")
BE = ("is", "was", "gets", "got")
TAGS = ("没有", "沒有", "没", "沒", "不", "未")
TAKES_TAG = (*VERBS, Part.SETTLED, Part.MODAL, Part.FATE, Part.ASKS, Part.DYING, Part.WORKS)
NEIGHBOURS = ("next", "previous", "neighbour")
REPORTS = ("reports", "wonders", "claims")
LONG_SINCE = ("已经", "已經", "早就", "早", "早已", "本来", "本來", "原本", "already")
AT_FIRST = ("原来", "原來", "原本", "本来", "本來")
INTENDS = "[要想说說喊話]|准备|準備|宣[布告]|打算|about"
END = Word(Part.STOP, "", "", -1)


def _without_pairs(words: list[Word]) -> Iterator[Word]:
    """收不收 asks, and denies nothing."""
    at = 0
    while at < len(words):
        word, (second, third) = words[at], [*words[at + 1 : at + 3], END, END][:2]
        if word.part is Part.ACCEPT and second.text[:2] in (
            f"不{word.text[0]}",
            f"没{word.text[0]}",
            f"唔{word.text[0]}",
        ):
            taken = 2
        else:
            taken = 3 if second.part is Part.NOT and third.text[:1] == word.text[0] != "," else 1
        if taken > 1 and word.part is Part.FATE:
            yield word
        yield word if taken == 1 else replace(word, part=Part.ASKS)
        is_possessive = word.part in PEOPLE and word.text.casefold() in ("his", "her", "my")
        if is_possessive and second.part in (Part.CARD, Part.INTEL):
            yield replace(word, part=Part.OF)
        at += taken


def _is_tag(before: list[Word], after: list[Word]) -> bool:
    """As in 截到了没有."""
    follows_verb = any(word.part in TAKES_TAG for word in before[-2:]) and before[-1].text[0] not in "但却可"
    return after[0].part in (Part.STOP, Part.ASKS) and (follows_verb or before[-1].part is Part.MODAL)


def _is_made_up(after: list[Word]) -> bool:
    """In 忘了试探，现在补行吗, the card is played after all."""
    later = [word for word in after[1:] if word.part is Part.CARD or word.value == "make_up"]
    return after[0].part is Part.CARD and [word.value for word in later] == ["make_up"]


def _denies_no_play(word: Word, later: list[Word]) -> bool:
    """In 不想给看就识破, the 不 stops at 就."""
    scope = itertools.takewhile(lambda each: each.part not in (*VERBS, *PEOPLE, Part.STOP), later)
    is_plain = word.part in (Part.NOT, Part.NOBODY) and not word.value
    return is_plain and any(
        each.value == "so" or (at and each.text in ("了", "直接")) for at, each in enumerate(scope)
    )


def _is_agentless(after: list[Word]) -> bool:
    """As in "Bo is locked"."""
    return after[0].part is Part.CARD and after[0].text.endswith("ed") and after[1].part is not Part.BY


def _speaker(before: list[Word]) -> Word | None:
    """In 阿杰说我收了, 我 is 阿杰."""
    lead = list(itertools.takewhile(lambda word: word.part is Part.FILLER, reversed(before)))
    who = before[-len(lead) - 1]
    is_quoted = who.part in (Part.PERSON, Part.HIM) and any(word.text in SPEECH for word in lead)
    return replace(who, at=before[-1].at + 1) if is_quoted else None


def _has_subject(before: list[Word]) -> bool:
    return next(
        word for word in reversed(before) if word.text not in (*"都也就说想要", "还想", "只好")
    ).part in (Part.PERSON, Part.HIM)


def _is_disputed(before: list[Word], after: list[Word]) -> bool:
    """Of a card that someone speaks of: 非说他截到了, and 说识破无效."""
    clause = list(itertools.takewhile(lambda word: word.part not in (Part.STOP, Part.CARD), reversed(before)))
    is_judged = before[-1].text in SPEECH and (after[0].part is Part.WORKS or after[0].value == "fails")
    is_supposed = before[-1].text in SPEECH and after[0].part is Part.HIM and after[1].part in "!d"
    return is_judged or is_supposed or any(word.value == "claims" for word in clause)


def _is_count(before: list[Word], after: list[Word]) -> bool:
    """In 老王一红一黑, as against 收了一张黑."""
    told = parts_of(spoken(before)).rpartition(Part.STOP)[2]
    is_held = told.endswith("nc") or (
        not re.search("[arsSMVkfoE*>]", told) and (told or after[1].part in "nc")
    )
    return bool(is_held and re.match("c'?([,nc&arPQ]|[+][ar])", parts_of(after)))


def _is_kin(word: Word) -> bool:
    return word.part is Part.PERSON and "".join(split(word.text)) in listed()["kin"].split()


def _follows_skill(before: list[Word]) -> bool:
    last = next((word for word in reversed(before) if word.part not in (Part.FILLER, Part.STOP)), END)
    return last.value.startswith("skill:")


def _is_long_since(word: Word, before: list[Word], after: list[Word]) -> bool:
    """早就翻开了 and 是翻开的 tell how a card lies, and not that it is being turned."""
    if after[0].part in (Part.CARD, Part.USES, Part.CHARACTER) and not word.text.endswith("了"):
        return False  # 已经翻开偷天了
    lead = itertools.takewhile(
        lambda word: word.part is Part.FILLER or word.value == "last_turn", reversed(before)
    )
    is_described = before[-1].text.endswith("是") and after[0].part is Part.OF
    return is_described or any(word.text in LONG_SINCE or word.value == "last_turn" for word in lead)


def _is_confining(word: Word) -> bool:
    return word.part is Part.CARD and word.text in ("禁闭", "禁閉")


def _is_done(word: Word, before: list[Word], later: list[Word]) -> bool:
    """传出去了, 已经收了 and 传了才想起来, as against being about to."""
    lead = "".join(each.text for each in clauses_of([*before, word])[-1] if each.part not in PEOPLE)
    following = "".join(each.text for each in later[:2] if each.part is not Part.INTEL)
    if re.search(INTENDS, lead):
        return False
    is_over = word.part is Part.SEND and re.match(
        ".+(出去了|出手|出[來来]了|完|[以之][后後])|sent", word.text + following
    )
    return bool(is_over or re.search("已[经經]|already", lead)) or any(each.value == "late" for each in later)


def _shortened(word: Word, before: list[Word]) -> Word:
    """In 破译能破吗 and 调包，能连着调吗, one character is short for the card before it."""
    card = next((each for each in reversed(before) if each.part is Part.CARD), END)
    is_short = (
        len(word.text) == 1
        and word.text in card.text
        and (word.part is Part.CARD or re.search("m *$", parts_of(before)))
    )
    return replace(word, part=card.part, value=card.value) if is_short else word


def _sense(word: Word, before: list[Word], after: list[Word]) -> Part:
    """`after` has no filler."""
    last, ahead = before[-1], [each.part for each in after]
    follows_person = last.part in PEOPLE or (last.text in SPEECH and before[-2].part in PEOPLE)
    match word.part:
        case Part.NOT if word.text in TAGS and _is_tag(before, after):
            return Part.ASKS
        case Part.NOT if _is_made_up(after):
            return Part.FILLER
        case Part.FILLER if word.value in REPORTS and last.part in PEOPLE and ahead[0] is Part.PERSON:
            return Part.STOP  # 老王说阿杰截获 is no list of names
        case Part.IMAGINES:
            return Part.STOP if last.part in PEOPLE and ahead[0] in PEOPLE else Part.FILLER
        case Part.TO if word.text in ("俾", "畀") and follows_person and re.match("[P1]u?V", "".join(ahead)):
            return Part.PASSIVE
        case Part.AT if word.text == "在" and last.part is Part.STOP and re.match("[P1]u?V", "".join(ahead)):
            return Part.FILLER  # 在阿杰截获之后
        case Part.SENDER if last.text in ("是", "係", "is") and before[-2].part is Part.PERSON:
            return Part.TURN
        case Part.OF if (
            word.text[-1] in "个個" and last.part not in PEOPLE and re.match("'*[P1X,]", "".join(ahead))
        ):
            return Part.FILLER  # 对那个阿杰
        case Part.OF if word.text[-1] in "张張个個" and last.part is Part.OF:
            return Part.FILLER  # 的那张
        case Part.CARD if word.value == "dossier" and re.search(
            "[ar](P[sS]?'?)?(c'?)?$", parts_of(spoken(before))
        ):
            return Part.FILLER if Part.COLOUR in parts_of(spoken(before)[-2:]) else Part.COLOUR
        case Part.FILLER if word.text in ("回来", "回來") and re.search("[iMs]D?$", parts_of(spoken(before))):
            return Part.ALL_DECLINE
        case Part.SEND_TO if word.text[0] in "还還" and re.match("Pu?V", parts_of(after)):
            return Part.TO
        case Part.SEND if word.text in "发發" and after[0].value.startswith("skill:"):
            return Part.USES
        case Part.ACCEPT if word.text[0] == "接" and after[0].value.startswith("skill:") and ahead[0] == "V":
            return Part.USES
        case Part.FILLER if word.value.isdigit() and ahead[0] is Part.COLOUR:
            return Part.NUMBER
        case Part.FILLER if word.text in ("一", "一张", "一張", "one") and _is_count(before, after):
            return Part.NUMBER
        case Part.OFF_TOPIC if word.value == "last_turn" and re.match("V?[pLf]", "".join(ahead)):
            return Part.FILLER
        case Part.FILLER if (
            word.value == "state" and re.search("P$", parts_of(spoken(before))) and ahead[0] == ","
        ):
            return Part.TURNED_OVER  # 郑文先一直亮着
        case Part.FILLER if word.text == "不了" and last.part is Part.USES and ahead[0] is Part.CARD:
            return Part.NOT
        case Part.FACE_DOWN if (
            not re.search("P'?$", parts_of(spoken(before))) and parts_of(after[:2]) != "'P"
        ):
            return Part.OFF_TOPIC
        case Part.ASKS if word.value == "or" and last.part is Part.METHOD and ahead[0] is Part.NOT:
            return Part.UNDONE  # and which was it?
        case Part.OPTION if word.value == "gave_cards" and not any(map(_is_confining, before)):
            return Part.FILLER
        case Part.YOU if word.text == "你" and last.value == "counter":
            return Part.FILLER
        case Part.VAGUE if word.value == "fails" and all(
            each.value != "counter" for each in (*before, *after)
        ):
            return Part.OFF_TOPIC  # and why?
        case Part.TO if word.text == "to" and ahead[0] is Part.CARD and not follows_person:
            return Part.FILLER
        case Part.TO if word.text.casefold() == "on" and re.match("[P134]'?t", "".join(ahead)):
            return Part.FILLER
        case Part.SEND if word.text[0] in "递遞塞" and ahead[0] is Part.CARD:
            return Part.USES
        case Part.FILLER if word.value == "past" and any(each.part is Part.CARD for each in before):
            return Part.OFF_TOPIC  # another story
        case Part.FILLER if word.text == "是" and re.match(",VP,", parts_of([*before[-2:], *after])):
            return Part.OF  # 截获是老王
        case Part.FROM if ahead[0] not in PEOPLE:
            return Part.UNKNOWN if word.value else Part.FILLER
        case Part.MODAL if (
            word.text in ("该", "該") and re.match("[P1],", "".join(ahead)) and last.part in ","
        ):
            return Part.TURN  # 该老王了
        case Part.VAGUE if last.text in BE and ahead[0] is not Part.BY:
            return Part.OFF_TOPIC  # "it gets blocked", and by what?
        case Part.FILLER if word.text == "要" and last.part is Part.NOT and ahead[0] in "P,":
            return Part.ACCEPT
        case Part.FILLER if word.text == "要" and follows_person and ahead[0] in (Part.STOP, Part.PERSON):
            return Part.ACCEPT
        case Part.ACCEPT if word.text == "拿" and re.match("4?'?V", "".join(ahead)):
            return Part.USES
        case Part.ACCEPT if (
            word.text[0] == "拿" and _follows_skill(before) and re.match("P'", parts_of(after))
        ):
            return Part.TO  # 探求真理，拿老王那张
        case Part.FILLER if word.text in ("过", "過") and _has_subject(before) and ahead[0] in "P,":
            return Part.DECLINE
        case Part.FILLER if word.text in ("过", "過") and last.part in "m+" and ahead[0] is Part.STOP:
            return Part.DECLINE  # 破译完也过
        case Part.FILLER if (
            word.text == "前面" and last.part is Part.STOP and re.match("Pu?V", "".join(ahead))
        ):
            return Part.EARLIER
        case Part.FILLER if word.text in AT_FIRST and last.part in "Mi" and re.match("@P", "".join(ahead)):
            return Part.EARLIER  # 密电原来在老王那
        case Part.ACCEPT if word.text[0] == "吃" and Part.CARD in (ahead[0], ahead[ahead[0] in PEOPLE]):
            return Part.PASSIVE
        case _ if word.text in BE and follows_person and _is_agentless(after):
            return Part.PASSIVE
        case Part.STOP if word.value == "link" and ahead[0] not in (*PEOPLE, Part.INTEL):
            return Part.FILLER
        case Part.HOLDER if ahead[0] is Part.PERSON and last.part in "@S>":  # 到第一个人阿杰那
            return Part.FILLER
        case Part.YOU if word.value in NEIGHBOURS and (
            ahead[0] is Part.PERSON or word.text[-1] == "的"
        ):  # 下家阿杰
            return Part.FILLER
        case part if part in PEOPLE and after[0].at == word.at + 1 and _is_kin(after[0]):  # 我老公
            return Part.FILLER
        case Part.FATE if (
            last.part in "'lQ" and not re.search("[cyY]", parts_of(before)) and "V" in parts_of(before)
        ):
            return Part.FILLER  # 先出的赢
        case Part.FATE if (
            word.text in ("没了", "沒了") and last.part in ",V" and Part.COLOUR not in parts_of(before)
        ):
            return Part.FILLER
        case Part.CARD if word.value == last.value == "counter" and word.text[0] == "破":
            return Part.FILLER  # 出识破破掉他
        case Part.CARD if len(word.text) == 1 and last.part is Part.MODAL and before[-2].value == word.value:
            return Part.FILLER  # 出识破能不能破她
        case Part.ORDINAL if Part.CARD not in parts_of(before) and ahead[0] is not Part.CARD:
            return Part.FILLER  # of the intel
        case Part.CARD if word.text[0] in "烧燒" and len(word.text) == 1 and last.value.startswith("skill:"):
            return Part.TO  # 狙击烧老王
        case Part.FILLER if word.text[:2] in ("退回", "弹回") and re.search("bP$", parts_of(before)):
            return Part.DECLINE
        case Part.FILLER if word.text == "退回" and ahead[0] is Part.PERSON:
            return Part.AT
        case Part.HOLDER if last.part is Part.PERSON and ahead[0] in (Part.ACCEPT, Part.FATE):
            return Part.FILLER  # 阿星第一个就接了
        case part if part in PEOPLE and after[ahead[0] is Part.OF].value in NEIGHBOURS:  # 他的下家
            return Part.FILLER
        case Part.OF if last.part in PEOPLE and after[0].value in NEIGHBOURS:
            return Part.FILLER
        case Part.NOT if ahead[0] is Part.ACCEPT and after[0].text.startswith(("说", "說", "宣", "确", "確")):
            return Part.WAITING if word.text[0] != "不" else word.part  # 没说接 is no refusal
        case Part.INTEL if last.text in ("出", "打", "打出") and ahead[0] not in (Part.AT, Part.ASKS):
            return Part.SEND
        case Part.ASKS if word.text in ("嘛", "呢", "吧") and Part.PERSON in ahead[:2]:
            return Part.STOP
        case Part.ASKS if word.value == "or" and ahead[0] in (Part.COLOUR, Part.IDLE):  # 还是 is "still" too
            return Part.FILLER
        case Part.ASKS if word.value == "or" and follows_person and ahead[0] in (*VERBS, Part.USES):
            return Part.FILLER
        case _ if word.value in ("or", "either") and follows_person and re.match("Pu?V,", "".join(ahead)):
            return Part.OFF_TOPIC  # which of them?
        case Part.FILLER if (
            word.text.casefold() in ("is", "was") and last.part is Part.STOP and ahead[0] == "P"
        ):
            return Part.MODAL
    return word.part


def in_context(words: list[Word]) -> list[Word]:
    words = [END, END, *_without_pairs(words), END]
    found = []
    for at in range(2, len(words)):
        word = _shortened(words[at], words[:at])
        after = [each for each in words[at + 1 :] if each.part is not Part.FILLER or each.value == "make_up"]
        after += [END, END]
        is_me = word.part is Part.ME or (word.text == "我" and sum(each.text == "我" for each in words) == 1)
        if is_me and after[0].part is not Part.MODAL:
            word = _speaker(words[:at]) or word
        if (
            word.value in NEIGHBOURS
            and (whose := words[at - 1 - (words[at - 1].part is Part.OF)]).part in PEOPLE
        ):
            word = replace(word, whose=whose)
        if word.text == "who" and re.search("P,$", parts_of(words[:at])) and after[0].part in "H!":
            word = replace(words[at - 2], at=word.at)  # "Raj, who has only blue"
        if word.part is Part.TURNED_OVER and _is_long_since(word, words[:at], after):
            word = replace(word, value="state")
        if word.part in (Part.SEND, Part.ACCEPT):
            word = replace(word, is_done=_is_done(word, words[:at], words[at + 1 :]))
        if word.part is Part.CARD and _is_disputed(words[:at], after):
            word = replace(word, mood="claim")
        is_claim = word.part is Part.MODAL and words[at - 1].text in SPEECH
        part = Part.FILLER if _denies_no_play(word, words[at + 1 :]) else _sense(word, words[:at], after)
        word = replace(word, value="red_blue") if (word.part, part) == (Part.CARD, Part.COLOUR) else word
        value = "claim" if is_claim else word.value or "1" * (part is Part.NUMBER)
        found.append(replace(word, part=part, value=value))
    return found
