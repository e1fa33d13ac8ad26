"""Spells out what is said of a skill in passing: that it is sealed, has been used, or is wanted again."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import replace

from companion.games.intel.sentences.senses import END
from companion.games.intel.sentences.words import PEOPLE, Part, Word, clauses_of, parts_of, spoken

FORBIDS = ("不了", "不让", "不讓", "不能", "can t", "cannot", "选", "選")
STILL = ("还能", "还想", "还可以", "還能", "還想", "還可以")


def _is_skill(word: Word) -> bool:
    return word.part is Part.CARD and word.value.startswith("skill:")


def _mark_seal(clause: list[Word]) -> None:
    """封了他的技能, and 技能被禁了."""
    verb = next((word for word in clause if word.part is Part.NAMES), None)
    sealed = [word for word in clause if word.value == "skill" or word.text in ("牌", "出牌", "手牌")]
    if not verb or not sealed or re.search("Z[ u]*V|[!N][ b]*Z", parts_of(clause)):
        return
    for before, word in itertools.pairwise(clause):
        if word is verb and before.part is Part.PASSIVE:
            before.part = Part.FILLER
    verb.part, sealed[0].part = Part.FILLER, Part.OPTION
    sealed[0].value = "no_skills" if sealed[0].value == "skill" else "no_cards"


def _mark_choice(clause: list[Word], earlier: list[Word]) -> None:
    """Straight after 调虎离山, to speak of skills is to say what it forbids."""
    for at, word in enumerate(clause):
        last = next((each for each in reversed([*earlier, *clause[:at]]) if each.part is Part.CARD), END)
        is_denied = any(each.text in FORBIDS for each in clause[:at])
        is_choice = word.value == "skill" and last.value == "lure" and (last in clause or is_denied)
        if is_choice and Part.CARD not in parts_of(clause[at:]):
            word.part, word.value = Part.OPTION, "no_skills"


def _mark_use(clause: list[Word]) -> None:
    """用过 and 过 tell of an earlier use only beside a skill."""
    for before, word in itertools.pairwise(clause):
        if _is_skill(before) and word.text in ("过", "過", "过了", "過了"):
            word.part, word.value = Part.SPENT, ""
        elif before.part is Part.CARD and word.value == "pass" and Part.PASSIVE in parts_of(clause):
            word.part = Part.FILLER  # 被截过了
    for word in clause:
        if word.part is Part.SPENT and not any(map(_is_skill, clause)):
            word.part = Part.OFF_TOPIC


def _is_deed(word: Word) -> bool:
    return word.value in ("once", "again") or (word.part is Part.USES and "牌" not in word.text)


def _with_repeat(clause: list[Word], earlier: list[Word]) -> list[Word]:
    """还想再来一次 is the last skill again. Said of anything else, it goes unread."""
    marks = [
        at
        for at, word in enumerate(clause)
        if (word.part is Part.AGAIN and word.text != "也") or word.text in STILL
    ]
    if not marks or Part.CARD not in parts_of(earlier):
        return clause
    since_doer = parts_of(clause[: marks[0]]).rpartition(Part.PERSON)[2] + parts_of(clause[marks[0] :])
    if re.search("[VksSMadrcEN]|! *[+]", since_doer):
        return clause
    deeds = [word for word in clause[marks[0] :] if _is_deed(word)]
    is_counted = any(word.part is Part.SPENT or word.value == "once" for word in (*earlier, *clause))
    is_counted = is_counted or any(word.value == "skill" for word in clause)
    if not deeds or not (is_counted or Part.AGAIN in since_doer):
        return clause  # 还能用吗 may ask only about the first
    skill = next(filter(_is_skill, reversed(earlier)), None)
    lead, rest = clause[: marks[0]], clause[clause.index(deeds[-1]) + 1 :]
    user = [word.value for word in earlier if skill and word.at < skill.at and word.part is Part.PERSON][-1:]
    doer = [word for word in lead if word.part in PEOPLE][-1:]
    if not skill or any(word.part is Part.PERSON and [word.value] != user for word in doer):
        return [*lead, replace(deeds[-1], part=Part.UNDONE), *rest] if deeds[-1].value else clause
    if spoken(lead) and not any(word.part in PEOPLE for word in lead):
        lead.append(END)
    again = [replace(deeds[0], part=part, value="") for part in (Part.AGAIN, Part.USES)]
    return [*lead, *again, replace(skill, at=deeds[-1].at), *rest]


def _with_pause(words: list[Word]) -> Iterator[Word]:
    """用了一次还想再来 is two clauses."""
    for before, word in itertools.pairwise([END, *words]):
        if before.value == "once" and (word.text in STILL or word.part is Part.AGAIN):
            yield END
        yield replace(word)


def spelt_out(words: list[Word]) -> list[Word]:
    found: list[Word] = []
    for clause in clauses_of(list(_with_pause(words))):
        _mark_seal(clause)
        _mark_choice(clause, found)
        _mark_use(clause)
        found += _with_repeat(clause, found)
    return found
