"""TOML as people type it, with errors that give a line and a cause in their language."""

import re
import tomllib
from typing import Any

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
_CHINESE_MARKS = str.maketrans("。、【】", ".,[]")
_CAUSES = {
    "Cannot overwrite": "twice",
    "Cannot declare": "twice",
    "Cannot mutate": "twice",
    "Cannot redefine": "twice",
    "Duplicate": "twice",
    "Illegal character '\\n'": "open_quote",
    "Found invalid character '\\n'": "open_quote",
    "Unterminated": "open_quote",
    "Expected \"'": "open_quote",
    "Illegal character": "control",
    "Found invalid character": "control",
    "Unescaped": "backslash",
    "Invalid hex": "backslash",
    "Escaped character": "backslash",
    "Unclosed": "open_bracket",
    "Expected ']": "heading",
    "Invalid value": "value",
    "Expected newline": "trailing",
}
# The parser can't pause, so it gets little more than the fullest house has. Comments count as strings, and
# the structure is every character outside them but spaces.
MAX_STRINGS, MAX_STRUCTURE = 20_000, 100_000
# The parser's time grows with the square of a key's dots.
_TOO_DEEP = re.compile(r"^(?:[^.\n]*+\.){16}", re.MULTILINE)


def _line_left_open(parts: list[str], cause: str) -> int:
    """The parser says only that it reached the end of the file. For a string, look for its start."""
    if cause != "open_quote":
        return "".join(parts).rstrip().count("\n") + 1
    unclosed = (i for i in range(1, len(parts), 2) if not parts[i][1:].endswith(parts[i][0]))
    first = next((i for i in unclosed if parts[i][0] != "#"), len(parts) - 2)
    return "".join(parts[:first]).count("\n") + 1


def _with_plain_delimiters(verbatim: str) -> str:
    """What a string holds is kept as typed."""
    if not verbatim.startswith(("＂", "＇", "＃", '""＂', "''＇")):
        return verbatim
    return _WIDE_DELIMITERS.sub(lambda found: plain(found[0]), verbatim)


def _cause(error: tomllib.TOMLDecodeError, line: str) -> str:
    cause = next((cause for start, cause in _CAUSES.items() if str(error).startswith(start)), "statement")
    if cause == "twice" and line.lstrip().startswith("["):
        # The parser looks up as much of a heading as it could read, before it minds the rest.
        try:
            tomllib.loads(line)
        except tomllib.TOMLDecodeError:
            return "heading"
    return cause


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
    parts[::2] = (plain(part).translate(_CHINESE_MARKS) for part in parts[::2])
    parts[1::2] = map(_with_plain_delimiters, parts[1::2])
    bare = "".join("\n" * part.count("\n") if index % 2 else part for index, part in enumerate(parts))
    if deep := _TOO_DEEP.search(bare):
        raise bad_line(bare.count("\n", 0, deep.start()) + 1, note("house.syntax.statement"))
    yield
    try:
        table = tomllib.loads("".join(parts))
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"\(at line (\d+), column \d+\)$", str(error))
        cause = _cause(error, "".join(parts).split("\n")[int(line[1]) - 1 if line else -1])
        number = int(line[1]) if line else _line_left_open(parts, cause)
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
