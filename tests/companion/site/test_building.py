"""`companion site`, short of a browser. tests/browser/site/ builds the real thing from a wheel."""

import ast
import fnmatch
import io
import os
import re
import sys
import tarfile
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from companion.site import folder, python_files
from companion.site.slimming import slim
from scripts.make_fonts import FONTS, coverage, flutter_fallbacks
from tests.support.static_site import build

ROOT = Path(__file__).parents[3]
IN_WHEELS = {"msgpack", "pydantic", "pydantic_core"}
OLD = {"files/old.bin": b"old", "fonts/old/a.woff2": b"a", "index.html": b"old page"}
NEW = {"files/new.bin": b"new", "index.html": b"new page"}


def listing(root):
    paths = (path for path in root.rglob("*") if path.is_file() and path.name != folder.MARK)
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def test_a_new_build_replaces_the_old_and_keeps_what_was_added(tmp_path):
    folder.write(tmp_path, OLD)
    (tmp_path / "CNAME").write_bytes(b"club.example")
    assert folder.is_ours(tmp_path)
    folder.write(tmp_path, NEW)
    assert listing(tmp_path) == NEW | {"CNAME": b"club.example"}


def test_a_disk_that_fills_leaves_the_old_site(tmp_path, monkeypatch):
    folder.write(tmp_path, OLD)
    write = Path.write_bytes

    def until_full(path, body):
        write(path, body[:2])
        if "index" in path.name:
            raise OSError("full")

    monkeypatch.setattr(Path, "write_bytes", until_full)
    with pytest.raises(OSError, match="full"):
        folder.write(tmp_path, NEW)
    assert listing(tmp_path) == OLD


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["."], "didn't write"),
        (["index.html"], "not a folder"),
        (["new", "--house", "index.html"], "index.html"),
    ],
)
def test_bad_input_is_named_and_nothing_is_touched(tmp_path, arguments, why):
    (tmp_path / "index.html").write_bytes(b"<p>mine")
    done = build(*arguments, cwd=tmp_path)
    assert done.returncode == 2 and why in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["index.html"]
    assert listing(tmp_path) == {"index.html": b"<p>mine"}


@pytest.mark.slow
def test_with_no_package_index_it_says_so_and_leaves_the_old_site(tmp_path):
    folder.write(tmp_path, OLD)
    done = build(tmp_path, env=os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": ""})
    assert done.returncode == 1 and "pydantic-core==" in done.stderr and "Traceback" not in done.stderr
    assert listing(tmp_path) == OLD


def test_the_pinned_pydantic_is_one_that_the_app_supports():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = next(each for each in map(Requirement, project["dependencies"]) if each.name == "pydantic")
    assert dict(pin.split("==") for pin in python_files.WHEELS)["pydantic"] in wanted.specifier


def imported(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


@pytest.mark.slow
def test_the_browser_gets_all_that_the_app_imports_and_nothing_compiled_for_this_computer(monkeypatch):
    monkeypatch.setattr(python_files, "slim", lambda source: source)
    files, shipped = python_files.files({}), {}
    for name in ("libraries.tar", "app.tar"):
        with tarfile.open(fileobj=io.BytesIO(files[name])) as archive:
            shipped |= {each.name: archive.extractfile(each).read() for each in archive}
    assert not [name for name in shipped if name.endswith((".pyc", ".so", ".pyd", ".dylib"))]

    modules = {path.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for path in shipped}
    ours = [body for name, body in shipped.items() if re.fullmatch(r"(companion|rules)/.*\.py", name)]
    others = {module for body in ours for module in imported(body)} - modules - IN_WHEELS
    assert "sqlite3" in others and {each.partition(".")[0] for each in others} <= sys.stdlib_module_names
    paths = [each.replace(".", "/") + end for each in others for end in (".py", "/__init__.py")]
    assert not [path for pattern in python_files.STDLIB_LEFT_OUT for path in fnmatch.filter(paths, pattern)]


@pytest.mark.slow
def test_the_sites_fonts_hold_every_common_block_character_and_the_rarest_standard_ones():
    rare = coverage(FONTS / "rare.woff2")
    assert set(range(0x4E00, 0x9FA6)) <= rare.union(*flutter_fallbacks().values())
    assert set(map(ord, "䶮𬱖𫖯")) <= rare


def test_slimming_keeps_the_code_its_strings_and_its_line_numbers():
    source = '"""模块\n说明"""\n# why\nclass 甲: "一"; x = 1\ndef f():\n    """a\n    b"""\n    return 1\n'
    slimmed = slim(source.encode()).decode()
    assert slimmed == '""\n\n\nclass 甲: ""; x = 1\ndef f():\n    ""\n\n    return 1\n'
    assert ast.parse(slimmed).body[-1].body[-1].lineno == 8
    for kept in (b'x = """\n# data\n"""\n', b'x = "a\\\n# data"\n', b"type of a later Python\n"):
        assert slim(kept) == kept
