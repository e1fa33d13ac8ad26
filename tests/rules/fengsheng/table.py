"""A dealt game to play through in tests, one real command at a time."""

import pytest

from companion.games.fengsheng.pack import PACK
from companion.text import Text
from rules.core.model import Actor, Refusal
from rules.core.turn_count import TurnCount
from rules.intel import commands as c
from rules.intel.play import Moved, Play
from rules.intel.referee.moving import MoveIntel, waiting
from rules.intel.state import Options, Player
from rules.intel.tracking.corrections import AddForgotten
from tests.rules.fengsheng.random_play import GAME, HOST

BOX = PACK.printed_box()
IDENTITY = {"U": "underground", "B": "bureau", "D": "drifter"}


class Table:
    """Seats A, B, C… with the identities that `deal` spells: Underground, Bureau or Drifter. A begins.

    A seat's keyword gives its character and intel, such as `B="old_gun red red"`.
    """

    def __init__(self, deal="UBDUB", *, guided=True, options=None, **seats):
        players = []
        for seat, letter in zip("ABCDEFGHI", deal, strict=False):
            words = seats.get(seat, "").split()
            character = next((each for each in BOX.characters if each.id in words), None)
            player = Player(
                seat=seat,
                identity=IDENTITY[letter],
                intel=words[1:] if character else words,
                character=character and character.id,
                face_up=bool(character) and not character.face_down,
            )
            players.append(player)
        self.state = GAME.state_type(
            box=BOX,
            options=Options(**options or {}),
            players=players,
            turn="A",
            turn_count=TurnCount(),
            guided=guided,
        )
        self.history = [self.state]
        self.step = None

    def do(self, command, by=HOST):
        self.step = GAME.apply(self.state, command, Actor(seat=by) if isinstance(by, str) else by)
        self.state = self.step.state
        self.history.append(self.state)
        return self

    def refuses(self, command, by=HOST):
        """The reason's code."""
        with pytest.raises(Refusal) as caught:
            self.do(command, by)
        return caught.value.note.code.removeprefix("fs.")

    def play(self, by, what, target=None, **more):
        return self.do(declare(by, what, target, **more), by)

    def resolve(self):
        return self.do(c.Resolve())

    def use(self, by, what, target=None, **more):
        return self.play(by, what, target, **more).resolve()

    def send(self, method="cipher", to=None):
        return self.do(c.Send(method=method, to=to))

    def decline(self):
        return self.do(c.Decline())

    def confirm(self, killer="nobody"):
        pending = self.state.pending[0]
        second = pending.change.seat if pending.author == HOST.person else HOST
        return self.do(c.Confirm(pending=pending.id, killer=killer), second)

    def enter(self, command, killer="nobody", by=HOST):
        self.do(command, by)
        return self.confirm(killer) if self.state.pending else self

    def give(self, seat, intel, killer="nobody"):
        return self.enter(c.Place(seat=seat, intel=intel), killer)

    def accept(self, intel):
        return self.enter(c.Accept(intel=intel), self.state.turn)

    def kill(self, seat, killer="nobody"):
        for _ in range(3 - sum("black" in each for each in self.intel(seat))):
            self.enter(AddForgotten(seat=seat, intel="black"), killer)
        return self

    def answer(self, seat, *, use):
        return self.do(c.AnswerOffer(pending=self.state.pending[0].id, seat=seat, use=use), seat)

    def skill(self, seat, skill):
        return self.do(c.UseSkill(seat=seat, skill=skill), seat)

    def chore(self, *cards):
        return self.enter(self.cards(*cards), self.state.open_effects[0].by)

    def cards(self, *cards):
        """The command for the first open effect. Each of its cards is a seat and an intel, as in "B red"."""
        parts = waiting(self.state.open_effects, self.state.open_effects[0].id)
        moved = []
        for place, (seat, intel) in enumerate(map(str.split, cards)):
            part = parts[min(place, len(parts) - 1)]
            ends = {"place": (None, seat), "move": (seat, part.by)}.get(part.effect.do, (seat, None))
            moved.append(Moved(intel=intel, giver=ends[0], taker=ends[1]))
        return MoveIntel(play=parts[0].play, effect=parts[0].id, cards=tuple(moved))

    def turn_up(self, seat):
        return self.do(c.TurnCharacter(seat=seat, face_up=True), seat)

    def open(self):
        """The winners, once the host has opened everything."""
        return "".join(win.seat for win in self.do(c.OpenAll()).state.wins)

    @property
    def public(self):
        return GAME.view(self.state, None).public

    def seat(self, seat):
        return self.public.seat(seat)

    def secret(self, seat):
        return GAME.view(self.state, seat).secret

    def intel(self, seat):
        return self.seat(seat).intel

    @property
    def at(self):
        return self.state.flight and self.state.flight.at

    @property
    def priority(self):
        return "".join(self.public.priority)

    @property
    def outcomes(self):
        return [(each.play.by, each.outcome) for each in self.public.resolved]

    @property
    def triggered(self):
        return [(cue.seat, cue.skill) for cue in self.public.triggered]

    @property
    def declarers(self):
        return "".join(each.seat for each in self.public.declarations)

    @property
    def codes(self):
        return [note.code.removeprefix("fs.") for note in self.step.notes]

    @property
    def said(self):
        names = {seat: seat for seat in self.state.order}
        return " / ".join(Text("en").note(note, names) for note in self.step.notes)


def play(by, what, target=None, **more):
    kind = "card" if what is None or any(card.id == what for card in BOX.cards) else "skill"
    return Play(by=by, target=target, **{kind: what}, **more)


def declare(by, what, target=None, *, overrule=False, **more):
    return c.Declare(plays=(play(by, what, target, **more),), overrule=overrule)
