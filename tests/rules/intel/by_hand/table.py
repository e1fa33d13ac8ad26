"""A dealt game of a box whose skills are played by hand, to play through one real command at a time."""

import pytest

from companion.games.registry import PACKS
from companion.text import Text
from rules.core.model import Actor, Refusal
from rules.core.turn_count import TurnCount
from rules.diezhan.settling import NoRescue
from rules.intel import commands as c
from rules.intel.box import INTEL
from rules.intel.commands import IntelChange, SkillFirst
from rules.intel.state import Player
from rules.intel.tracking.corrections import AddForgotten

HOST = Actor(host=True, device="table")
IDENTITY = {"U": "underground", "B": "bureau", "D": "drifter"}
DRAWN = tuple(range(128))


class Table:
    """Seats A, B, C… with the identities that `deal` spells: Underground, Bureau or Drifter. A begins.

    A seat's keyword gives any of its character, its intel, "up" and `:mission`, as in `B="old_jin up red"`.
    """

    game = None

    def __init__(self, deal="UUBBDD", *, options=None, **seats):
        self.rules, box = PACKS[self.game].rules, PACKS[self.game].printed_box()
        players = []
        for seat, letter in zip("ABCDEFGHI", deal, strict=False):
            words = seats.get(seat, "").split()
            character = next((each for each in box.characters if each.id in words), None)
            player = Player(
                seat=seat,
                identity=IDENTITY[letter],
                intel=[each for each in words if each in INTEL],
                character=character and character.id,
                face_up=bool(character) and ("up" in words or not character.face_down),
                mission=next((each[1:] for each in words if each[0] == ":"), None),
                ready=True,
            )
            players.append(player)
        options = self.rules.options_type(**options or {})
        self.state = self.rules.state_type(
            box=box, options=options, players=players, turn="A", turn_count=TurnCount()
        )
        self.history, self.step = [self.state], None

    def do(self, command, by=HOST):
        self.step = self.rules.apply(self.state, command, Actor(seat=by) if isinstance(by, str) else by)
        self.state = self.step.state
        self.history.append(self.state)
        for note in self.step.notes:
            assert all(Text(language, self.game).note(note, {}) for language in ("zh", "en"))
        return self

    def refuses(self, command, by=HOST):
        """The reason's code."""
        with pytest.raises(Refusal) as caught:
            self.do(command, by)
        return caught.value.note.code.removeprefix("fs.")

    def place(self, seat, intel):
        """It may be left waiting."""
        return self.do(c.RecordIntel(seat=seat, intel=intel, how="placed"))

    def skill_first(self, *effects):
        """Each is a seat and a signed intel, such as "B -black"."""
        parts = (each.split() for each in effects)
        added = tuple(
            IntelChange(seat=seat, intel=intel[1:], gained=intel[0] == "+") for seat, intel in parts
        )
        return self.do(SkillFirst(pending=self.state.pending[0].id, changes=added))

    def confirm(self, killers="", turn=None):
        pending = self.public.pending[0]
        named = {seat: tuple(killers) for seat in pending.doomed}
        command = c.Confirm(pending=pending.id, killers=named, turn=turn or self.state.turn)
        return self.do(command, pending.seat if pending.author == HOST.person else HOST)

    def enter(self, command, by=HOST, **answers):
        self.do(command, by)
        return self.confirm(**answers) if self.state.pending else self

    def give(self, seat, *cards, **answers):
        for intel in cards:
            self.enter(c.RecordIntel(seat=seat, intel=intel, how="placed"), **answers)
        return self

    def third_black(self, seat, **answers):
        for _ in range(3 - sum("black" in each for each in self.seat(seat).intel)):
            self.enter(AddForgotten(seat=seat, intel="black"), **answers)
        return self

    def claim(self, seat, **more):
        return self.do(c.Claim(seat=seat), seat).do(c.JudgeClaim(seat=seat, upheld=True, **more))

    def open(self):
        """The winners, once the host has opened everything."""
        return "".join(win.seat for win in self.do(c.OpenAll()).state.wins)

    @property
    def winners(self):
        """None while play goes on."""
        return self.open() if self.state.stage == "declared" else None

    @property
    def public(self):
        return self.view(None).public

    def view(self, seat):
        return self.rules.view(self.state, seat)

    def seat(self, seat):
        return self.public.seat(seat)

    @property
    def shown(self):
        """Whose identity is public."""
        return "".join(each.seat for each in self.public.seats if each.identity)

    @property
    def codes(self):
        return [note.code.removeprefix("fs.") for note in self.step.notes]


class Zailin(Table):
    game = "zailin"
    kill = Table.third_black


class Diezhan(Table):
    game = "diezhan"

    def kill(self, seat, **answers):
        return self.third_black(seat, **answers).do(NoRescue())
