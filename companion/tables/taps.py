"""The last few taps at a table, so that one real event is entered once."""

import time
from collections import deque
from typing import NamedTuple

from rules.core.game import Command
from rules.core.model import Actor, Refusal

ECHO_SECONDS = 10
RUN_SECONDS = 4


class Echo(Refusal):
    """Someone else has just entered the same thing. Sent again with `insist`, it lands."""

    def __init__(self, command: Command, first_by: str | None) -> None:
        super().__init__("echo_by" if first_by else "echo", text=first_by or "")
        self.command = command


class Played(NamedTuple):
    command: Command
    person: str
    name: str | None
    at: float


class Taps:
    def __init__(self) -> None:
        self._ids: deque[str] = deque(maxlen=64)
        self._played: deque[Played] = deque(maxlen=16)
        self._run: Played | None = None

    def has_landed(self, tap: str | None) -> bool:
        return tap in self._ids

    def joined(self, actor: Actor, command: Command) -> Command | None:
        """One command for the last step and this tap, if they are one person's run of taps."""
        run = self._run
        if run and run.person == actor.person and time.monotonic() - run.at < RUN_SECONDS:
            return command.joined(run.command)
        return None

    def refuse_echo(self, actor: Actor, command: Command) -> None:
        key, since = command.echo(), time.monotonic() - ECHO_SECONDS
        for played in reversed(self._played) if key else ():
            if played.command.echo() == key and played.person != actor.person and played.at > since:
                raise Echo(command, played.name)

    def landed(
        self, tap: str | None, actor: Actor, name: str | None, command: Command, *, runs: bool
    ) -> None:
        self._played.append(Played(command, actor.person, name, time.monotonic()))
        self._run = self._played[-1] if runs else None
        if tap:
            self._ids.append(tap)

    def end_run(self) -> None:
        self._run = None

    def forget(self) -> None:
        """After an undo or a new game, the same entry is no longer an echo."""
        self._played.clear()
        self.end_run()
