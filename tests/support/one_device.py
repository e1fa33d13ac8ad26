"""The ordinary server standing in for a table on one device."""

from companion import seating
from companion.games.registry import PACKS
from companion.house.file import from_toml
from rules.core.model import Actor
from rules.intel.game import IntelGame

HOST = Actor(host=True)
BOXES = [game for game, pack in PACKS.items() if isinstance(pack.rules, IntelGame)]


def one_device(local, monkeypatch, **settings):
    """The table's only screen: a phone that is the host and has no seat."""
    monkeypatch.setattr(type(local.addresses), "one_device", True)
    return local.host(**{"size": (360, 640), **settings})


def start_pass(local, monkeypatch, names="甲 乙 丙", game="fengsheng", **options):
    """One device, at the first player's gate."""
    phone = one_device(local, monkeypatch)
    set_up(local, names, game, **options)
    local.run(local.table.start, HOST, None)
    return phone.sync()


def set_up(local, names, game="fengsheng", **options):
    table = local.table
    local.run(seating.pick_game, table, HOST, game)
    local.run(seating.add_names, table, HOST, names)
    local.run(seating.set_options, table, HOST, table.options().but(**options))


def wordy_house(length):
    """It adds 话痨, who has five skills of this many characters."""
    lines = ['[[fengsheng.added]]\nname = "话痨"\ngender = "man"\nmission = "说到最后。"']
    lines += [
        f'[[fengsheng.added.skills]]\nname = "{name}"\ntext = "{name * length}"' for name in "说学逗唱评"
    ]
    return from_toml("\n".join(lines).encode())
