"""A box with no stack and hidden dead is played on the shared record and screens alone."""

import sys
from types import SimpleNamespace

import pytest

from companion.games.intel.screens import record_screens
from companion.games.intel.screens.shared.parts import Badge, BoxParts
from companion.games.registry import PACKS
from companion.games.screens import screens_of
from companion.lookup.library import library_for
from companion.packs.pack import Pack
from companion.text import catalogue
from rules.core.model import Words
from rules.intel.box import Box, Character, Mission, Phase, Skill
from rules.intel.edition import Edition
from rules.intel.game import IntelGame
from tests.support.games import COLOUR, record

IDENTITY_NAMES = ("潜伏战线", "军情处", "打酱油的")


def words(text):
    return Words(text, text)


BOX = Box(
    phases=[
        Phase(id=phase, name=words(name), prompt=words("…")) for phase, name in (("a", "白天"), ("b", "黑夜"))
    ],
    characters=[
        Character(
            id="mole",
            name=words("鼹鼠"),
            genders=["man"],
            face_down=True,
            skills=[Skill(id="dig", name=words("挖洞"), text=words("抽一张牌"))],
            mission=Mission(text=words("挖到对岸"), condition="by_hand"),
        )
    ],
    splits={3: [(1, 1, 1)]},
)


class Tiny(Edition):
    id = "tiny"

    def death_shows_identity(self, builder, seat):
        return False


PARTS = BoxParts(badges=lambda t, public, seat: [Badge("当班")] if seat == public.turn else [])


@pytest.fixture
def tiny(monkeypatch):
    monkeypatch.setitem(PACKS, "tiny", Pack(IntelGame(Tiny()), lambda: BOX, lambda box: ()))
    screens = SimpleNamespace(SCREENS=record_screens(PARTS))
    monkeypatch.setitem(sys.modules, "companion.games.tiny.screens", screens)
    monkeypatch.setitem(catalogue(), "term.tiny", words("小盒"))
    library_for.cache_clear()
    yield
    library_for.cache_clear()
    screens_of.cache_clear()


def test_a_tiny_box_is_dealt_tracked_through_a_hidden_death_won_and_recapped(tiny, local):
    host, phones = local.host(), local.seat(3)
    host.tap("lobby.settings", "tiny", phones[0].name, "done", "start")
    for phone in phones:
        phone.tap("choose", "mole")
    host.see("3 / 3").tap("deal").see("第 1 回合", "白天", "黑夜").tap("黑夜").see("黑夜，已选")
    host.tap("end").see("第 2 回合")
    assert not host.find("ask") and not host.tap("menu").find("guide")
    host.tap("back")
    phones[0].tap("skills").see("挖洞", "挖到对岸").tap("fs.cover")
    seats = {phone.identity(): phone for phone in phones}
    winner, victim = seats["underground"], seats["bureau"]

    record(winner, victim.name, "black", "black", "black")
    victim.tap("fs.pending.confirm_death")
    for screen in (host, *phones):
        text = screen.see("死亡").text
        assert not [secret for secret in (*IDENTITY_NAMES, "鼹鼠") if secret in text]

    record(winner, winner.name, *[COLOUR["underground"]] * 3)
    host.tap("fs.pending.confirm").see("潜伏战线")
    assert "军情处" not in host.text
    host.tap("open").see(f"赢家：{winner.name}")
    victim.tap("recap").see(*IDENTITY_NAMES, "鼹鼠", f"{victim.name} +黑")
