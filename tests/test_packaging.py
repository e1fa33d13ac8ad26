import ast
import importlib.util
import re
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.server import Server
from tests.support.wire import Wire

ROOT = Path(__file__).parents[1]
PACKAGES = ("rules", "companion", "seeds", "assets")
UNIX_MODULES = {"fcntl", "grp", "pty", "pwd", "resource", "termios", "tty", "uvloop"}
UNIX_CALLS = {
    "fork",
    "getuid",
    "geteuid",
    "killpg",
    "setsid",
    "add_signal_handler",
    "SIGKILL",
    "SIGHUP",
    "AF_UNIX",
}

pytestmark = pytest.mark.slow


def run(*command, **settings):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **settings)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


def pip(*args):
    """Offline and quicker where the build backend is installed."""
    offline = ["--no-index", "--no-build-isolation"] if importlib.util.find_spec("hatchling") else []
    run(sys.executable, "-m", "pip", *args, "--no-deps", *offline)


def files_of(root):
    paths = (path for package in PACKAGES for path in (root / package).rglob("*"))
    return {
        path.relative_to(root).as_posix()
        for path in paths
        if path.is_file() and "__pycache__" not in path.parts
    }


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy of the work tree."""
    folder = tmp_path_factory.mktemp("source")
    for name in PACKAGES:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", ".gitignore", *(path.name for path in ROOT.glob("[RL][EI]*"))):
        shutil.copy(ROOT / name, folder)
    return folder


def from_wheel(source, folder):
    pip("wheel", source, "--wheel-dir", folder)
    return next(folder.glob("*.whl"))


def from_git(source, folder):
    if not shutil.which("git"):
        pytest.skip("needs git")
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
        run(*git, *command, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("origin", [from_wheel, from_git])
def test_an_install_carries_every_file_and_runs_from_another_folder(source, tmp_path, monkeypatch, origin):
    site = tmp_path / "site"
    pip("install", origin(source, tmp_path), "--target", site, "--no-compile")
    assert files_of(site) == files_of(source) and list(site.glob("*/companion*"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(site))
    where = run(sys.executable, "-c", f"for each in {PACKAGES}: print(__import__(each).__file__)")
    assert all(Path(line).is_relative_to(site) for line in where.splitlines())
    with Server(tmp_path / "server") as server, closing(Wire(server.direct)) as phone:
        assert "扫码入座" in phone.sit(server.code, "喆堃").text
        prefix = phone.http.get("/alive").text
        for name in ("web/app.js", "assets/fonts/sans.woff2"):
            assert phone.http.head(f"{prefix}/{name}").status_code == 200


def linux_habits(node):
    match node:
        case ast.Import(names=names):
            return any(name.name in UNIX_MODULES for name in names)
        case ast.ImportFrom(module=module):
            return module in UNIX_MODULES
        case ast.Attribute(attr=name):
            return name in UNIX_CALLS
        case ast.Constant(value=str(text)):
            return bool(re.match(r"/(tmp|dev|proc|etc|usr|var)\b", text) or "%-" in text)
        case ast.Call(func=ast.Attribute(attr=name) | ast.Name(id=name), args=args, keywords=keywords):
            is_file = name in ("read_text", "write_text") or (
                name == "open" and isinstance(node.func, ast.Name)
            )
            is_binary = any(isinstance(arg, ast.Constant) and arg.value in ("rb", "wb") for arg in args)
            return is_file and not is_binary and all(keyword.arg != "encoding" for keyword in keywords)
    return False


def run_on_windows(node):
    yield node
    is_fork = isinstance(node, ast.If) and ast.unparse(node.test) == "sys.platform == 'win32'"
    for child in node.body if is_fork else ast.iter_child_nodes(node):
        yield from run_on_windows(child)


def test_the_source_has_no_unix_only_call_path_or_default_encoding():
    found = [
        f"{name}:{node.lineno}"
        for name in files_of(ROOT)
        if name.endswith(".py")
        for node in run_on_windows(ast.parse((ROOT / name).read_text(encoding="utf-8")))
        if linux_habits(node)
    ]
    assert found == []


def test_every_file_has_a_name_that_windows_and_macos_can_hold():
    names = files_of(ROOT)
    reserved = re.compile(r'[<>:"\\|?*]|(^|/)(con|prn|aux|nul|com\d|lpt\d)(\.|/|$)', re.IGNORECASE)
    assert not list(filter(reserved.search, names)) and len({name.lower() for name in names}) == len(names)
