"""The engine's reason codes and their sentences match, one to one."""

import ast
import re
from pathlib import Path
from string import Formatter
from typing import get_args

import pytest

import rules
from companion.text import catalogue
from rules.fengsheng.model.state import State
from rules.intel.state import Declaration, RecordChange, Win

PREFIX = "note.fs."
SENTENCES = {key.removeprefix(PREFIX): words for key, words in catalogue().items() if key.startswith(PREFIX)}
SOURCES = (
    *(f"{folder}/*.py" for folder in ("intel", "intel/referee", "intel/by_hand", "zailin", "diezhan")),
    "fengsheng/**/*.py",
)
PLAY_ARGUMENTS = {"who", "whom", "name"}


def values(model, field):
    return get_args(model.model_fields[field].annotation)


ENTRY_ARGUMENTS = {
    **dict.fromkeys(("gain", "accept", "burn"), {"who", "intel"}),  # noqa: RUF024
    "move": {"who", "whom", "intel"},
    "correct": {"who", "red", "blue", "black"},
    "recast": {"who", "name"},
}
# Codes that the source puts together from a value.
BUILT = {
    "not_while_": values(State, "stage"),
    "declared_": values(Declaration, "reason"),
    "wins_": values(Win, "how"),
    "target_lacks_": ("black", "intel", "face_up"),
}


def codes_in(node):
    if isinstance(node, ast.IfExp):
        return [*codes_in(node.body), *codes_in(node.orelse)]
    if isinstance(node, ast.JoinedStr):
        stem = node.values[0].value.removeprefix("fs.")
        return [stem + value for value in BUILT[stem]] if stem else []
    return [node.value.removeprefix("fs.")] if isinstance(node, ast.Constant) else []


def emitted():
    """Each code with the arguments that one place gives it."""
    yield from ((kind, ENTRY_ARGUMENTS.get(kind, {"who"})) for kind in values(RecordChange, "kind"))
    root = Path(rules.__file__).parent
    for path in (path for pattern in SOURCES for path in root.glob(pattern)):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if not isinstance(call, ast.Call) or not call.args:
                continue
            name = ast.unparse(call.func)
            if name == "Breach" or (
                path.stem == "resolution" and re.fullmatch(r"self\.(say|done|failed)", name)
            ):
                yield from ((code, PLAY_ARGUMENTS) for code in codes_in(call.args[name == "Breach"]))
            elif name.endswith(".say") or (
                name in ("note", "Refusal") and "fs." in ast.unparse(call.args[0])
            ):
                yield from ((code, {each.arg for each in call.keywords}) for code in codes_in(call.args[0]))


def test_every_code_has_a_sentence_and_every_sentence_a_code():
    assert {code for code, _ in emitted()} == {key.partition("@")[0] for key in SENTENCES}


@pytest.mark.parametrize("language", ["zh", "en"])
def test_a_sentence_uses_only_the_arguments_that_it_is_given(language):
    for code, arguments in emitted():
        for key in SENTENCES.keys() & {code, f"{code}@zailin", f"{code}@diezhan"}:
            parts = Formatter().parse(getattr(SENTENCES[key], language))
            assert {field for _, field, _, _ in parts if field} <= arguments, key
