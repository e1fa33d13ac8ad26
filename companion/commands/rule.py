"""`companion rule`: the lookup, in the terminal."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from companion.games.intel.sentences.answer import InvalidSeats, ruling_record
from companion.games.registry import PACKS
from companion.house.model import House
from companion.lookup.lexicon import split
from companion.lookup.library import GUESSES_SHOWN, MAX_QUERY, Library, library_for
from companion.lookup.sources import Citation, Claim, citation_of
from companion.packs.boxes import game_names, one_of_each
from companion.packs.entry import Entry
from companion.storage import data_folder
from companion.storage.database import StoreError
from companion.text import Text

SHOWN_IN_FULL = 3


class Lang(StrEnum):
    zh = "zh"
    en = "en"


def rule(
    query: Annotated[
        list[str],
        typer.Argument(help=f"A question, a name, pinyin or an argument, up to {MAX_QUERY} characters."),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list, best first.")] = False,
    game: Annotated[str | None, typer.Option(help="Search one game, given by its id or name.")] = None,
    seats: Annotated[
        str | None,
        typer.Option(
            help="For an argument: the names counter-clockwise, with commas between them. "
            "The first has the turn, and NAME=CHARACTER is a face-up character."
        ),
    ] = None,
    lang: Annotated[Lang, typer.Option(case_sensitive=False, help="The answers' language.")] = Lang.zh,
    data_dir: Annotated[
        Path | None, typer.Option(help="The server's data folder, for the table's edits and rulings.")
    ] = None,
) -> None:
    """Look up a rule in your own words, or say who played what and get the ruling."""
    text = Text("en" if lang is Lang.en else "zh")
    question = " ".join(query).strip()
    if len(question) > MAX_QUERY:
        _refuse(text("rule.too_long", length=len(question), limit=MAX_QUERY))
    only = None if game is None else game_id(game, text)
    house = _house(data_dir, text)
    try:
        ruling = ruling_record(question, only, seats, house, text)
    except InvalidSeats as error:
        _refuse(_printable(f"--seats: {error}"))
    library = library_for(house)
    answers, sure, other_box = library.find(question, only)
    if other_box:
        typer.echo(_printable(other_box.sentence(text)), err=as_json)
        if only:
            typer.echo(text("rule.ask_there", game=other_box.games[0]), err=as_json)
    if as_json:
        records = [*([ruling] if ruling else []), *(_record(entry, text) for entry in answers)]
        typer.echo(json.dumps(records, ensure_ascii=False).encode(errors="replace"))
    elif ruling:
        typer.echo(_readable_ruling(ruling, answers, text))
    elif sure:
        typer.echo(_readable(answers, text))
    elif answers:
        typer.echo(
            "\n".join([text("rule.unsure"), *(_heading(each, text) for each in answers[:GUESSES_SHOWN])])
        )
    elif not other_box:
        typer.echo(_printable(_index(library, [only] if only else one_of_each(), text)))


def _house(data_dir: Path | None, text: Text) -> House:
    database = (data_dir or data_folder.default_folder()) / data_folder.DATABASE
    try:
        if database.expanduser().exists():
            return data_folder.stored_house(database.expanduser())
    except (StoreError, OSError, RuntimeError):  # the last is a ~name that is nobody's
        typer.echo(_printable(text("rule.no_edits", path=str(database))), err=True)
        return House()
    if data_dir:
        _refuse(_printable(text("rule.no_data", path=str(data_dir))))
    return House()


def _printable(words: str) -> str:
    """What a table wrote must not steer the terminal."""
    return "".join(each if each.isprintable() or each == "\n" else " " for each in words)


def _refuse(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(2)


def game_id(typed: str, text: Text) -> str:
    for id, names in game_names().items():
        if split(typed) in map(split, names):
            return id
    games = text.listing([f"{id} ({text.term(id)})" for id in PACKS])
    _refuse(text("rule.unknown_game", game=repr(typed[:40]), games=games))


def _record(entry: Entry, text: Text) -> dict[str, object]:
    title, body = text.of(entry.title), text.of(entry.text)
    record = {"id": entry.id, "game": entry.game, "title": title, "text": body, "source": entry.source}
    citation = citation_of(entry)
    return {**record, **({"sources": _cited(citation, text)} if citation else {})}


def _cited(citation: Citation, text: Text) -> dict[str, object]:
    def claim(each: Claim) -> dict[str, object]:
        return {"says": text.of(each.says), "by": citation.names(each)}

    differences = [
        {"subject": text.of(each.subject), "ours": claim(each.ours), "others": [*map(claim, each.others)]}
        for each in citation.differences
    ]
    return {"grounds": [*map(claim, citation.grounds)], "differences": differences}


def _cited_lines(citation: Citation, text: Text) -> list[str]:
    def claim(each: Claim) -> str:
        names = text.listing(citation.names(each))
        return text("rule.claim", says=each.says, by=names) if names else text.of(each.says)

    return [
        *(text("rule.ground", claim=claim(each)) for each in citation.grounds),
        *(
            text(
                "rule.difference",
                subject=each.subject,
                ours=claim(each.ours),
                others=" / ".join(map(claim, each.others)),
            )
            for each in citation.differences
        ),
    ]


def _heading(entry: Entry, text: Text) -> str:
    source = text.term(entry.source)
    source = text("rule.disputed", source=source) if entry.disputed else source
    return _printable(text("rule.heading", title=entry.title, game=text.term(entry.game), source=source))


def _readable_ruling(record: dict[str, Any], related: list[Entry], text: Text) -> str:
    headline, _, why = _printable(record["text"]).partition("\n")
    blocks = [f"{typer.style(headline, bold=True)}\n{why}"]
    if record["ruling"]:
        blocks.append(_printable("\n".join(f"  {line}" for line in record["ruling"]["why"])))
    if titles := [text.of(entry.title) for entry in related[:GUESSES_SHOWN]]:
        blocks.append(_printable(text("rule.related", titles=" / ".join(titles))))
    return "\n\n".join(blocks)


def _readable(answers: list[Entry], text: Text) -> str:
    blocks = [
        f"{typer.style(_heading(entry, text), bold=True)}\n{_printable(text.of(entry.text))}"
        for entry in answers[:SHOWN_IN_FULL]
    ]
    if citation := citation_of(answers[0]):
        blocks[0] += "".join(f"\n  {line}" for line in _cited_lines(citation, text))
    if others := [text.of(entry.title) for entry in answers[SHOWN_IN_FULL:]]:
        blocks.append(_printable(text("rule.related", titles=" / ".join(others))))
    return "\n\n".join(blocks)


def _index(library: Library, games: list[str], text: Text) -> str:
    lines = [text("rule.nothing")]
    for game in games:
        for heading, entries in library.index(game):
            if titles := [text.of(entry.title) for entry in entries if entry.names]:
                lines.append(
                    text("rule.section", game=text.term(game), heading=heading, titles=text.listing(titles))
                )
    return "\n".join(lines)
