"""The double-click launchers, and the manual's uvx line. scripts/try_on_wine.py runs the Windows one."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import psutil
import pytest
import uv

from tests.support.server import Server
from tests.support.wire import Wire

ROOT = Path(__file__).parent.parent
MAC, WINDOWS = "launch-macos.command", "launch-windows.bat"
WAITS = "Press Return to close"
# A project that pip installs with no network: its backend hands over a wheel that is already there.
PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
WHEEL = "needed-1-py3-none-any.whl"
BACKEND = f"""
import shutil
def build_wheel(folder, *_, **__):
    shutil.copy({WHEEL!r}, folder)
    return {WHEEL!r}
"""
APP = "import needed, sys\ndef main():\n    print('started', *sys.argv[1:])\n"
OLD_PYTHON = '#!/bin/sh\n[ "$1" = --version ] && echo Python 3.9.6\n'

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs bash")


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "牌桌 助手 (1)"
    (folder / "scripts").mkdir(parents=True)
    for name in (MAC, "scripts/launch.py"):
        shutil.copy(ROOT / name, folder / name)
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/dirname").symlink_to(shutil.which("dirname"))
    return folder


def give_python(folder, name, script):
    python = folder.parent / "bin" / name
    python.write_text(script)
    python.chmod(0o755)


def double_click(folder, *arguments):
    """From another folder, in a terminal, as Finder does. It finds only the Pythons that it was given."""
    keyboard, terminal = os.openpty()
    with os.fdopen(keyboard, "wb", buffering=0) as keys, os.fdopen(terminal, "rb") as typed:
        keys.write(b"\n")
        return subprocess.run(
            [folder / MAC, *arguments],
            cwd="/",
            env={"PATH": str(folder.parent / "bin"), "PIP_NO_INDEX": "1", "PIP_NO_CACHE_DIR": "1"},
            stdin=typed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=120,
        ).stdout


@pytest.mark.parametrize(
    ("python", "sentences"),
    [
        (None, ["没有 Python", "has no Python"]),
        ("#!/bin/sh\nexit 1\n", ["没有 Python", "has no Python"]),
        (OLD_PYTHON, ["Python 3.9.6 太旧了", "Python 3.9.6 is too old"]),
    ],
    ids=["none", "stub", "old"],
)
def test_with_no_usable_python_it_says_so_and_waits(folder, python, sentences):
    if python:
        give_python(folder, "python3", python)
    said = double_click(folder)
    assert all(each in said for each in (*sentences, "python.org/downloads", WAITS)), said


def test_a_launcher_that_was_moved_out_of_its_folder_says_so(folder):
    shutil.rmtree(folder / "scripts")
    assert "Keep this file in the folder" in double_click(folder)


@pytest.mark.slow
def test_it_installs_once_and_again_after_an_update_or_a_failure(folder):
    give_python(folder, "python3", OLD_PYTHON)
    give_python(folder, "python3.12", f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    (folder / "companion").mkdir()
    for name, text in {"pyproject.toml": PROJECT, "backend.py": BACKEND, "companion/cli.py": APP}.items():
        (folder / name).write_text(text)
    with zipfile.ZipFile(folder / WHEEL, "w") as wheel:
        wheel.writestr("needed.py", "")
        wheel.writestr("needed-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: needed\nVersion: 1\n")
        wheel.writestr("needed-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr("needed-1.dist-info/RECORD", "")

    said = double_click(folder)
    assert "正在安装" in said and said.endswith("started\n"), said
    (folder / "companion/cli.py").write_text(APP.replace("started", "updated"))
    assert double_click(folder, "rule", "锁 定") == "updated rule 锁 定\n"

    (folder / "pyproject.toml").write_text(PROJECT.replace('"backend"', '"missing"'))
    said = double_click(folder)
    assert "安装没有完成" in said and WAITS in said and "updated" not in said, said
    assert not (folder / ".launcher/installed.txt").exists()


def test_each_launcher_has_the_line_endings_that_its_shell_needs():
    batch = (ROOT / WINDOWS).read_bytes()
    assert batch.count(b"\n") == batch.count(b"\r\n") > 0
    assert batch.partition(b"chcp 65001")[0].isascii()
    assert b"\r" not in (ROOT / MAC).read_bytes()


class ServerUnderUv(Server):
    def kill(self):
        for child in psutil.Process(self.process.pid).children(recursive=True):
            child.kill()
        super().kill()


@pytest.mark.slow
def test_the_manuals_uvx_line_serves_a_table(tmp_path, monkeypatch, runtime, runtime_cache):
    """In an environment that has the declared dependencies and nothing else."""
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    line = re.search(r"^uvx (.*)$", manual, re.MULTILINE)[1].split()
    uvx = [Path(uv.find_uv_bin()).with_name("uvx"), "--python", sys.executable, *line]
    monkeypatch.chdir(ROOT)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "uv"))
    install = subprocess.run([*uvx, "--help"], capture_output=True, encoding="utf-8")
    if "Failed to fetch" in install.stderr:
        pytest.skip("needs a package index")
    assert install.returncode == 0, install.stderr
    shutil.copytree(runtime_cache, tmp_path / "data" / "cache")
    with ServerUnderUv(tmp_path, command=uvx) as server, closing(Wire(server.direct)) as phone:
        assert "扫码入座" in phone.sit(server.code, "喆堃").text
        assert "身份卡" in phone.http.get("/card/").text
