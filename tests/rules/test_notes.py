"""Every code that the rules can give has its sentence, by reading the source and so with no luck."""

import ast
import re
from pathlib import Path
from string import Formatter
from typing import get_args

import pytest

import rules
from companion.games.intel.pack import EditionPack
from companion.games.registry import PACKS
from companion.text import catalogue
from rules.intel.citations import Citations, Cited
from rules.intel.state import Change, Declaration, State, Win

CODE = re.compile(r"(fs|zl|dz|ask)\.[a-z_]+")
EDITIONS = [pack for pack in PACKS.values() if isinstance(pack, EditionPack)]
TREES = [ast.parse(path.read_text(encoding="utf-8")) for path in Path(rules.__file__).parent.rglob("*.py")]
NODES = [node for tree in TREES for node in ast.walk(tree)]
CALLS = [node for node in NODES if isinstance(node, ast.Call)]
SENTENCES = {
    key.removeprefix("note."): words for key, words in catalogue().items() if CODE.match(key, len("note."))
}
OF_A_PLAY = {"who", "whom", "name"}
OF_A_CHANGE = {
    **{kind: {"who", "intel"} for kind in ("gain", "accept", "burn")},
    "move": {"who", "whom", "intel"},
    "correct": {"who", "red", "blue", "black"},
    "recast": {"who", "name"},
}


def values(model, field):
    return get_args(model.model_fields[field].annotation)


# The only codes that may be put together from a value, each with every value that it can have
BUILT = {
    "fs.": values(Change, "kind"),
    "fs.not_while_": values(State, "stage"),
    "fs.declared_": values(Declaration, "reason"),
    "fs.wins_": values(Win, "how"),
}


def codes_in(node):
    if isinstance(node, ast.IfExp):
        return [*codes_in(node.body), *codes_in(node.orelse)]
    if isinstance(node, ast.JoinedStr) and re.match(r"f.(fs|zl|dz|ask)\.", ast.unparse(node)):
        return [node.values[0].value + value for value in BUILT[node.values[0].value]]
    is_code = isinstance(node, ast.Constant) and isinstance(node.value, str) and CODE.fullmatch(node.value)
    return [node.value] if is_code and node.value not in BUILT else []


def skills():
    return (skill for pack in EDITIONS for each in pack.printed_box().characters for skill in each.skills)


def given():
    """Each code with the arguments that one place gives it."""
    yield from ((f"fs.{kind}", OF_A_CHANGE.get(kind, {"who"})) for kind in values(Change, "kind"))
    yield from ((code, {*OF_A_PLAY, "card"}) for skill in skills() for code in skill.says)
    for call in CALLS:
        name, arguments = ast.unparse(call.func), {each.arg for each in call.keywords}
        if re.fullmatch(r"(resolution|self)\.(say|done|failed)|(usage\.)?refusal|Breach|saying", name):
            arguments |= OF_A_PLAY
        if (
            re.search(r"(say|says|saying|done|failed|note|[Rr]efusal|Breach)$", name)
            and None not in arguments
        ):
            yield from ((code, arguments) for each in call.args for code in codes_in(each))
        subject = ast.unparse(call.args[0]) if name.endswith(".cite") else name
        if (found := re.search(r"citations\.(\w+)(\.note|\.refusal)?$", subject)) and found[
            1
        ] in Citations._fields:
            cited = (getattr(pack.rules.edition.citations, found[1]) for pack in EDITIONS)
            yield from ((each.code, arguments) for each in cited if isinstance(each, Cited))


def test_every_code_has_a_sentence_and_every_sentence_a_code():
    codes = {code for node in NODES for code in codes_in(node)} | {
        code for each in skills() for code in each.says
    }
    screens = "".join(
        path.read_text("utf-8") for path in Path(rules.__file__).parents[1].glob("companion/**/*.py")
    )
    sentences = {key.partition("@")[0] for key in SENTENCES}
    assert codes - sentences == set()
    assert {code for code in sentences - codes if f'"{code}"' not in screens} == set()


@pytest.mark.parametrize("language", ["zh", "en"])
def test_a_sentence_uses_only_the_arguments_that_it_is_given(language):
    checked = set()
    for code, arguments in given():
        for key in SENTENCES.keys() & {code, *(f"{code}@{pack.rules.id}" for pack in EDITIONS)}:
            parts = Formatter().parse(getattr(SENTENCES[key], language))
            assert {field for _, field, _, _ in parts if field} <= arguments, key
            checked.add(key)
    assert len(checked) > 300
