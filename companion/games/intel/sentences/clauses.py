"""Takes out of a sentence the words that change no play: filler, a preamble, and the closing question."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from companion.games.intel.sentences.senses import END, in_context
from companion.games.intel.sentences.strays import strays
from companion.games.intel.sentences.words import PEOPLE, Part, Word, is_grave, looks_like_name, parts_of

MOST_SKIPPED = 8  # in a sentence, outside its question
NEWS = "[-VkXjd=ctyYWULr<ICK~EDp]|!a"  # a question with none of these asks only how things end
STRANGE = (Part.UNKNOWN, Part.OFF_TOPIC)
MARKS = (Part.FILLER, Part.WORKS, Part.USES, Part.AGAIN)


class Sifted(NamedTuple):
    kept: list[Word]
    skipped: list[Word]  # which the verdict owns up to
    lost: list[Word]  # any of which may be all that is said of what someone did


def _split_at_choice(words: list[Word]) -> list[Word]:
    """是给老王还是回阿杰 is a clause of its own, with or without a comma."""
    for place, word in enumerate(words):
        if word.part is Part.ASKS and word.value == "or":
            told = re.search("[^VM,]*$", parts_of(words[:place]))
            for at in reversed(range(told.start() if told else place, place)):
                if words[at].text in ("是", "算", "归", "歸") or words[at].part is Part.INTEL:
                    return [*words[:at], END, *words[at:]]
    return words


def _marked(word: Word, lead: list[Word], clause: list[Word]) -> Word:
    """A card is taken to be played only if 出 says so, or all that leads up to it is known to be harmless."""
    parts, values = parts_of(lead), {each.value for each in lead}
    is_used = Part.USES in parts
    is_unclear = bool(values & {"holds", "wonders"}) or bool(re.search("P[^VP]*[xg]>?$", parts_of(clause)))
    return replace(
        word,
        is_used=is_used,
        is_again=Part.AGAIN in parts or parts_of(clause).endswith(Part.SAME),
        is_early="early" in values or any(each.part is Part.OF and each.is_early for each in clause[-1:]),
        is_hedged=is_unclear and not is_used,
    )


def _clauses(words: list[Word]) -> Iterator[list[Word]]:
    """Without filler, each word marked with the 能, 出 or 再 that led up to it."""
    clause: list[Word] = []
    lead: list[Word] = []  # since the last word that took the marks
    mood, is_asked = "", False
    tells_fate = any(word.part in (Part.COLOUR, Part.DYING) for word in words)
    for word in _split_at_choice(in_context(words)):
        if word.part is Part.TWICE and (is_asked or mood or any(each.is_modal for each in clause)):
            continue  # 能截两次吗
        if word.part is Part.MODAL:
            mood = word.value or "wish"
        elif word.part in MARKS or (word.part is Part.FATE and tells_fate):
            lead.append(word)
        else:
            clause.append(replace(_marked(word, lead, clause), is_asked=is_asked, mood=word.mood or mood))
            is_asked = is_asked or word.part is Part.ASKS
            if word.part is not Part.VAGUE:
                mood, lead = mood if word.part in (*PEOPLE, Part.NOT) else "", []
        if word.part is Part.STOP or word.value == "closes":
            yield clause
            clause, is_asked = [], False


def _is_echo(clause: list[Word], kept: list[Word]) -> bool:
    """被锁了也能转移吗, after both have been told, asks about those plays and adds none."""
    cards = [word.value for word in clause if word.part is Part.CARD]
    told = {word.value for word in kept if word.part is Part.CARD}
    is_of_someone = any(word.part in (Part.PERSON, Part.ME) for word in clause)
    is_repeat = any(word.is_again for word in clause if word.part is Part.CARD)
    is_new = re.search("P[!>h]*[Vks]|[Xd=cYULI~]|!a", parts_of(clause)) or len(set(cards)) < len(cards)
    return bool(told) and told.issuperset(cards) and not (is_of_someone or is_repeat or is_new)


def _tells_more(clause: list[Word]) -> bool:
    is_unknown_deed = any(
        who.part is Part.PERSON
        and (deed.part is Part.VAGUE or ((deed.part in STRANGE or deed.is_used) and not deed.is_modal))
        and not deed.is_asked
        for who, deed in itertools.pairwise(clause)
    )
    if (
        any(word.value == "or" for word in clause)
        and Part.CARD not in parts_of(clause)
        and clause[0].part != "P"
    ):
        return False  # 是跳过我还是停我这
    if any(word.part is Part.SEND and word.is_again for word in clause):
        return True
    passes_on = any(word.part is Part.SEND and word.mood == "wish" for word in clause)
    return (
        is_unknown_deed or (passes_on and "Ps" in parts_of(clause)) or bool(re.search(NEWS, parts_of(clause)))
    )


def _is_idle_talk(word: Word) -> bool:
    return word.part is Part.OFF_TOPIC and not is_grave(word.text)


def _is_comment(clause: list[Word]) -> bool:
    """规则书上没写清楚 has no person, card or intel in it."""
    text = "".join(word.text for word in clause if word.part in STRANGE)
    is_of_play = any(word.is_used for word in clause) or is_grave(text) or looks_like_name(text[:2] or "?")
    return bool(re.fullmatch("[!>'@&H]*[xg][xg!>'@&H]*,", parts_of(clause))) and not is_of_play


def significant(words: list[Word]) -> Sifted:
    kept, skipped, lost = sifted = Sifted([], [], [])
    for clause in _clauses(words):
        parts, so_far = parts_of(clause), parts_of(kept)
        asks = Part.ASKS in parts or any(word.is_modal for word in clause)
        is_after_plays = Part.CARD in so_far
        is_closing = is_after_plays or (re.search("[adD]", so_far) and not re.search("P[as]", parts))
        takes_back = any(word.part is Part.NOT and word.value == "play" for word in clause)  # 没出，那归谁
        if asks and is_closing and not takes_back and (not _tells_more(clause) or _is_echo(clause, kept)):
            skipped += [word for word in clause if word.part is Part.OFF_TOPIC]
            kept.append(END)
            continue
        if _is_comment(clause) and kept:
            skipped += [word for word in clause if word.part in STRANGE]
            continue
        tells = Part.CARD in parts or (not asks and "P" in parts)
        is_aside = not tells and (asks or not re.search("[VP]", so_far))
        last_verb = max((at for at, part in enumerate(parts) if part in "VadrsSM"), default=-1)
        harmless = list(strays(clause)) if len(skipped) < MOST_SKIPPED else []
        for at, word in enumerate(clause):
            is_in_question = asks and at > last_verb and (word.is_asked or word.is_modal or is_aside)
            is_in_question = is_in_question or (asks and at > last_verb >= 0 and _is_idle_talk(word))
            is_in_question = is_in_question or (
                is_aside and word.part is Part.UNKNOWN and not re.search("[Kt]" if asks else "[KtiMc]", parts)
            )
            if word.part is Part.VAGUE or word in harmless or (word.part in STRANGE and is_in_question):
                lost += [word] * (word.part is Part.VAGUE or not (word.is_asked or word.is_modal))
                skipped += [word] * (word.part is Part.OFF_TOPIC or (word in harmless and not is_in_question))
            else:
                kept.append(replace(word, is_asked=word.is_asked or (asks and (not tells or is_after_plays))))
    return sifted
