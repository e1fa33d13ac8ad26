"""`companion judge`: the referee's rulings on a file of cases."""

import io
import json
import re
import sys
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import IO, Annotated, Any

import typer

from companion.games.fengsheng import cases
from companion.games.fengsheng.box import printed_box
from companion.games.fengsheng.case_format import InvalidCase
from companion.text import Text
from rules.fengsheng import ask

MAX_LINE = 1_000_000
# Control characters, line separators, direction overrides and halves of surrogate pairs.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Lang(StrEnum):
    zh = "zh"
    en = "en"


def _print(lines: list[str], *, err: bool = False) -> None:
    """As UTF-8 whatever the console's code page. The escapes are JSON's, so JSON stays valid."""
    safe = (UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", line) for line in lines)
    typer.echo("\n".join(safe).encode(), err=err)


def _lines(source: IO[str]) -> Iterator[str]:
    """Never more than a little over `MAX_LINE` characters of each."""
    while line := source.readline(MAX_LINE + 1):
        yield line
        while line and not line.endswith("\n"):
            line = source.readline(MAX_LINE)


def _case(line: str) -> Any:
    if len(line.removesuffix("\n")) > MAX_LINE:
        raise InvalidCase(f"longer than {MAX_LINE:,} characters")
    try:
        return json.loads(line.encode().decode("utf-8-sig").strip())
    except UnicodeError:
        raise InvalidCase("not UTF-8 text: save the file as UTF-8") from None
    except json.JSONDecodeError as error:
        raise InvalidCase(f"not JSON ({error.msg}, column {error.colno}): write one case a line") from None
    except (RecursionError, ValueError):
        raise InvalidCase("nested too deeply, or holds a number that is too long") from None


def _readable(number: int, ruling: ask.Ruling, text: Text) -> list[str]:
    summary = cases.summary(ruling, text)
    lines = [text("judge.heading", line=number)]
    reasons = list(zip(cases.reasons(ruling), summary["why"], strict=True))
    for note, sentence in reasons:
        if note is ruling.refusal:
            sentence = text("judge.refused", step=summary["refused"] + 1, why=sentence)
        if note.source:
            sentence = text("judge.sourced", sentence=sentence, source=text.term(note.source))
        lines.append(f"  {sentence}")
    for key in ("turn", "priority", "intel_at", "dead", "winners"):
        if seats := summary[key]:
            names = text.listing(seats) if isinstance(seats, list) else seats
            lines.append("  = " + text(f"judge.{key}", names=names))
    return [*lines, ""]


def _judge_all(source: IO[str], text: Text, *, as_json: bool) -> bool:
    """Print every ruling, and say whether all lines were valid."""
    box, valid, empty = printed_box(), True, True
    for number, line in enumerate(_lines(source), 1):
        if line.isspace() and len(line) <= MAX_LINE:
            continue
        empty = False
        try:
            ruling = ask.judge(*cases.scene_and_steps(_case(line), box))
        except InvalidCase as error:
            _print([f"line {number}: {error}"[:400]], err=True)
            valid = False
            continue
        if as_json:
            _print([json.dumps(cases.summary(ruling, text), ensure_ascii=False)])
        else:
            _print(_readable(number, ruling, text))
    if empty:
        _print(["the input holds no cases"], err=True)
    return valid


def judge(
    file: Annotated[str, typer.Argument(metavar="FILE", help="One JSON case a line; - is standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON ruling a line.")] = False,
    lang: Annotated[Lang, typer.Option(help="The language of the explanations.")] = Lang.zh,
) -> None:
    """Rule on 风声再临 cases: what resolves, who gets the intel, who dies and wins, and why."""
    try:
        raw = sys.stdin.buffer if file == "-" else Path(file).open("rb")  # noqa: SIM115
    except OSError as error:
        _print([f"cannot read {file}: {error.strerror}"], err=True)
        raise typer.Exit(2) from None
    # Bytes that aren't UTF-8 get through here, so that only their own line is refused.
    with io.TextIOWrapper(raw, encoding="utf-8-sig", errors="surrogateescape") as source:
        valid = _judge_all(source, Text("en" if lang is Lang.en else "zh"), as_json=as_json)
    if not valid:
        raise typer.Exit(2)
