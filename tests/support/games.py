"""Shortcuts through a game of 风声再临, for phones of either kind."""

from tests.support.labels import Label

COLOUR = {"underground": "red", "bureau": "blue"}


def deal(host, players, characters):
    """From a new table's lobby to the first turn, which is the first player's."""
    host.tap("lobby.settings", players[0].name, "done", "lobby.start", "fs.options.sends_any")
    for player, character in zip(players, characters, strict=True):
        # The list is already open on the phone that started the game.
        (player if player is host else player.tap("fs.choose.title")).tap(character)
    host.see(f"{len(players)} / {len(players)}").tap("fs.choose.deal").see("身份已发")


def record(phone, name, *colours):
    for colour in colours:
        phone.tap_seat(name).tap(Label("fs.record.gain", intel=colour))
