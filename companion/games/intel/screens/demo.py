"""Reads a box's demo from seeds/GAME/demo/script.toml."""

import functools
from typing import Any, Literal

from companion import seeding
from companion.games.intel.screens.ask import at_table
from companion.games.intel.screens.shared.pieces import public_of
from companion.ui import kit
from companion.ui.demo.script import Beat, Script, Send
from companion.ui.ui import Ui
from rules.core.game import DRAWS, Command
from rules.core.model import Frozen, SeatId
from rules.intel import commands

SENTENCE = "demo.sentence"


class _Step(Frozen):
    """A command of rules/intel/commands.py. With no `by`, the table screen sends it."""

    do: str
    by: SeatId | None = None
    fields: dict[str, Any] = {}

    def command(self, ui: Ui) -> Command:
        kind: type[Command] = getattr(commands, self.do)
        aim = {"pending": public_of(ui).pending[0].id} if kind is commands.Confirm else {}
        return kind.model_validate(self.fields | aim)


class _Beat(Frozen):
    caption: str
    seconds: float
    steps: tuple[_Step, ...] = ()
    shows: Literal["identity", "question", "ruling"] | None = None

    def play(self, phone: Ui, send: Send) -> None:
        for step in self.steps:
            send(step.command(phone), step.by)
            phone.look()
        if self.shows in ("question", "ruling"):
            asking = at_table.opened(phone.sight.game, phone, None)
            assert isinstance(asking, at_table.TableAsk)
            asking.search.field = kit.Field(phone.t(SENTENCE))
            asking(phone)  # reads it
            if self.shows == "ruling":
                asking.share(phone)
            else:
                phone.open(asking)

    def ready(self) -> Beat:
        phone: Any = {"identity": "held", "question": "open"}.get(self.shows or "")
        return Beat(f"demo.says.{self.caption}", self.seconds, self.play, phone)


class _Script(Frozen):
    options: dict[str, Any]
    names: tuple[str, ...]
    shuffle: tuple[int, ...]
    beats: tuple[_Beat, ...]


@functools.cache
def script(game: str) -> Script:
    read = _Script.model_validate(seeding.read(seeding.SEEDS / game / "demo" / "script.toml"))
    names = [f"demo.name.{each}" for each in read.names]
    draws = (*read.shuffle, *range(len(read.shuffle), DRAWS))
    return Script(game, read.options, names, draws, [beat.ready() for beat in read.beats])
