"""One answer in the lookup."""

from typing import Any

from rules.core.model import Frozen, Source, Words


class Entry(Frozen):
    id: str
    game: str
    title: Words
    text: Words
    source: Source
    links: tuple[str, ...] = ()
    disputed: bool = False  # sources disagree, and the text says how
    case: dict[str, Any] | None = None  # for `companion judge`, with `expect`
    story: Words | None = None  # what the referee's page doesn't show of the case
    section: str = ""
    names: tuple[tuple[str, ...], ...] = ()  # what it defines: a Chinese name each, then its other forms
    asks: tuple[str, ...] = ()  # other ways to put the question, in either language; never shown
    foreign: tuple[str, ...] = ()  # terms of another box: a question that has one gets this entry
    left_out: bool = False  # by the table, which the text says
    assumes: tuple[str, ...] = ()  # entries that must read as printed for this one to hold
    is_card: bool = False  # the text of a card, character or mission
    about: tuple[str, ...] = ()  # the cards that it is a ruling on
    also: tuple[str, ...] = ()  # other cards that it concerns, and is listed under
    parts: tuple[str, ...] = ()  # the entries that it sets side by side, for want of a ruling

    @property
    def subjects(self) -> tuple[str, ...]:
        return (*self.about, *self.also)

    @property
    def is_character(self) -> bool:
        return self.is_card and self.section == "characters"
