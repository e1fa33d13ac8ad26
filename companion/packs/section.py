"""One table of a hand-typed file, read so that every refusal says where it arose."""

import contextlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from companion.packs.names import folded, match, quoted
from companion.text import Text
from rules.core.model import Note, Refusal, Words, note

T = TypeVar("T")
_FLAGS = {True: ("true", "yes", "是"), False: ("false", "no", "否")}


def _worded(said: Note) -> Words:
    return Words(Text("zh").note(said, {}), Text("en").note(said, {}))


class BadFile(Refusal):
    """A refusal whose note gives the place in the file, and then the cause."""

    def __init__(self, place: Iterable[Words], cause: Note) -> None:
        self.cause = cause
        path = Words(*(" › ".join(parts) for parts in zip(*place, strict=True)))
        super().__init__("house.at", place=path, cause=_worded(cause))


def bad_line(number: int, cause: Note) -> BadFile:
    return BadFile([_worded(note("house.line", number=number))], cause)


class Section:
    def __init__(self, table: Mapping[str, Any], place: tuple[Words, ...] = ()) -> None:
        self._table = {folded(key): value for key, value in table.items()}
        self._spelt = list(table)
        self._place = place

    @contextlib.contextmanager
    def at(self, key: str | None = None) -> Iterator[None]:
        """Give a refusal raised inside this place."""
        try:
            yield
        except BadFile:
            raise
        except Refusal as refusal:
            place = (*self._place, quoted(key)) if key else self._place
            if not place:
                raise
            raise BadFile(place, refusal.note) from None

    def allow(self, *keys: str, **other_names: Iterable[str]) -> None:
        """Refuse any other key. A key under one of its other names is read as the key itself."""
        known = {key: (key, *other_names.get(key, ())) for key in (*keys, *other_names)}
        table = {}
        for spelling in self._spelt:
            with self.at():
                key = folded(match(spelling, known, "house.key"))
                if key in table:
                    raise Refusal("house.repeated", name=quoted(spelling))
            table[key] = self._table[folded(spelling)]
        self._table = table

    def has(self, key: str) -> bool:
        return folded(key) in self._table

    def _value(self, key: str) -> Any:
        if not self.has(key):
            raise Refusal("house.missing")
        return self._table[folded(key)]

    def _items(self, key: str) -> list[Any]:
        """One item may be written without its list."""
        value = self._table.get(folded(key), [])
        return value if isinstance(value, list) else [value]

    def text(self, key: str, default: str | None = None) -> str:
        with self.at(key):
            return _text(self._value(key)) if default is None or self.has(key) else default

    def number(self, key: str) -> int | None:
        if not self.has(key):
            return None
        with self.at(key):
            try:
                return int(str(self._value(key)).removesuffix(".0"))
            except ValueError:
                raise Refusal("house.not_number") from None

    def choice(self, key: str, known: Mapping[T, Iterable[str]], what: str) -> T:
        with self.at(key):
            value = self._value(key)
            return match(str(value).lower() if isinstance(value, bool) else _text(value), known, what)

    def choices(self, key: str, known: Mapping[T, Iterable[str]], what: str) -> list[T]:
        with self.at(key):
            return [match(name, known, what) for name in dict.fromkeys(map(_text, self._items(key)))]

    def flag(self, key: str) -> bool:
        return self.has(key) and self.choice(key, _FLAGS, "house.value")

    def section(self, key: str) -> "Section":
        with self.at(key):
            table = self._table.get(folded(key), {})
            if not isinstance(table, dict):
                raise Refusal("house.not_table", name=quoted(key))
        return Section(table, (*self._place, quoted(key)))

    def sections(self, key: str, named_by: str) -> Iterator["Section"]:
        """Each `[[key]]`, placed by its number and by what it holds under `named_by`."""
        for number, table in enumerate(self._items(key), 1):
            with self.at(key):
                if not isinstance(table, dict):
                    raise Refusal("house.not_tables", name=quoted(key))
            name = table.get(named_by)
            code = "house.named_item" if isinstance(name, str) and name.strip() else "house.item"
            item = note(code, key=quoted(key), number=number, name=quoted(str(name).strip()))
            yield Section(table, (*self._place, _worded(item)))


def _text(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise Refusal("house.not_text")
    return str(value)
