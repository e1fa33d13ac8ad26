"""`companion judge`: the referee's rulings on a file of cases."""

import io
import json
import re
import sys
from pathlib import Path
from typing import IO, Annotated

import typer

from companion.commands.rule import game_id
from companion.games.intel.cases import case_file
from companion.games.intel.cases.case_format import InvalidCase
from companion.games.intel.cases.cases import Cases
from companion.games.intel.pack import EditionPack
from companion.games.registry import PACKS
from companion.text import Language, Text
from rules.intel.ask.judging import Ruling

# Control characters, line separators, direction overrides and halves of surrogate pairs.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def _print(lines: list[str], *, err: bool = False) -> None:
    """As UTF-8 whatever the console's code page. The escapes are JSON's, so JSON stays valid."""
    safe = (UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", line) for line in lines)
    typer.echo("\n".join(safe).encode(), err=err)


def _readable(cases: Cases, number: int, ruling: Ruling, text: Text) -> list[str]:
    summary = cases.summary(ruling, text)
    lines = [text("judge.heading", line=number)]
    reasons = list(zip(cases.reasons(ruling), summary["why"], strict=True))
    for note, sentence in reasons:
        if note is ruling.refusal:
            sentence = text("judge.refused", step=summary["refused"] + 1, why=sentence)
        if note.source:
            sentence = text("judge.sourced", sentence=sentence, source=text.term(note.source))
        lines.append(f"  {sentence}")
    for key in ("turn", "priority", "intel_at", "dying", "dead", "shown", "winners"):
        if seats := summary.get(key):
            names = text.listing(seats) if isinstance(seats, list) else seats
            lines.append("  = " + text(f"judge.{key}", names=names))
    return [*lines, ""]


def _judge_all(cases: Cases, source: IO[str], text: Text, *, as_json: bool) -> bool:
    """Print every ruling, and say whether all lines were valid."""
    box, valid, empty = cases.printed_box(), True, True
    for number, case in case_file.read(source):
        empty = False
        try:
            if isinstance(case, InvalidCase):
                raise case
            ruling = cases.ruling(case, box)
        except InvalidCase as error:
            _print([text("judge.invalid", line=number, why=error.worded(text))], err=True)
            valid = False
            continue
        if as_json:
            _print([json.dumps(cases.summary(ruling, text), ensure_ascii=False)])
        else:
            _print(_readable(cases, number, ruling, text))
    if empty:
        _print([text("judge.no_cases")], err=True)
    return valid


def _cases(typed: str, text: Text) -> Cases:
    game = game_id(typed, text)
    boxes = {id: pack.cases for id, pack in PACKS.items() if isinstance(pack, EditionPack)}
    if game not in boxes:
        _print([text("judge.no_referee", game=text.term(game), games=text.listing(list(boxes)))], err=True)
        raise typer.Exit(2)
    return boxes[game]


def judge(
    file: Annotated[str, typer.Argument(metavar="FILE", help="One JSON case a line; - is standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON ruling a line.")] = False,
    lang: Annotated[Language, typer.Option(help="The language to answer in.", case_sensitive=False)] = "zh",
    game: Annotated[str, typer.Option(help="The box, given by its id or name.")] = "fengsheng",
) -> None:
    """Rule on 风声 cases: what resolves, who gets the intel, who dies and wins, and why."""
    text = Text(lang)
    cases = _cases(game, text)
    text = text.at(cases.edition.id)
    try:
        raw = sys.stdin.buffer if file == "-" else Path(file).open("rb")  # noqa: SIM115
    except OSError as error:
        why = text("note.house.no_file" if isinstance(error, FileNotFoundError) else "note.house.unreadable")
        _print([text("judge.fault.at", place=file, cause=why)], err=True)
        raise typer.Exit(2) from None
    # Bytes that aren't UTF-8 get through here, so that only their own line is refused.
    with io.TextIOWrapper(raw, encoding="utf-8-sig", errors="surrogateescape") as source:
        valid = _judge_all(cases, source, text, as_json=as_json)
    if not valid:
        raise typer.Exit(2)
