"""Which words that the grammar doesn't know may be passed over. The verdict names any that were."""

import itertools
import re
from collections.abc import Iterator

from companion.games.intel.sentences.words import Part, Word, is_grave, looks_like_name, parts_of

LONGEST_RUN = 4  # in characters, or English words


def _is_harmless(earlier: list[Word], run: list[Word], later: list[Word]) -> bool:
    """Not where a name or a card would stand, and not the rest of a word that was taken for a card."""
    text = "".join(word.text for word in run)
    before, after = (parts_of(each).replace(Part.VAGUE, "") for each in (earlier, later))
    is_subject = re.match("[!hbw>]*[VadDrsSMEkKt]|'", after) and not re.search("P[!&]*$|[iMadr]$", before)
    is_object = re.search("[>@SbBhw&!N]$", before) and not re.match("[P>@]", after)
    is_object = is_object and not (before.endswith("P!") and after == Part.STOP)  # 阿杰没辙了
    is_countered = len(text) > 1 and earlier and earlier[-1].value == "counter"
    is_name = looks_like_name(text) and (len(text) > 1 or after.startswith(Part.CARD))
    is_torn = any(word.part is Part.CARD and len(word.text) == 1 for word in earlier[-1:])
    is_all_that_is_said = re.fullmatch("[!']*[iMc][iMc!'@n]*,?", before + after)  # 情报上路了
    doubts = (
        is_all_that_is_said,
        is_subject,
        is_object,
        is_countered,
        is_name,
        is_torn,
        run[0].is_used,
        is_grave(text),
    )
    return len(run) <= LONGEST_RUN and not any(doubts)


def _may_be_in_unknown_word(word: Word) -> bool:
    return word.part is Part.UNKNOWN or (word.part is Part.OFF_TOPIC and len(word.text) == 1)


def strays(clause: list[Word]) -> Iterator[Word]:
    start = 0
    for is_unknown, group in itertools.groupby(clause, _may_be_in_unknown_word):
        run = list(group)
        if (
            is_unknown
            and Part.UNKNOWN in parts_of(run)
            and _is_harmless(clause[:start], run, clause[start + len(run) :])
        ):
            yield from run
        start += len(run)
