"""TOML as people type it, with errors that give a line and a cause in their language."""

import re
from itertools import accumulate, zip_longest
from typing import Any

import tomli
import tomli_w

from companion.jobs import Job
from companion.packs.names import plain
from companion.packs.section import bad_line
from rules.core.model import Refusal, note

# Strings and comments. One left open ends with its line or the file, for the parser to report.
_VERBATIM = re.compile(
    r'''("""(?:\\[\s\S]|[^"\\]|"(?!""))*+"{0,5}'''
    r"""|'''(?:[^']|'(?!''))*+'{0,5}"""
    # A string opened with the full-width quote of a Chinese keyboard may be closed with either kind.
    r"""|(?:＂["＂]{2}|""＂)(?:\\[\s\S]|[^"＂\\]|["＂](?!["＂]{2}))*+["＂]{0,5}"""
    r"""|(?:＇['＇]{2}|''＇)(?:[^'＇]|['＇](?!['＇]{2}))*+['＇]{0,5}"""
    r"""|＂(?:\\.|[^"＂\\\n])*+["＂]?|＇[^'＇\n]*+['＇]?"""
    r"""|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*+'?|[#＃].*)"""
)
_WIDE_DELIMITERS = re.compile(r"""\A(?:[＂"]{3}|[＇']{3}|[＂＇＃])|(?:[＂"]{3}|[＇']{3}|[＂＇])\Z""")
_CLOSED = re.compile(r"""#.*|(["']{3}+|["']).*\1""", re.DOTALL)
_FENCE = re.compile("^```.*", re.MULTILINE)  # comes along with text that is copied from a page or a chat
_CHINESE_MARKS = str.maketrans("。、【】", ".,[]")
# The parser can't pause, so it gets little more than the fullest house has. Comments count as strings, and
# the structure is every character outside them but spaces.
MAX_STRINGS, MAX_STRUCTURE = 20_000, 100_000
MAX_DOTS = 16  # on a line: the parser's time grows with the square of a key's dots


def _with_plain_delimiters(verbatim: str) -> str:
    """What a string holds is kept as typed."""
    if not verbatim.startswith(("＂", "＇", "＃", '""＂', "''＇")):
        return verbatim
    return _WIDE_DELIMITERS.sub(lambda found: plain(found[0]), verbatim)


def _bare(parts: list[str]) -> list[str]:
    """The file's lines, with no comments and with every string empty."""
    emptied = ('""' * (each[0] != "#") + "\n" * each.count("\n") for each in parts[1::2])
    return "".join(map("".join, zip_longest(parts[::2], emptied, fillvalue=""))).split("\n")


def _is_toml(text: str) -> bool:
    try:
        tomli.loads(text)
    except (RecursionError, ValueError):
        return False
    return True


def _fault(parts: list[str], error: tomli.TOMLDecodeError) -> tuple[int, str]:
    """The line and the cause, from what stands where the parser stopped."""
    text, lines = error.doc, _bare(parts)
    before, at = text[error.pos - error.colno + 1 : error.pos], text[error.pos : error.pos + 1]
    if at != "\n" and not at.isprintable():
        return error.lineno, "control"
    if re.search(r"\\([uUx]\w{0,8}|.)$", before[-10:]) and before[-1] != '"':
        return error.lineno, "backslash"
    # The parser may notice an open string only at the end of the file.
    for start, string in zip(list(accumulate(map(len, parts)))[::2], parts[1::2], strict=False):
        if start < error.pos and not _CLOSED.fullmatch(re.sub(r'\\[\\"]', "", string)):
            return text.count("\n", 0, start) + 1, "open_quote"
    line, above = lines[error.lineno - 1].strip(), "".join(lines[: error.lineno - 1])
    if above.count("[") > above.count("]"):
        return error.lineno, "open_bracket"
    causes = {
        "twice": _is_toml(line),  # wrong only after the lines above
        "heading": line.startswith("["),
        "statement": "=" not in before,
        "open_bracket": "[" in line or "{" in line,
        "value": before.rstrip().endswith("="),
    }
    return error.lineno, next((cause for cause, holds in causes.items() if holds), "trailing")


def parsing(data: bytes) -> Job[dict[str, Any]]:
    try:
        text = re.sub("\r\n?", "\n", data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise bad_line(error.object.count(b"\n", 0, error.start) + 1, note("house.encoding")) from None
    parts = _VERBATIM.split(text, MAX_STRINGS)
    if sum(len(part) - part.count(" ") for part in parts[::2]) > MAX_STRUCTURE:
        raise Refusal("house.too_busy")
    yield
    # Outside strings, letter case and width mean nothing here: `Format　＝ １` and `True` read as meant.
    parts[::2] = (_FENCE.sub("", plain(part).translate(_CHINESE_MARKS)) for part in parts[::2])
    parts[1::2] = map(_with_plain_delimiters, parts[1::2])
    for number, line in enumerate(_bare(parts), 1):
        if line.count(".") >= MAX_DOTS:
            raise bad_line(number, note("house.syntax.statement"))
    yield
    try:
        table = tomli.loads("".join(parts))
    except tomli.TOMLDecodeError as error:
        number, cause = _fault(parts, error)
        raise bad_line(number, note(f"house.syntax.{cause}")) from None
    except (RecursionError, ValueError):  # hundreds of brackets, or thousands of digits
        raise Refusal("house.not_house_file") from None
    yield
    return table


def written(table: dict[str, Any], path: str = "") -> str:
    """Every list of tables as `[[headers]]`, so that another can be added by hand at the end of the file."""
    plain, nested = {}, []
    for key, value in table.items():
        if isinstance(value, dict):
            nested.append(f"\n[{path}{key}]\n{written(value, f'{path}{key}.')}")
        elif isinstance(value, list) and all(isinstance(each, dict) for each in value):
            nested += [f"\n[[{path}{key}]]\n{written(each, f'{path}{key}.')}" for each in value]
        elif value is not None:
            plain[key] = value
    return tomli_w.dumps(plain, multiline_strings=True) + "".join(nested)
