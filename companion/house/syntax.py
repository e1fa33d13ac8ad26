"""TOML as people type it, with errors that give a line and a cause in their language."""

import re
import tomllib
import unicodedata
from typing import Any

import tomli_w

from companion.house.section import bad_line
from rules.core.model import Refusal, note

# Strings and comments. One left open ends with its line or the file, for the parser to report.
_VERBATIM = re.compile(
    r'''("""(?:\\[\s\S]|[^"\\]|"(?!""))*+"{0,5}'''
    r"""|'''(?:[^']|'(?!''))*+'{0,5}"""
    r"""|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*+'?|#.*)"""
)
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
    "Expected ']": "open_bracket",
    "Invalid value": "value",
    "Expected newline": "trailing",
}
# The parser's time grows with the square of a key's dots.
_TOO_DEEP = re.compile(r"^(?:[^.\n]*+\.){16}", re.MULTILINE)


def _line_at(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1


def parse(data: bytes) -> dict[str, Any]:
    try:
        text = data.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError as error:
        raise bad_line(error.object.count(b"\n", 0, error.start) + 1, note("house.encoding")) from None
    parts = _VERBATIM.split(text)
    # Outside strings, letter case and width mean nothing here: `Format　＝ １` and `True` read as meant.
    parts[::2] = [unicodedata.normalize("NFKC", part).lower() for part in parts[::2]]
    bare = "".join("\n" * part.count("\n") if index % 2 else part for index, part in enumerate(parts))
    if deep := _TOO_DEEP.search(bare):
        raise bad_line(_line_at(bare, deep.start()), note("house.syntax.statement"))
    try:
        return tomllib.loads("".join(parts))
    except tomllib.TOMLDecodeError as error:
        cause = next((cause for start, cause in _CAUSES.items() if str(error).startswith(start)), "statement")
        line = re.search(r"\(at line (\d+), column \d+\)$", str(error))
        # What runs on to the end of the file was opened by the last string.
        opened = len(text) - len("".join(parts[-2:])) if cause == "open_quote" else len(text.rstrip())
        raise bad_line(
            int(line[1]) if line else _line_at(text, opened), note(f"house.syntax.{cause}")
        ) from None
    except (RecursionError, ValueError):  # hundreds of brackets, or thousands of digits
        raise Refusal("house.not_house_file") from None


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
