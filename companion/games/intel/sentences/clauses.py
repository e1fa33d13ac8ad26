"""Takes out of a sentence the words that change no play: filler, a preamble, and the closing question."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from companion.games.intel.sentences.words import PEOPLE, Part, Word, looks_like_name

MOST_SKIPPED = 3  # unknown characters or words, between a person and what they do
VERBS = (Part.CARD, Part.ACCEPT, Part.DECLINE, Part.SEND, Part.SEND_TO)
# A question with none of these asks only how things end.
NEWS = frozenset(Part(each) for each in "VkXd=ctyYWUgr<ICK")
SPEECH = ("说", "說", "喊", "says", "said")


def _without_tags(words: list[Word]) -> Iterator[Word]:
    """收不收 and a closing 没有 ask, and deny nothing. In 阿杰说我收了, 我 is 阿杰."""
    at = 0
    while at < len(words):
        word, following = words[at], words[at + 1 : at + 3]
        is_last = not following or following[0].part in (Part.STOP, Part.ASKS)
        if (
            following
            and word.part is Part.ACCEPT
            and following[0].text[:2] in (f"不{word.text[0]}", f"没{word.text[0]}")
        ):
            yield replace(word, part=Part.ASKS)
            at += 1
        elif following[1:] and following[0].part is Part.NOT and following[1].text[0] == word.text[0]:
            yield replace(word, part=Part.ASKS)
            at += 2
        elif (
            word.part is Part.NOT
            and word.text in ("没有", "沒有", "没", "不")
            and is_last
            and _follows_verb(words, at)
        ):
            yield replace(word, part=Part.ASKS)
        elif (
            word.part is Part.ME
            and at > 1
            and words[at - 1].text in SPEECH
            and words[at - 2].part is Part.PERSON
        ):
            yield replace(word, part=Part.SELF)
        elif word.text.casefold() in ("his", "her", "my") and following and following[0].part is Part.CARD:
            yield from (word, replace(word, part=Part.OF))
        else:
            yield word
        at += 1


def _follows_verb(words: list[Word], at: int) -> bool:
    return (
        any(word.part in (*VERBS, Part.SETTLED) for word in words[max(0, at - 2) : at])
        and words[at - 1].text[0] != "但"
    )


def _clauses(words: list[Word]) -> Iterator[list[Word]]:
    """Without filler, each word marked with the 能 or 出 that led up to it."""
    clause: list[Word] = []
    is_asked = is_modal = is_used = False
    tells_fate = any(word.part in (Part.COLOUR, Part.DYING) for word in words)
    for word in [*_without_tags(words), Word(Part.STOP, "", "", -1)]:
        if word.part in (Part.MODAL, Part.USES):
            is_modal, is_used = is_modal or word.part is Part.MODAL, is_used or word.part is Part.USES
        elif word.part is not Part.FILLER and not (word.part is Part.FATE and tells_fate):
            part = Part.OFF_TOPIC if word.part is Part.FATE else word.part
            clause.append(replace(word, part=part, is_asked=is_asked, is_modal=is_modal, is_used=is_used))
            is_asked = is_asked or word.part is Part.ASKS
            is_modal, is_used = is_modal and word.part in (*PEOPLE, Part.NOT), False
        if word.part is Part.STOP or word.text == "?":
            yield clause
            clause, is_asked = [], False


def _manner(clause: list[Word]) -> Iterator[list[Word]]:
    """The short unknown runs that can only say how someone played."""
    runs = [list(run) for _, run in itertools.groupby(clause, lambda word: word.part is Part.UNKNOWN)]
    for before, run, after in zip(runs, runs[1:], runs[2:], strict=False):
        is_between = run[0].part is Part.UNKNOWN and before[-1].part in PEOPLE and after[0].part in VERBS
        if (
            is_between
            and len(run) <= MOST_SKIPPED
            and not looks_like_name("".join(word.text for word in run))
        ):
            yield run


def significant(words: list[Word]) -> tuple[list[Word], list[Word]]:
    """The words to parse, and the unknown ones that were passed over in the middle of a play."""
    kept: list[Word] = []
    skipped: list[Word] = []
    for clause in _clauses(words):
        parts = [word.part for word in clause]
        asks = Part.ASKS in parts or any(word.is_modal for word in clause)
        has_begun = any(word.part is Part.CARD or word.part in PEOPLE for word in kept)
        is_after_plays = any(word.part is Part.CARD for word in kept)
        if asks and is_after_plays and NEWS.isdisjoint(parts) and "!a" not in "".join(parts):
            continue
        tells = Part.CARD in parts or (not asks and any(part in PEOPLE for part in parts))
        manner = [word for run in _manner(clause) for word in run]
        skipped += manner
        last = max((at for at, part in enumerate(parts) if part is Part.CARD), default=-1)
        for at, word in enumerate(clause):
            is_aside = (not tells and (asks or not has_begun)) or (word.is_asked and at > last)
            if word.part is not Part.UNKNOWN or not (is_aside or word in manner):
                kept.append(replace(word, is_asked=word.is_asked or (asks and (not tells or is_after_plays))))
    return kept, skipped
