"""With no table, the people are whatever stands where a person would, and looks like a name."""

import re
from collections.abc import Iterator
from dataclasses import replace

from companion.games.intel.sentences.senses import END
from companion.games.intel.sentences.words import (
    Part,
    Sentence,
    Word,
    listed,
    looks_like_name,
    parts_of,
    phrase,
)
from companion.lookup.lexicon import is_han, split

LONGEST_NAME = 3


def _is_in(text: str, characters: str) -> bool:
    return len(text) == 1 and "".join(split(text)) in listed()[characters]


def _is_english_name(sentence: Sentence, word: Word, verb: Word) -> bool:
    """Nick and Will are words too."""
    acts = verb.part in (Part.CARD, Part.ACCEPT) and (is_han(verb.text) or verb.text.endswith("s"))
    may_be_name = word.part in (Part.CARD, Part.MODAL) or is_han(verb.text)
    if word.part is Part.FILLER:
        may_be_name = not sentence.is_spelt_as_a_word(word.text.casefold())
    return acts and may_be_name and word.text.istitle()


def _may_begin(sentence: Sentence, word: Word, following: Word) -> bool:
    is_letter = {"A", "B"} <= set(sentence.pieces) and re.fullmatch("[A-HJ-Z]", word.text)
    is_surname = word.part is not Part.CARD and _is_in(word.text, "surnames")
    is_given = following.part is Part.UNKNOWN and _is_half(word, word.text + following.text)  # 可乐
    is_given = is_given or (word.part is Part.NUMBER and _is_in(following.text, "name_endings"))  # 三哥
    is_strange = word.part is Part.UNKNOWN or bool(is_letter)
    return is_strange or is_surname or is_given or _is_english_name(sentence, word, following)


def _is_half(word: Word, name: str) -> bool:
    """Whether a small word is half of a name."""
    is_free = word.part in (Part.FILLER, Part.OFF_TOPIC, Part.MODAL, Part.COLOUR)
    return is_free and len(name) == 2 and _is_in(word.text, "given_names") and looks_like_name(name)


def _goes_on(name: str, word: Word) -> bool:
    if name in ("阿", "小", "老") and word.part is not Part.CARD and word.text.istitle():
        return True  # 阿Ken
    if _is_in(name, "surnames") and "".join(split(word.text)) in listed()["titles"].split():
        return True  # 高老师
    if len(name + word.text) > LONGEST_NAME or not is_han(word.text) or name in "甲乙丙戊":
        return False
    if len(name) > 1:
        is_whole = name[0] == name[1] and not _is_in(word.text, "name_endings")  # 豆豆, but 豆豆妈
        return word.part is Part.UNKNOWN and word.text not in f"老小阿{name[0]}" and not is_whole
    is_free = word.part in (Part.UNKNOWN, Part.NUMBER) or (name in "老小阿" and word.part is not Part.CARD)
    is_free = is_free or (word.text == "小" and _is_in(name, "surnames"))  # 刘小慧
    return len(word.text) == 1 and (is_free or _is_half(word, name + word.text))


def _candidates(sentence: Sentence, words: list[Word], *, is_of_people: bool = False) -> Iterator[str]:
    end = 0
    for place, (word, following) in enumerate(zip(words, [*words[1:], END], strict=False)):
        if place < end or not _may_begin(sentence, word, following):
            continue
        name, end = word.text, place + 1
        while is_han(name[-1]) and end < len(words) and _goes_on(name, words[end]):
            name, end = name + words[end].text, end + 1
        before, after = parts_of(words[:place]), parts_of(words[end:])
        is_subject = re.match("[ u+m]*[VadE]|'?[tK]|[>h]x", after) and not re.search("x[ +]*$", before)
        is_object = len(name) == 2 and re.search("[>Sbh]$|x[ u]*V$", before)
        stands = re.match("[+]?V", after) or (is_of_people and (is_subject or is_object))
        if looks_like_name(name) or (stands and len(name) > 1 and word.part is Part.UNKNOWN):
            yield name


def _half_known(words: list[Word]) -> Iterator[str]:
    """Two characters that are all there is between one play and the next, as in 向东截获."""
    for found in re.finditer(r"(?:^|(?<=[,Vb]))(?:x[ gn>]|[ gnc>]x)(?=[ u+]*[Vad])", parts_of(words)):
        name = "".join(word.text for word in words[found.start() : found.end()])
        if len(name) == 2 and not any(_is_in(each, "never_in_names") for each in name):
            yield name


def _doers(words: list[Word]) -> list[str]:
    """In 格子衫烧毁，短发妹识破, whatever opens two clauses that go straight on to a card."""
    runs = re.finditer("(?:^|(?<=[,b]))([xgcn][xgcn ]{0,3}?|1)[ u+]*V", parts_of(words).replace("P", "1"))
    named = [words[slice(*found.span(1))] for found in runs]
    names = [phrase(run).replace(" ", "") for run in named if Part.UNKNOWN in parts_of(run)]
    names = [
        name
        for name in names
        if 1 < len(name) < 5 and not any(_is_in(each, "never_in_names") for each in name)
    ]
    return (
        list(dict.fromkeys(names))
        if len({*names, *(run[0].text for run in named if run[0].part is Part.ME)}) > 1
        else []
    )


def _is_plainly_a_name(name: str) -> bool:
    return len(name) == 2 and (name[0] == name[1] or (name[0] in "老小大" and _is_in(name[1], "surnames")))


def strangers(sentence: Sentence) -> list[str]:
    spelt = sentence.as_spelt()
    if not any((*_candidates(sentence, spelt), *_half_known(spelt), *_doers(spelt))):
        return []  # before any homophone is tried, which is slow the first time
    plain = [name for name in _candidates(sentence, spelt) if _is_plainly_a_name(name)]
    words = sentence.words(dict.fromkeys(plain, ""))  # so that 大刘截 isn't heard as 六姐
    words = [replace(word, part=Part.UNKNOWN) if word.part is Part.PERSON else word for word in words]
    opens_with_play = bool(re.match("xx[ u]*V[xP]", parts_of(words)))
    is_of_people = opens_with_play or any(map(looks_like_name, _candidates(sentence, words)))
    found = list(dict.fromkeys(_candidates(sentence, words, is_of_people=is_of_people)))
    found += [name for name in dict.fromkeys(_half_known(words)) if not any(name in each for each in found)]
    found = [name for name in found if not (is_han(name) and len(name) > 2 and name[:2] in found)]
    return found if len(found) > 1 or is_of_people else _doers(spelt)
