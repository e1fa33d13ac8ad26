"""Puts back the commas that dictation leaves out, where a new clause plainly begins."""

import itertools
import re
from dataclasses import replace

from companion.games.intel.sentences.senses import END
from companion.games.intel.sentences.words import Part, Word, spoken

# Over the words that aren't filler, with each kind of person as itself. A comma goes where one ends.
BEFORE_A_PAUSE = re.compile(
    "|".join(
        (
            "[Vadc](?=[3i5][+]?m)",  # 他是不是, 情报还能
            "(?<=[V>])[P13](?=[P3i5][+]?m)",
            "(?<=>)[P14](?=m[^,]*Q)",  # 误导给老王，能这样吗
            "[Va](?=bV'[i+m])",  # 被锁的也能
            "[^,P3!Nm+](?=[P3]?m?y(Q|$))(?<=[c'V4])",  # 他还濒死吗
            "(?<=V)[P3](?=3?m?yQ)",
            "(?<=[nar])c'?(?=[P1][nHY!V>]|N|!.V)",  # 老王两黑，阿杰澄清
            "(?<=s)c'?(?=[P13])",
        )
    )
)


def with_pauses(words: list[Word]) -> list[Word]:
    heard = spoken(words)
    if sum(not word.text.isascii() for word in words) < len(words) / 2:
        return words  # English has its own small words for that
    ends = [heard[found.end() - 1] for found in BEFORE_A_PAUSE.finditer("".join(word.part for word in heard))]
    ends += [
        word
        for word, following in itertools.pairwise(heard)
        if word.part is Part.PERSON
        and (word.text, word.at + len(word.text)) == (following.text, following.at)
    ]
    found: list[Word] = []
    for word in words:
        found += [word, replace(END, at=word.at)] if word in ends else [word]
    return found
