"""The one screen for a card's or a skill's intel, on phones with no browser."""

import pytest

from rules.intel import commands as c
from rules.intel.play import Play
from tests.support.later_boxes import dealt, give, play
from tests.support.local import NAMES

pytestmark = pytest.mark.slow
DIEZHAN = "shao_xiu han_mei li_xing sp_lian_yuan old_han"


def state(local):
    return local.table.history.state


def held(local):
    return [" ".join(each.intel) for each in state(local).players]


def test_anyone_enters_a_face_up_skill_from_its_seat_and_one_undo_takes_it_back(local, monkeypatch):
    phones = dealt(local, monkeypatch, "diezhan", DIEZHAN, expansions=("iron_house",))
    give(local, "s2", "red")
    phones[2].tap("seat-s4", "use-seek_truth", "red").see(f"{NAMES[1]} → {NAMES[3]}")
    assert held(local) == ["", "red", "", "", ""]
    phones[2].tap("black")
    assert held(local) == ["", "", "", "red black", ""]
    phones[2].tap("undo")
    assert held(local) == ["", "red", "", "", ""]


def test_every_face_down_seat_is_offered_the_same(local, monkeypatch):
    one = dealt(local, monkeypatch, "diezhan", DIEZHAN, expansions=("iron_house",))[0]
    offered = []
    for seat in ("s2", "s3"):
        one.tap(f"seat-{seat}", "used")
        offered.append([key for each in one.buttons() if (key := str(each.get("key"))).startswith("use-")])
        one.tap("close")
    assert offered[0] == offered[1] and {"use-graft", "use-bribe", "use-clarify"} <= set(offered[0])


def test_its_owner_uses_a_hidden_skill_from_the_dossier(local, monkeypatch):
    two = dealt(local, monkeypatch, "diezhan", DIEZHAN, expansions=("iron_house",))[1]
    give(local, "s3", "blue")
    two.tap("skills", "graft", "发动", "blue", "step-back", "blue")
    assert not state(local).player("s2").face_up
    two.tap("s5")
    assert held(local) == ["", "", "", "", "blue"] and state(local).player("s2").face_up


def test_a_pick_that_the_table_overtakes_is_dropped(local, monkeypatch):
    phones = dealt(local, monkeypatch, "diezhan", DIEZHAN, expansions=("iron_house",))
    give(local, "s2", "red")
    phones[2].tap("seat-s4", "use-seek_truth", "red")
    play(local, c.Burn(seat="s2", intel="red"))
    assert "→" not in phones[2].sync().text.split("探求真理")[-1]


def test_guide_asks_for_a_skills_cards_once_it_has_resolved(local, monkeypatch):
    one = dealt(local, monkeypatch, "zailin", "old_gun black_rose flash beauty holmes")[0]
    play(local, c.SetGuide(on=True), c.Declare(plays=(Play(by="s2", skill="bloodstain"),)), c.Resolve())
    one.see("待记录：血染").tap("notice", "s4", "black", "black", "s5", "black", "done")
    assert held(local) == ["", "", "", "black black", "black"] and not state(local).open_effects


def test_a_face_up_skill_is_offered_before_a_fatal_entry_is_checked(local, monkeypatch):
    two = dealt(local, monkeypatch, "zailin", "old_gun beauty duckweed flash holmes")[1]
    give(local, "s2", "black", "black", "black")
    two.tap("skill-first", "use-martyr", "black")
    (waiting,) = state(local).pending
    assert [(each.giver, each.seat) for each in waiting.then] == [("s2", "s3")]
