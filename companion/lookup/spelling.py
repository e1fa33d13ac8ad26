"""Other ways to read a query: pinyin, initials, wrong homophones, slips and half-typed words."""

import functools
import itertools
import re
from collections.abc import Container, Iterable, Iterator

from companion.jobs import Job
from companion.lookup.lexicon import NAMES, UNLISTED, Lexicon, TermKind, Units, is_han, stem

MAX_GUESSES = 4
LONGEST_NAME = 6
LONGEST_PINYIN = 30
_ACCENT = re.compile(r"(?<=[zcs])h|(?<=[ie]n)g")  # zh/z, ch/c, sh/s, ing/in, eng/en


@functools.lru_cache(maxsize=10_000)
def pinyin(word: Units) -> Units:
    from pypinyin import lazy_pinyin  # a third of a second, which most terminal queries never need

    return tuple(lazy_pinyin("".join(word)))


def _sound(syllables: Iterable[str]) -> Units:
    return tuple(_ACCENT.sub("", syllable) for syllable in syllables)


def _is_latin(unit: str) -> bool:
    return unit.isascii() and unit.isalpha()


def is_one_slip(word: str, other: str) -> bool:
    """One letter is added, dropped or changed, or two neighbours are swapped."""
    if abs(len(word) - len(other)) > 1 or word == other:
        return False
    same = len(list(itertools.takewhile(bool, map(str.__eq__, word, other))))
    a, b = word[same:], other[same:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])


class Speller:
    """`extra` are names that the table has added, and `known` the terms that some entry holds."""

    def __init__(self, lexicon: Lexicon, extra: Iterable[Units], known: Container[str]) -> None:
        self.lexicon, self.known = lexicon, known
        listed = list(reversed(lexicon.spellings.items()))
        keys = lexicon.named | {lexicon.title}
        named = [(word, term) for word, term in listed if term.key in keys]
        self.names = [word for word, term in reversed(named) if term.kind in NAMES] + list(extra)
        self.slang = [word for word, term in named if term.kind not in NAMES]
        # Among words that sound alike, names come first, then a game's words, and filler last.
        self.words = self.names + [word for word, term in listed if term.kind is not TermKind.ELSEWHERE]
        self._unsounded = (word for word in self.words if all(map(is_han, word)))

    def has_strange_letters(self, units: Units) -> bool:
        return not all(map(self._is_understood, filter(_is_latin, units)))

    def learning(self, units: Units) -> Job[None]:
        """Sounds out the game's words, if these letters may be pinyin."""
        if self.has_strange_letters(units):
            for word in self._unsounded:
                pinyin(word)
                yield

    @functools.cached_property
    def by_pinyin(self) -> dict[str, Units]:
        chinese = [word for word in reversed(self.words) if all(map(is_han, word))]
        # Single characters sound too much alike to be told apart, so filler takes them where it can.
        chinese += [word for word in chinese if len(word) == 1 and self._is_filler(word)]
        return {"".join(pinyin(word)): word for word in chinese}

    @functools.cached_property
    def by_sound(self) -> dict[Units, Units]:
        words = (word for word in reversed(self.names + self.slang) if len(word) > 1)
        return {_sound(pinyin(word)): word for word in words if all(map(is_han, word))}

    @functools.cached_property
    def latin_names(self) -> list[tuple[str, Units]]:
        """Each name as it may be typed in letters: in English, in pinyin or by its initials."""
        english = [("".join(name), name) for name in self.names if _is_latin(name[0])]
        chinese = [name for name in self.names + self.slang if len(name) > 1 and all(map(is_han, name))]
        full = [("".join(pinyin(name)), name) for name in chinese]
        initials = [("".join(syllable[0] for syllable in pinyin(name)), name) for name in chinese]
        return full + initials + english

    def _is_filler(self, word: Units) -> bool:
        return word in self.lexicon.spellings and self.lexicon.spellings[word].kind is TermKind.FILLER

    def guesses(self, units: Units) -> list[Units]:
        """What the query may have been meant to say. Words that are already understood stay."""
        found = [self._homophones_fixed(units), *self._letters_read(units), *self._completed(units)]
        return [guess for guess in dict.fromkeys(found) if guess != units]

    def _homophones_fixed(self, units: Units) -> Units:
        terms = self.lexicon.terms(units)
        if all(term.key in self.known for term in terms if term.kind in UNLISTED) and len(units) > 4:
            return units
        words = [term for term in terms if term.kind not in UNLISTED and term.end - term.start > 1]
        if not any(map(is_han, units)) or sum(word.end - word.start for word in words) == len(units):
            return units
        inside = {cut for word in words for cut in range(word.start + 1, word.end)}
        understood = {(term.start, term.end) for term in terms if term in words or term.key in self.known}
        sounds = _sound(pinyin((unit,))[0] if is_han(unit) else unit for unit in units)
        fixed = list(units)
        for size in range(LONGEST_NAME, 1, -1):
            for start in range(len(units) - size + 1):
                end = start + size
                if start in inside or end in inside or (start, end) in understood:
                    continue
                if name := self._sounding_like(units[start:end], sounds[start:end]):
                    fixed[start:end] = name
                    inside.update(range(start + 1, end))
        return tuple(fixed)

    def _sounding_like(self, written: Units, sounds: Units) -> Units | None:
        if (name := self.by_sound.get(sounds)) and len(name) == len(written):
            return name
        # 调 is diao or tiao, so a character that is already right need not sound right.
        for wanted, name in self.by_sound.items():
            if (
                (name[0] == written[0] or wanted[0] == sounds[0])  # the quick test, which nearly all fail
                and len(name) == len(wanted) == len(written)
                and all(written[i] == name[i] or sounds[i] == wanted[i] for i in range(1, len(name)))
            ):
                return name
        return None

    def _is_understood(self, word: str) -> bool:
        return stem(word) in self.known or (stem(word),) in self.lexicon.words

    def _letters_read(self, units: Units) -> Iterator[Units]:
        runs = [(latin, tuple(run)) for latin, run in itertools.groupby(units, _is_latin)]
        choices = [self._meanings(run) if latin else [run] for latin, run in runs]
        for choice in itertools.islice(itertools.product(*choices), MAX_GUESSES):
            yield tuple(itertools.chain(*choice))

    def _meanings(self, run: Units) -> list[Units]:
        if all(map(self._is_understood, run)) and len(run) > 2:
            return [run]
        letters = "".join(run)
        exact = [name for typed, name in self.latin_names if typed == letters]
        if exact or all(map(self._is_understood, run)):
            return exact or [run]
        if len(run) > 1 and (
            near := [name for typed, name in self.latin_names if is_one_slip(letters, typed)]
        ):
            return near
        mended = tuple(itertools.chain(*map(self._mended, run)))
        return [meaning for meaning in (self._from_pinyin(letters), mended) if meaning]

    def _mended(self, word: str) -> Units:
        """The name that is one slip away from a word, or that has it for initials."""
        if self._is_understood(word):
            return (word,)
        exact = (name for typed, name in self.latin_names if typed == word)
        near = (name for typed, name in self.latin_names if len(word) > 5 and is_one_slip(word, typed))
        return next(itertools.chain(exact, near), (word,))

    def _from_pinyin(self, letters: str) -> Units | None:
        """The fewest known words that spell most of the letters. The rest become unknown words."""
        best: list[tuple[int, int, Units]] = [(0, 0, ())]
        for end in range(1, len(letters) + 1):
            cost, lost, words = best[-1]
            options = [(cost + 2, lost + 1, words if words[-1:] == ("xx",) else (*words, "xx"))]
            for start in range(max(0, end - LONGEST_PINYIN), end):
                if word := self.by_pinyin.get(letters[start:end]):
                    cost, lost, words = best[start]
                    options.append((cost + (3 if len(word) == 1 else 1), lost, words + word))
            best.append(min(options))
        _, lost, words = best[-1]
        has_long_word = any(term.end - term.start > 1 for term in self.lexicon.terms(words))
        plausible = lost * 4 <= len(letters) if has_long_word else lost == 0 and len(words) > 2
        return words if plausible else None

    def _completed(self, units: Units) -> list[Units]:
        """The query with its last word finished."""
        if _is_latin(units[-1]):
            return self._completed_letters(units)
        terms = self.lexicon.terms(units)
        if terms and terms[-1].kind not in UNLISTED and len(units) > 1:
            # 秘密下 ends in a known word, but is also the start of a name.
            return [name for name in self.names if len(units) > 2 and name[: len(units)] == units][
                :MAX_GUESSES
            ]
        for start in range(max(0, len(units) - LONGEST_NAME), max(1, len(units) - 1)):
            typed = units[start:]
            if names := [name for name in self.names if name[: len(typed)] == typed]:
                return [units[:start] + name for name in names[:MAX_GUESSES]]
        return []

    def _completed_letters(self, units: Units) -> list[Units]:
        if len(units) > 1 and all(self._is_understood(unit) for unit in units[-2:] if _is_latin(unit)):
            return []
        for start in range(max(0, len(units) - LONGEST_NAME), len(units)):
            letters = "".join(units[start:])
            if any(typed == letters for typed, _ in self.latin_names):
                break
            if _is_latin(letters) and len(letters) >= (3 if start else 2):
                names = dict.fromkeys(name for typed, name in self.latin_names if typed.startswith(letters))
                if names:
                    return [units[:start] + name for name in itertools.islice(names, MAX_GUESSES)]
        return []
