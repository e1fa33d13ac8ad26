"""Finding the cases in a file: one a line, laid out over several lines, or in one JSON array."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from companion.games.intel.cases.case_format import InvalidCase
from companion.packs.names import quoted

MAX_CHARACTERS = 1_000_000

Found = tuple[int, Any]  # a line's number, and the case that starts there or else an `InvalidCase`

# Bytes that didn't decode, and the zeros that UTF-16 leaves between letters.
_NOT_UTF8 = re.compile("[\x00\ud800-\udfff]")
_OPENS_ARRAY = re.compile(r"\s*\[\s*(\{|$)")
_OPENS_CASE = re.compile(r'\s*\{.*"seats"', re.IGNORECASE)
_BETWEEN_ITEMS = re.compile(r"[\s,]*")
_OPEN_QUOTE = re.compile(r'"(?:\\.|[^"\\])*+\\?\Z')
_SPARE_COMMA = re.compile(r",\s*[]}]")
_ASCII_FOR = dict(zip("，、：“”＂‘’｛｝［］【】", ',,:"""""{}[][]', strict=True))


def _lines(source: IO[str]) -> Iterator[str]:
    """Never more than a little over `MAX_CHARACTERS` of each."""
    while line := source.readline(MAX_CHARACTERS + 1):
        yield line.removeprefix("\ufeff")  # files that were joined each bring their own mark
        while line and not line.endswith("\n"):
            line = source.readline(MAX_CHARACTERS)


def _runs_on(line: str) -> bool:
    """Whether a line leaves a bracket open. One inside a name doesn't count."""
    bare = re.sub(r'"(?:\\.|[^"\\])*+"?', "", line)
    return len(line) <= MAX_CHARACTERS and sum(map(bare.count, "[{")) > sum(map(bare.count, "]}"))


def _starts_afresh(line: str, last: str) -> bool:
    return bool(_OPENS_CASE.match(line)) or (line.startswith("{") and not last.rstrip().endswith(("[", ",")))


def _passages(source: IO[str]) -> Iterator[tuple[int, str]]:
    """Each line, joined to those that carry it on, so that one fault gets one message."""
    start, held, size, is_array = 0, list[str](), 0, False
    for number, line in enumerate(_lines(source), 1):
        if held and (is_array or not _starts_afresh(line, held[-1])):
            if size <= MAX_CHARACTERS + 1:
                held.append(line)
                size += len(line)
            continue
        if held:
            yield start, "".join(held)
            held = []
        if _runs_on(line):
            start, held, size, is_array = number, [line], len(line), bool(_OPENS_ARRAY.match(line))
        elif line.strip() or len(line) > MAX_CHARACTERS:
            yield number, line
    if held:
        yield start, "".join(held)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key is kept apart by a space, for the format to refuse if it is one that matters."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        found[f"{key} " if key in found else key] = value
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_object)


def _syntax_fault(error: json.JSONDecodeError) -> InvalidCase:
    text, at = error.doc, error.pos
    if at == len(text) or _OPEN_QUOTE.match(text, at) or text[at] == "\n":
        return InvalidCase("unclosed")
    if text[at] in _ASCII_FOR:
        wanted = quoted(_ASCII_FOR[text[at]])
        return InvalidCase("wide_mark", column=error.colno, found=quoted(text[at]), wanted=wanted)
    if _SPARE_COMMA.match(text, len(text[: at + 1].rstrip("]}").rstrip()) - 1):
        return InvalidCase("spare_comma", column=error.colno)
    return InvalidCase("not_json", column=error.colno, found=quoted(text[at:].partition("\n")[0], 12))


def _items(line: int, array: str) -> Iterator[Found]:
    end = array.index("[") + 1
    while (gap := _BETWEEN_ITEMS.match(array, end)) and array[gap.end()] != "]":
        line += gap[0].count("\n")
        case, end = _DECODER.raw_decode(array, gap.end())
        yield line, case
        line += array.count("\n", gap.end(), end)


def _decoded(line: int, passage: str) -> list[Found]:
    if len(passage.removesuffix("\n")) > MAX_CHARACTERS:
        return [(line, InvalidCase("too_long", limit=f"{MAX_CHARACTERS:,}"))]
    text = passage.strip().rjust(len(passage.rstrip()))  # any kind of space may pad it, and columns stay true
    try:
        value = _DECODER.decode(text)
        is_array = isinstance(value, list) and any(isinstance(each, dict) for each in value)
        return list(_items(line, text)) if is_array else [(line, value)]
    except json.JSONDecodeError as error:
        return [(line + error.lineno - 1, _syntax_fault(error))]
    except (RecursionError, ValueError):
        return [(line, InvalidCase("too_deep"))]


def read(source: IO[str]) -> Iterator[Found]:
    """`source` lets bytes that aren't UTF-8 through as surrogates, so that the other lines are still read."""
    encoding_named = False
    for line, passage in _passages(source):
        if not (bad := _NOT_UTF8.search(passage)):
            yield from _decoded(line, passage)
        elif not encoding_named:
            encoding_named = True
            yield line + passage.count("\n", 0, bad.start()), InvalidCase("encoding")
