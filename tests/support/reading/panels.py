"""Every place in the app that makes a page, a sheet or a question, and which of them have been reached."""

import ast
import sys
from pathlib import Path

import companion
from companion.ui.panels import WholePage
from companion.ui.ui import Panel

ROOT = Path(companion.__file__).parent
KINDS = (Panel, WholePage)


def _name(path, line):
    return f"{Path(path).relative_to(ROOT).as_posix()}:{line}"


def in_source():
    names = tuple(kind.__name__ for kind in KINDS)
    return {
        _name(path, node.lineno)
        for path in ROOT.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in names
    }


def watch(monkeypatch):
    """A set, which grows as panels are made."""
    made = set()

    def watched(init):
        def noting(self, *args, **kwargs):
            caller = sys._getframe(1)
            if caller.f_code.co_filename.startswith(str(ROOT)):
                made.add(_name(caller.f_code.co_filename, caller.f_lineno))
            init(self, *args, **kwargs)

        return noting

    for kind in KINDS:
        monkeypatch.setattr(kind, "__init__", watched(kind.__init__))
    return made
