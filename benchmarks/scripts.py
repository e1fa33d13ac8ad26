"""What keeping the record costs a table: real taps through the screens, for fixed scripts.

Each script ends by checking that the record says what happened, so a tap that went astray is never a saving.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import pytest

import companion.games.registry  # noqa: F401
from benchmarks import corrections, skill_scripts
from benchmarks.report import Row
from companion.web.runtime import Runtime
from rules.intel import commands as c
from tests.support.local import Local
from tests.support.paced import Paced

CHARACTERS = ("holmes", "flash", "old_gun", "decoder", "steel_agent", "viper")
# Who gets what in turns 2 to 13. The deal is fixed, and makes s3 one of the Bureau.
MIDDLE_GAME = (
    *(("s5", "black"), ("s1", "red"), ("s5", "black"), ("s2", "blue"), ("s3", "blue"), ("s4", "red")),
    *(("s5", "black"), ("s6", "red"), ("s5", "black"), ("s2", "red"), ("s4", "blue"), ("s6", "black")),
)
BURN_IN_TURN, DEATH_IN_TURN = 6, 10


def _after_one_turn(table: Paced) -> Paced:
    return table.dealt(*CHARACTERS).given(c.RecordIntel(seat="s4", intel="red"))


def _check_plain_turn(table: Paced) -> None:
    last = table.state.deliveries[-1]
    assert (table.state.turn, last.sender, last.to, last.intel, last.turn) == ("s3", "s2", "s3", "blue", 2)


def plain_turn(table: Paced) -> None:
    _check_plain_turn(_after_one_turn(table).tap(table.phones["s3"], "take-blue"))


def plain_turn_by_a_scorekeeper(table: Paced) -> None:
    _check_plain_turn(_after_one_turn(table).tap(table.phones["s1"], "seat-s3", "blue"))


def fourteen_turns(table: Paced) -> None:
    host, receipts = table.dealt(*CHARACTERS).phones["s1"], (("s3", "blue"), *MIDDLE_GAME, ("s3", "blue"))
    for turn, (seat, colour) in enumerate(receipts, 1):
        table.pause()
        table.tap(table.phones[seat], f"take-{colour}")
        if turn == BURN_IN_TURN:
            black = max(each.id for each in table.state.deliveries if each.to == "s5")
            table.tap(table.phones["s5"], "seat-s5", f"delivery-{black}", "burn")
        if turn == DEATH_IN_TURN:
            table.tap(host, "fs.pending.confirm_death")
    table.tap(host, "fs.pending.confirm", "open")
    state = table.state
    assert state.stage == "over" and "s3" in [win.seat for win in state.wins]
    assert [(each.seat, each.killer) for each in state.deaths] == [("s5", "s4")]
    assert [(each.sender, each.to, each.intel, each.turn) for each in state.deliveries] == [
        (f"s{sender}", *receipt, turn)
        for turn, (sender, receipt) in enumerate(zip("12345612346123", receipts, strict=True), 1)
    ]


def snipe(table: Paced) -> None:
    """The target keeps another intel, so 闪灵 must also say that one is all."""
    table.dealt(*CHARACTERS).given(
        *(c.RecordIntel(seat=seat, intel=intel) for seat in ("s3", "s4") for intel in ("red", "blue"))
    )
    table.tap(table.phones["s2"], "skills", "snipe", "发动", "from-s4 > red", "done")
    state = table.state
    assert state.player("s2").face_up and state.player("s4").intel == ("blue",) and not state.open_effects


def _guided(table: Paced) -> Paced:
    return table.dealt(*CHARACTERS).given(c.SetGuide(on=True))


def _check_guide_turn(table: Paced) -> None:
    assert (table.state.turn, table.state.player("s4").intel) == ("s2", ("red",))


def guide_turn(table: Paced) -> None:
    """One player enters everything for the others, which takes the most taps. Each card resolves alone."""
    keeper = _guided(table).phones["s6"]
    table.tap(keeper, "send", "密电", "play", "lock", "s3", "nobody")
    assert table.state.locked == ("s3",)
    table.tap(keeper, "play", "s4", "intercept", "nobody", "accept", "and-end > red")
    _check_guide_turn(table)


def guide_turn_on_own_phones(table: Paced) -> None:
    sender, taker = _guided(table).phones["s1"], table.phones["s4"]
    table.tap(sender, "send", "密电", "play", "lock", "s3", "nobody")
    assert table.state.locked == ("s3",)
    table.tap(taker, "play", "intercept", "nobody", "own-accept", "and-end > red")
    _check_guide_turn(table)


def hosting(table: Paced) -> None:
    """Both of the host's devices count, and so does making their phone a host. The others' taps don't."""
    (_, phone), *others = table.phones.items()
    table.tap(table.laptop, "host-s1").tap(phone, "start", "any", CHARACTERS[0])
    for (_, other), character in zip(others, CHARACTERS[1:], strict=True):
        other.tap("choose", character)
    table.tap(phone, "deal")
    assert table.state.stage == "playing" and table.state.player("s1").character == CHARACTERS[0]


def alone(table: Paced) -> None:
    """Someone who has only a laptop tries three players with real character cards. A hold counts as a tap."""
    laptop = table.tap(table.laptop, "start").laptop.type("甲 乙 丙")
    table.tap(laptop, "ok", "any")
    for character in CHARACTERS[:3]:
        table.tap(laptop, "i-am", character).hold(laptop).tap(laptop, "pass-on")
    assert table.state.stage == "playing" and all(each.looked for each in table.state.players)
    assert laptop.find("seat-s1")


class Script(NamedTuple):
    name: str
    play: Callable[[Paced], None]
    earlier: str
    target: int
    may_wait: bool = False  # for a countdown
    phones: int = 6  # that have scanned in


SCRIPTS = (
    Script("A plain turn, by its receiver", plain_turn, "2", 1),
    Script("A plain turn, by a scorekeeper", plain_turn_by_a_scorekeeper, "2", 2),
    Script(
        "14 turns of six players, each on their own phone, with a 烧毁, a death and the win",
        fourteen_turns,
        "36",
        22,
    ),
    Script("A forgotten entry, two turns late", corrections.forgotten_entry, "5, and out of order", 4),
    Script("A wrong colour, three turns later", corrections.wrong_colour, "8, and its arrow lost", 3),
    Script("移花接木, on one phone", skill_scripts.graft, "7, on two phones", 5),
    Script("真伪莫辨 for six", skill_scripts.scatter, "12", 9),
    Script("闪灵's 狙击 on one intel", snipe, "9, and 3 s", 5),
    Script("A Guide turn with a send, a 锁定 and a 截获", guide_turn, "19 in a like turn", 12, may_wait=True),
    Script("The same, each on their own phone", guide_turn_on_own_phones, "", 12, may_wait=True),
    Script("The host, from a full lobby to the deal, playing too", hosting, "9", 5),
    Script("Alone at a laptop, from an empty table to the first turn of three", alone, "19", 15, phones=0),
)


def table_time(folder: Path) -> Iterator[Row]:
    runtime = Runtime(folder / "cache")
    for script in SCRIPTS:
        (data := folder / script.play.__name__).mkdir()
        with pytest.MonkeyPatch.context() as patch:
            local = Local(data, runtime)
            try:
                script.play(table := Paced(local, patch, script.phones))
            finally:
                local.stop()
        result = f"{table.taps} taps" + (f", and {table.waited:.0f} s of countdown" if table.waited else "")
        met = table.taps <= script.target and (script.may_wait or not table.waited)
        yield Row(script.name, script.earlier, result, f"{script.target} taps", met)
