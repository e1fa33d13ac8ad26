"""A whole game with ordinary mess in it. Every screen names the right player, and the history is true."""

import pytest

from rules.core.model import Actor
from rules.intel import commands as c
from tests.support import later_boxes
from tests.support.local import NAMES
from tests.support.one_device import one_device, set_up
from tests.support.scenes import Clock

pytestmark = pytest.mark.slow
CAST = {
    "fengsheng": "old_gun holmes masked_man dai_li duckweed",
    "zailin": "old_gun holmes flash dai_li steel_agent",
    "diezhan": "shao_xiu han_mei li_xing old_turtle old_han",
}
# What the host taps for the last seat's death and death skill, and the card that this leaves.
DEATH = {
    "fengsheng": ("fs.pending.confirm_death seat-s5 use-parting_move s2 black", "9 5>2 black"),
    "zailin": ("fs.pending.confirm seat-s5 use-reactor_chip s2 black", "9 5>2 black"),
    "diezhan": ("fs.pending.confirm no-rescue seat-s5 use-homecoming black", "9 5>4 black"),
}


class Evening:
    def __init__(self, local, monkeypatch, box, is_alone):
        self.local, self.clock, self.is_alone = local, Clock(monkeypatch), is_alone
        if not is_alone:
            self.phones = later_boxes.dealt(local, monkeypatch, box, CAST[box])
            return
        monkeypatch.setattr("companion.tables.table.fresh_draws", lambda: later_boxes.IN_ORDER)
        self.phones = [one_device(local, monkeypatch)] * 5
        set_up(local, " ".join(NAMES[:5]), box)
        later_boxes.start(local, box)
        for seat, character in zip(self.state.order, CAST[box].split(), strict=True):
            for command in (c.Choose(seat=seat, character=character), c.KeepCharacter(seat=seat)):
                later_boxes.play(local, command, by=Actor(seat=seat))
            later_boxes.play(local, c.PassOn(seat=seat), by=Actor(seat=seat))

    @property
    def state(self):
        return self.local.table.history.state

    @property
    def history(self):
        return [f"{each.turn} {each.sender[1]}>{each.to[1]} {each.intel}" for each in self.state.deliveries]

    def taps(self, player, keys, *, turn):
        """`turn` is the player whom the table would name afterwards."""
        phone = self.phones[player - 1].sync()
        for key in keys.split():
            self.clock.wait(15)
            assert not phone.tap_once(key).is_doubted
        for number, each in enumerate(self.phones[: 1 if self.is_alone else None], 1):
            each.see("轮到你了" if number == turn and not self.is_alone else f"轮到 {NAMES[turn - 1]}")

    def takes(self, player, colour, then="", *, turn):
        keys = f"seat-s{player} {colour}" if self.is_alone else f"take-{colour}"
        self.taps(player, f"{keys} {then}", turn=turn)


@pytest.mark.parametrize(("box", "is_alone"), [*((box, False) for box in CAST), ("diezhan", True)])
def test_a_messy_game(local, monkeypatch, box, is_alone):
    game = Evening(local, monkeypatch, box, is_alone)
    host = game.phones[0]
    game.takes(3, "red", turn=2)
    if not is_alone:
        game.phones[2].enter(game.phones[2].route)
        game.taps(1, "seat-s3 red echo-same", turn=2)
    game.takes(4, "blue", "undo", turn=2)
    game.takes(4, "blue", turn=3)  # really the first player's second send
    game.taps(4, "seat-s4 delivery-2 sender s1", turn=2)
    game.takes(5, "blue", turn=3)  # really the third player's, and black
    game.taps(5, "seat-s5 delivery-3 sender s3", turn=4)
    game.taps(2, "fill-gap s1 补记红情报", turn=4)
    game.taps(2, "seat-s5 delivery-3 改成黑情报", turn=4)
    game.taps(1, "turn end-unsent", turn=5)
    game.taps(1, "seat-s3 delivery-1 burn", turn=5)
    host.tap("ask").type(f"{NAMES[0]}截获").tap("fs.ask.apply")
    game.takes(1, "red", turn=1)
    game.takes(5, "black", turn=2)
    game.taps(2, f"phase-{game.state.box.phases[-1].id}", turn=1)
    game.takes(3, "blue", turn=3)
    game.takes(2, "red", turn=4)
    game.takes(5, "black", turn=4)
    dying, left = DEATH[box]
    game.taps(1, dying, turn=1)
    game.takes(1, "red", turn=1)
    game.phones[1].tap("fs.pending.confirm")
    assert game.history == [
        *["1 1>3 red", "1 1>4 blue", "2 2>1 red", "3 3>5 black", "5 5>1 red", "6 1>5 black"],
        *["7 2>3 blue", "8 3>2 red", "9 4>5 black", left, "10 1>1 red"],
    ]
    host.tap("open", "recap").see(f"第 2 回合：{NAMES[0]} +红", f"第 9 回合：{NAMES[4]} +黑", "共 11 份")
