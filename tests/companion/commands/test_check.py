import subprocess
import sys
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from companion.commands.check import check
from companion.house.file import MAX_BYTES
from tests.support.house_example import BLOCKS, EXAMPLE


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(content, *options, name="house.toml"):
    if content is not None:
        Path(name).write_text(content, encoding="utf-8")
    app = typer.Typer()
    app.command()(check)
    return CliRunner().invoke(app, [name, *options], color=True)


def test_a_good_file_is_summed_up_as_the_manual_shows():
    result = run(EXAMPLE, "--lang", "EN")
    assert (result.exit_code, result.stdout) == (0, BLOCKS["console"].partition("\n")[2])


def test_a_bad_file_is_reported_as_the_manual_shows():
    result = run(EXAMPLE.replace('"blue"', '"bleu"'), "--lang", "en")
    assert (result.exit_code, result.stdout, result.stderr) == (2, "", BLOCKS["text"])


def test_a_file_with_no_edits_says_so_in_chinese_by_default():
    assert run("format = 1").stdout == "house.toml：没有问题，但没有任何改动\n"


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [("gone.toml", None, "找不到"), (".", None, "文件夹"), ("big.toml", "#" * (MAX_BYTES + 1), "1 MB")],
    ids=["missing", "folder", "large"],
)
def test_what_cannot_be_read_is_named(name, content, why):
    result = run(content, name=name)
    assert result.exit_code == 2
    assert why in result.stderr


@pytest.mark.parametrize("old", ["老枪", "报童", "blue", "神殿先挨打"])
def test_no_escape_from_a_file_reaches_the_terminal(old):
    result = run(EXAMPLE.replace(old, "\\u001b]0;x\\u0007\\u009b2J\\u202e"))
    assert result.exit_code == 2
    assert result.output.strip().isprintable()


def test_it_does_not_load_flet():
    code = "import sys, companion.commands.check; sys.exit('flet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
