"""A table of 再临 or 谍战篇 that has been dealt, for phones with no browser."""

from companion import seating
from rules.core.model import Actor
from rules.intel import commands as c

HOST = Actor(host=True, device="script")
IN_ORDER = tuple(range(128))  # each faction's seats, and then the third identity's


def start(local, game, **options):
    def begin(table):
        seating.pick_game(table, HOST, game)
        seating.pick_first(table, HOST, "s1")
        seating.set_options(table, HOST, table.options().but(**options))
        table.start(HOST, None)

    local.run(begin, local.table)


def play(local, *commands, by=HOST):
    for command in commands:
        local.run(lambda command=command: local.table.play(by, command, insist=True))


def dealt(local, monkeypatch, game, characters, draws=IN_ORDER, phones=None, **options):
    """The phones. The first is a host, and begins."""
    monkeypatch.setattr("companion.tables.table.fresh_draws", lambda: draws)
    phones = phones or local.seat(len(characters.split()))
    local.run(seating.set_host, local.table, HOST, local.table.roster.holder("s1"), True)
    start(local, game, **options)
    for seat, character in zip(local.table.roster.names, characters.split(), strict=True):
        play(local, c.Choose(seat=seat, character=character), by=Actor(seat=seat))
    play(local, c.Deal())
    return phones


def give(local, seat, *cards):
    """The last may be left waiting, for any phone to confirm."""
    play(local, *(c.RecordIntel(seat=seat, intel=intel, how="placed") for intel in cards))
