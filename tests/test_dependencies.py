"""What is imported is declared, and isn't there only because another library brings it along."""

import ast
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
SOURCE, TOOLS = ("rules", "companion", "seeds", "assets"), ("tests", "benchmarks", "scripts")


def imported(folders):
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


@pytest.mark.parametrize(
    ("folders", "requirements"),
    [
        (SOURCE, PROJECT["dependencies"]),
        (TOOLS, PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]),
    ],
    ids=["source", "tools"],
)
def test_every_imported_library_is_declared(folders, requirements):
    declared = {canonicalize_name(Requirement(each).name) for each in requirements}
    providers = metadata.packages_distributions()
    libraries = set(imported(folders)) - sys.stdlib_module_names - {*SOURCE, *TOOLS}
    undeclared = {
        name for name in libraries if declared.isdisjoint(map(canonicalize_name, providers.get(name, ())))
    }
    assert libraries and not undeclared
