"""`companion rule`: the lookup, in the terminal."""

import json
from enum import StrEnum
from typing import Annotated, NoReturn

import typer

from companion.games.registry import PACKS
from companion.house.model import House
from companion.lookup.entry import Entry
from companion.lookup.lexicon import split
from companion.lookup.library import MAX_QUERY, Library, library_for
from companion.text import Text, catalogue

SHOWN_IN_FULL = 3


class Lang(StrEnum):
    zh = "zh"
    en = "en"


def rule(
    query: Annotated[
        list[str], typer.Argument(help=f"A question, name or pinyin, up to {MAX_QUERY} characters.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list, best first.")] = False,
    game: Annotated[str | None, typer.Option(help="Search one game, given by its id or name.")] = None,
    lang: Annotated[Lang, typer.Option(case_sensitive=False, help="The answers' language.")] = Lang.zh,
) -> None:
    """Look up a rule in your own words."""
    text = Text("en" if lang is Lang.en else "zh")
    question = " ".join(query).strip()
    if len(question) > MAX_QUERY:
        _refuse(text("rule.too_long", length=len(question), limit=MAX_QUERY))
    only = None if game is None else _game_id(game, text)
    library = library_for(House())
    answers = library.search(question, only)
    if as_json:
        typer.echo(json.dumps([_record(entry, text) for entry in answers], ensure_ascii=False).encode())
    elif answers:
        typer.echo(_readable(answers, text))
    else:
        typer.echo(_index(library, [only] if only else list(PACKS), text))


def _refuse(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(2)


def _game_id(typed: str, text: Text) -> str:
    for id in PACKS:
        if split(typed) in map(split, (id, *catalogue()[f"term.{id}"])):
            return id
    games = text.listing([f"{id} ({text.term(id)})" for id in PACKS])
    _refuse(text("rule.unknown_game", game=repr(typed[:40]), games=games))


def _record(entry: Entry, text: Text) -> dict[str, str]:
    title, body = text.of(entry.title), text.of(entry.text)
    return {"id": entry.id, "game": entry.game, "title": title, "text": body, "source": entry.source}


def _readable(answers: list[Entry], text: Text) -> str:
    blocks = []
    for entry in answers[:SHOWN_IN_FULL]:
        source = text.term(entry.source)
        source = text("rule.disputed", source=source) if entry.disputed else source
        heading = text("rule.heading", title=entry.title, game=text.term(entry.game), source=source)
        blocks.append(f"{typer.style(heading, bold=True)}\n{text.of(entry.text)}")
    if others := [text.of(entry.title) for entry in answers[SHOWN_IN_FULL:]]:
        blocks.append(text("rule.related", titles=" / ".join(others)))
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
