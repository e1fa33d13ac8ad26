"""Two phones at a table in a given situation, and a clock that the test moves."""

import time

from companion import seating
from rules.core.model import Actor
from rules.diezhan.settling import NoRescue
from rules.intel import commands as fs
from rules.intel.play import Play
from rules.shenling import commands as sl
from tests.support.wire import Wire

HOST = Actor(host=True, device="script")
THIRD = Actor(seat="s3")
CHARACTERS = {
    "fengsheng": ["sixth_sister", "holmes", "masked_man", "dai_li"],
    "zailin": ["old_ghost", "holmes", "old_gun", "dai_li"],
    "diezhan": ["gu_xiaomeng", "old_turtle", "old_han", "han_mei"],
}


class Clock:
    """Stands in for the `time` module wherever taps are timed."""

    def __init__(self, monkeypatch):
        self.now = 1e6
        for module in ("ui.shell.session", "ui.shell.tapping", "tables.recent_commands"):
            monkeypatch.setattr(f"companion.{module}.time", self)
        monkeypatch.setattr(Wire, "clock", self)

    def monotonic(self):
        return self.now

    time = staticmethod(lambda: time.time())

    def wait(self, seconds):
        self.now += seconds


def _black(seat, count):
    return [fs.RecordIntel(seat=seat, intel="black")] * count


def _declare(by, card, **more):
    return fs.Declare(plays=(Play(by=by, card=card, **more),))


def _win(state):
    seat = next(each.seat for each in state.players if each.identity == "bureau")
    return [fs.RecordIntel(seat=seat, intel="blue")] * 3


def _claim(state):
    return [fs.Claim(seat=next(each.seat for each in state.players if each.identity == "drifter"))]


def _confirm(state):
    return [fs.Confirm(pending=state.pending[0].id, killer="s4", killers={"s1": ()}, turn=state.turn)]


GUIDE, SEND = fs.SetGuide(on=True), fs.Send(method="cipher")
TICKS = lambda state: [sl.Tick(item=each.id) for each in state.box.setup]  # noqa: E731
# Each is a game, the steps that lead to it, and what both phones then open.
SCENES = {
    "lobby": ("fengsheng", None, []),
    "a request for a seat": ("fengsheng", ["request"], []),
    "choosing": ("fengsheng", ["undealt"], []),
    "a turn": ("fengsheng", _black("s4", 1), []),
    "a turn taken up again": ("fengsheng", [*_black("s4", 1), fs.ResumeTurn()], []),
    "after an undo": ("fengsheng", [*_black("s4", 2), "undo"], []),
    "a seat's sheet": ("fengsheng", _black("s4", 1), ["seat-s4"]),
    "another sender": ("fengsheng", _black("s4", 1), ["seat-s4", "other-sender"]),
    "burning by hand": ("fengsheng", _black("s4", 2), ["seat-s4", "delivery-1"]),
    "whose turn": ("fengsheng", [], ["turn"]),
    "the log": ("fengsheng", _black("s4", 2), ["log"]),
    "a card that could win": ("fengsheng", [fs.RecordIntel(seat="s4", intel="red")] * 3, []),
    "two cards that could win": (
        "fengsheng",
        [fs.RecordIntel(seat=seat, intel="red") for seat in ("s3", "s4") for _ in range(3)],
        [],
    ),
    "a fatal card": ("fengsheng", _black("s1", 3), ["change-sender", "s4"]),
    "a rescue": ("fengsheng", [*_black("s1", 3), _confirm], []),
    "a claim": ("fengsheng", [_claim], []),
    "a declared win": ("fengsheng", [_win, _confirm], []),
    "a finished game": ("fengsheng", [_win, _confirm, fs.OpenAll()], []),
    "skills set off": ("fengsheng", [GUIDE, _declare("s1", "probe", target="s2"), fs.Resolve()], ["notice"]),
    "cards to place": ("fengsheng", [GUIDE, _declare("s1", "scatter"), fs.Resolve()], ["notice"]),
    "guide": ("fengsheng", [*_black("s4", 1), GUIDE], []),
    "travelling intel": ("fengsheng", [GUIDE, SEND], []),
    "accepting intel": ("fengsheng", [GUIDE, SEND], ["accept"]),
    "a stack": ("fengsheng", [GUIDE, SEND, _declare("s3", "intercept")], []),
    "playing a card": ("fengsheng", [GUIDE, SEND, _declare("s3", "intercept")], ["play", "s4"]),
    "a countdown": ("fengsheng", [GUIDE, SEND, _declare("s3", "intercept"), "countdown"], []),
    "naming the killers": ("zailin", _black("s1", 3), ["change-sender", "s4"]),
    "a skill first": ("zailin", _black("s1", 3), ["skill-first", "red"]),
    "a dead 老鬼": ("zailin", [*_black("s1", 3), _confirm], []),
    "naming the turn": ("diezhan", _black("s4", 3), ["change-turn", "s1"]),
    "a rescue round": ("diezhan", [*_black("s4", 3), _confirm], []),
    "clarifying": ("diezhan", [*_black("s4", 3), _confirm], ["save"]),
    "a legacy": (
        "diezhan",
        [fs.TurnCharacter(seat="s1", face_up=True), *_black("s4", 3), _confirm, NoRescue()],
        [],
    ),
    "setting up": ("shenling", [], []),
    "counting": ("shenling", [TICKS, sl.EndTurn(), sl.AddCost(by=4)], []),
    "recruiting": ("shenling", [TICKS, sl.AddCost(by=9)], ["recruit"]),
    "a god at zero": ("shenling", [TICKS, sl.ChangeEnergy(seat="s4", counter="god", by=-15)], []),
    "two gods at zero": (
        "shenling",
        [TICKS, *(sl.ChangeEnergy(seat=seat, counter="god", by=-15) for seat in ("s3", "s4"))],
        [],
    ),
    "a god at the winning energy": ("shenling", [sl.ChangeEnergy(seat="s4", counter="god", by=10)], []),
    "the last god": ("shenling", [sl.EndByHand(winners=("s1",))], []),
}
OPTIONS = {"fengsheng": {"sends": "any"}, "shenling": {"track_cost": True, "race": True}}


class Stage:
    """`one` and `other` are both hosts, so that each is offered every button. `third` is a plain player."""

    def __init__(self, local, monkeypatch):
        monkeypatch.setattr("companion.tables.clocks.countdown.TICK_SECONDS", 1e4)
        # The same deal every time, in which the last seat is the 打酱油的.
        monkeypatch.setattr("companion.tables.table.fresh_draws", lambda: tuple(range(128)))
        self.local, self.table, self.clock = local, local.table, Clock(monkeypatch)
        self.one, self.other, self.third, self.fourth = local.seat(4)
        self.fourth.hang_up()
        for seat in ("s1", "s2"):
            local.run(seating.set_host, self.table, HOST, self.table.roster.holder(seat), True)
        local.run(seating.pick_first, self.table, HOST, "s1")
        self._roster = self.table.roster

    def _build(self, game, steps):
        table = self.table
        table.to_lobby(HOST, table.roster.round)
        table.change(self._roster, HOST)
        seating.pick_game(table, HOST, game)
        seating.set_options(table, HOST, table.options().but(**OPTIONS.get(game, {})))
        if steps is None:
            return
        table.start(HOST, None)
        if game in CHARACTERS:
            for seat, character in zip(table.roster.names, CHARACTERS[game], strict=True):
                table.play(Actor(seat=seat), fs.Choose(seat=seat, character=character))
            steps = steps[1:] if steps[:1] == ["undealt"] else [fs.Deal(), *steps]
        for step in steps:
            self.take(step)

    def take(self, step):
        table = self.table
        if step == "undo":
            table.undo_or_redo(HOST, table.history.undo)
        elif step == "request":
            seating.ask_for_seat(table, "a new phone", "s4")
        elif step == "countdown":
            table.count_down(HOST, fs.Resolve())
        else:
            for command in step(table.history.state) if callable(step) else [step]:
                table.play(THIRD if isinstance(command, fs.RecordIntel) else HOST, command, insist=True)

    def set(self, game, steps, opened=(), phones=None):
        """Some time after the last step, with nobody's finger near."""
        phones = phones or (self.one, self.other)
        for phone in (self.one, self.other, self.third):
            phone.hang_up()
        self.local.run(self._build, game, steps)
        self.clock.wait(60)
        for phone in phones:
            phone.enter(phone.route)
        for phone in phones:
            phone.sync()
            for key in opened:
                self.clock.wait(1)
                phone.tap_once(key)
        self.clock.wait(60)
        return self

    @property
    def state(self):
        return self.table.history.state

    def record(self):
        """All that a tap can change, but for who is connected."""
        table, history = self.table, self.table.history
        return table.roster, history and (history.position, history.state), table.countdown is None
