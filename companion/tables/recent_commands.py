"""The last few commands at a table, so that one real event is entered once."""

import time
from collections import deque
from typing import Any, NamedTuple

from rules.core.game import Command, Step
from rules.core.model import Actor, Note, Refusal

ECHO_SECONDS = 10
RUN_SECONDS = 4


class Echo(Refusal):
    """Someone else has just entered the same thing. Sent again with `insist`, it lands."""

    def __init__(self, command: Command, key: str, what: Note | None, first: "Played") -> None:
        self.command, self.key, self.what = command, key, what
        self.theirs = first.what if _names_another(first.what, what) else None
        code = "echo_unlike" if self.theirs else "echo"
        super().__init__(f"{code}_by" if first.name else code, text=first.name or "")


def _names_another(one: Note | None, other: Note | None) -> bool:
    """As when two people record one card, but from different senders."""
    return len({each.args["whom"] for each in (one, other) if each and "whom" in each.args}) > 1


class Played(NamedTuple):
    command: Command
    echoes: frozenset[str]
    person: str
    name: str | None
    at: float
    number: int
    what: Note | None


def _echoes(command: Command, step: Step[Any]) -> frozenset[str]:
    return frozenset(filter(None, (command.echo(), *step.echoes)))


class RecentCommands:
    def __init__(self) -> None:
        self._ids: deque[str] = deque(maxlen=64)
        self._played: deque[Played] = deque(maxlen=16)
        self._run: Played | None = None
        self.count = 0  # of all that have landed

    def has_landed(self, tap: str | None) -> bool:
        return tap in self._ids

    def joined(self, actor: Actor, command: Command) -> Command | None:
        """One command for the last step and this tap, if they are one person's run of taps."""
        run = self._run
        if run and run.person == actor.person and time.monotonic() - run.at < RUN_SECONDS:
            return command.joined(run.command)
        return None

    def refuse_echo(self, actor: Actor, command: Command, step: Step[Any], begun: int | None) -> None:
        """`begun` is the `count` when its sender set about it. What came later is always recent."""
        keys, since = _echoes(command, step), time.monotonic() - ECHO_SECONDS
        for played in reversed(self._played):
            is_recent = played.at > since or (begun is not None and played.number > begun)
            if (same := keys & played.echoes) and played.person != actor.person and is_recent:
                raise Echo(command, min(same), next(iter(step.notes), None), played)

    def landed(
        self,
        tap: str | None,
        actor: Actor,
        name: str | None,
        command: Command,
        step: Step[Any],
        *,
        runs: bool,
    ) -> None:
        self.count += 1
        echoes, what = _echoes(command, step), next(iter(step.notes), None)
        self._played.append(Played(command, echoes, actor.person, name, time.monotonic(), self.count, what))
        self._run = self._played[-1] if runs else None
        if tap:
            self._ids.append(tap)

    def end_run(self) -> None:
        self._run = None

    def forget(self) -> None:
        """After an undo or a new game, the same entry is no longer an echo."""
        self._played.clear()
        self.end_run()
