"""A game written from the first release's adding-a-game.md, in tests/data/nim, still registers and plays."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server import Server
from tests.support.wire import Wire

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parent.parent
LAST_PACK = "        Pack(Shenling(), shenling_box.printed_box, lambda box: ()),\n"
IMPORTS = "from companion.games.nim import box as nim_box\nfrom rules.nim import Nim\n"


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A copy of the source with the game added, in which `python -m companion` then runs."""
    copy = tmp_path / "checkout"
    for package in ("companion", "rules", "seeds"):
        shutil.copytree(ROOT / package, copy / package)
    shutil.copytree(ROOT / "tests" / "data" / "nim", copy, dirs_exist_ok=True)
    registry = copy / "companion" / "games" / "registry.py"
    listed = registry.read_text(encoding="utf-8").replace(
        LAST_PACK, f"{LAST_PACK}        Pack(Nim(), nim_box.printed_box, lambda box: ()),\n"
    )
    registry.write_text(IMPORTS + listed, encoding="utf-8")
    monkeypatch.chdir(copy)
    return copy


def test_it_is_played_by_ten_through_a_restart_to_a_recap(checkout, tmp_path):
    with Server(tmp_path) as server:
        host = Wire(server.direct).open(server.host_path).tap("游戏设置", "nim", "five", "完成")
        one, other, *rest = (Wire(server.direct).sit(server.code, name) for name in "甲乙丙丁戊己庚辛壬癸")
        assert "拿到最后一颗" in one.tap("怎么玩").text
        host.tap("start")
        one.tap("one", "one", "one").see("还剩 2 颗")
        server.kill()
        server.start()
        assert "乙: [5, 2, 0]" in other.enter(other.route).tap("two", "recap").text
        for each in (host, one, other, *rest):
            each.close()
    assert "File " not in server.output


def test_a_screen_that_uses_what_flet_no_longer_does_stops_the_start(checkout, tmp_path):
    screens = checkout / "companion" / "games" / "nim" / "screens"
    (screens / "rare.py").write_text("import flet as ft\nft.TextButton(on_hover=print)\n")
    options = ["--host", "127.0.0.1", "--port", "0", "--no-browser", "--data-dir", tmp_path / "data"]
    started = subprocess.run(
        [sys.executable, "-m", "companion", *options], capture_output=True, text=True, timeout=120
    )
    assert started.returncode and "rare.py, line 2: `on_hover` never fires" in started.stderr
