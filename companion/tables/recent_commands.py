"""The last few commands at a table, so that one real event is entered once."""

import time
from collections import deque
from typing import Any, NamedTuple

from rules.core.game import Command, Entry, Step
from rules.core.model import Actor, Argument, Note, Refusal

REPEAT_SECONDS, OWN_REPEAT_SECONDS = 10, 3
RUN_SECONDS = 4
UNSEEN_SECONDS = 10  # no turn is played so fast, so the two entries may be in either order
UNSEEN_ON_SHEET_SECONDS = 30  # whoever opened it was about to enter something that had already happened
REMEMBERED = 16


class AlreadyEntered(Refusal):
    """The same thing has just been entered. Sent again with `insist`, it lands."""

    def __init__(self, command: Command, key: str, step: Step[Any], first: "Played", is_own: bool) -> None:
        self.command, self.key, self.what, self.is_own = command, key, next(iter(step.notes), None), is_own
        self.theirs: Note | None = None
        code, args = "echo", dict[str, Argument](text=first.name or "")
        if first.entry and step.entry and first.entry.card == step.entry.card:
            self.what = first.entry.what  # the new entry names the next sender, who may have sent nothing
            code, args["number"] = "echo_turn", first.entry.turn
        elif first.entry and step.entry:
            code, self.theirs = "echo_unlike", first.entry.what
        elif _differs(first.what, self.what) and not (is_own or step.is_like_last):
            code, self.theirs = "echo_unlike", first.what
        if is_own:
            super().__init__("echo_unlike_own" if self.theirs else "echo_own")
        else:
            super().__init__(f"{code}_by" if first.name else code, None, None, **args)


def _differs(one: Note | None, other: Note | None) -> bool:
    """As when two people record one card, but in different colours."""
    if not one or not other:
        return False
    named = {name: each for name, each in one.args.items() if not isinstance(each, int)}  # totals run on
    return any(other.args.get(name, each) != each for name, each in named.items())


class Played(NamedTuple):
    command: Command
    echoes: frozenset[str]
    person: str
    name: str | None
    at: float
    number: int
    position: int  # of its step, in the game's history
    what: Note | None
    entry: Entry | None
    asked: set[str]  # the people who have been asked whether they meant this one


def _echoes(command: Command, step: Step[Any]) -> frozenset[str]:
    return frozenset(filter(None, (command.echo(), *step.echoes)))


class RecentCommands:
    def __init__(self) -> None:
        self._ids: deque[str] = deque(maxlen=64)
        self._played: list[Played] = []
        self._undone: list[Played] = []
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

    def unseen_by(self, actor: Actor, begun: int | None) -> Command | None:
        """Somebody else's command, if it landed after any `begun` and less than a turn ago."""
        seconds = UNSEEN_SECONDS if begun is None else UNSEEN_ON_SHEET_SECONDS
        others = (
            each for each in self._played[-1:] if each.person != actor.person and each.number > (begun or 0)
        )
        return next((each.command for each in others if time.monotonic() - each.at < seconds), None)

    def refuse_repeat(
        self, actor: Actor, command: Command, step: Step[Any], begun: int | None, *, counts: bool
    ) -> None:
        """`begun` is the `count` when its sender set about it. What others did later is always recent.

        One who `counts` enters the same thing many times on purpose.
        """
        keys, now = _echoes(command, step), time.monotonic()
        latest = next((each for each in reversed(self._played) if keys & each.echoes), None)
        for played in reversed(self._played):
            if is_own := played.person == actor.person:
                seconds = REPEAT_SECONDS if step.is_like_last else OWN_REPEAT_SECONDS
                is_recent = not counts and now - played.at < seconds
            else:
                is_recent = now - played.at < REPEAT_SECONDS or (begun is not None and played.number > begun)
                is_recent |= (
                    step.is_like_last and played is latest and not self._is_old_news(actor, played, step)
                )
            if (same := keys & played.echoes) and is_recent:
                played.asked.add(actor.person)
                raise AlreadyEntered(command, min(same), step, played, is_own)

    def _is_old_news(self, actor: Actor, played: Played, step: Step[Any]) -> bool:
        """A whole turn has passed since, and this person has been asked about it or has entered more."""
        has_acted = any(each.person == actor.person and each.number > played.number for each in self._played)
        is_old = played.entry and step.entry and step.entry.turn - played.entry.turn > 1
        return bool(is_old) and (has_acted or actor.person in played.asked)

    def landed(
        self,
        tap: str | None,
        actor: Actor,
        name: str | None,
        command: Command,
        step: Step[Any],
        position: int,
        *,
        runs: bool,
    ) -> None:
        self.count += 1
        echoes, what = _echoes(command, step), next(iter(step.notes), None)
        played = Played(
            command,
            echoes,
            actor.person,
            name,
            time.monotonic(),
            self.count,
            position,
            what,
            step.entry,
            set(),
        )
        self._played, self._undone = [*self._played, played][-REMEMBERED:], []
        self._run = played if runs else None
        if tap:
            self._ids.append(tap)

    def end_run(self) -> None:
        self._run = None

    def move_to(self, position: int) -> None:
        """After an undo or a redo. What has been undone may be entered again, unasked."""
        known = [*self._played, *self._undone]
        self._played = [each for each in known if each.position <= position]
        self._undone = [each for each in known if each.position > position]
        self.end_run()

    def forget(self) -> None:
        self._played, self._undone, self._run = [], [], None
