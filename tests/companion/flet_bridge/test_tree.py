"""A phone that applies every patch ends up with the tree that a new phone would be sent."""

import itertools
import random

import flet as ft
import msgpack
import pytest

from companion.flet_bridge import tree
from companion.ui.events import part
from tests.support.games import deal
from tests.support.wire import PATCH, Wire


def sent(value):
    return msgpack.unpackb(msgpack.packb(value, default=tree.encode), strict_map_key=False)


def drawn(value):
    """Less the controls' numbers, and fields that were cleared."""
    if isinstance(value, dict):
        return {key: drawn(each) for key, each in value.items() if key != "_i" and each is not None}
    return [drawn(each) for each in value] if isinstance(value, list) else value


@part
def label(text):
    return ft.Text(text)


def anything(rng, depth, key=None):
    kind = rng.randrange(4 if depth else 2)
    if kind == 0:
        return label(rng.choice("ab"))
    if kind == 1:
        return ft.Text(rng.choice("ab"), size=rng.choice([None, 12]), key=key)
    if kind == 2:
        return ft.Container(rng.choice([None, anything(rng, depth - 1)]), key=key)
    return column(rng, depth - 1, key)


def column(rng, depth, key=None):
    keys = rng.sample([None, None, "w", "x", "y", "z"], rng.randrange(6))
    return ft.Column([anything(rng, depth, each) for each in keys], key=key)


@pytest.mark.parametrize("seed", range(5))
def test_patches_rebuild_any_tree(seed):
    rng, own, phone = random.Random(seed), tree.Tree(itertools.count(3)), Wire.__new__(Wire)
    root = own.mount(ft.Column())
    phone.page = sent(root)
    for _ in range(60):
        wanted = column(rng, 2)
        if patch := own.patch(root, wanted):
            phone.apply(PATCH, {"id": root.id, "patch": sent(patch)})
        assert drawn(phone.page) == drawn(sent(tree.Tree(itertools.count(3)).mount(wanted)))
        assert own.patch(root, wanted) is None


def test_a_tap_misses_a_button_whose_key_has_changed():
    own = tree.Tree(itertools.count(3))
    root = own.mount(ft.Column([ft.TextButton("End", key="turn 1")]))
    (button,) = root.fields["controls"].values()
    own.patch(root, ft.Column([ft.TextButton("End the turn", key="turn 1")]))
    assert button in tree.walk(root)
    own.patch(root, ft.Column([ft.TextButton("End the turn", key="turn 2")]))
    assert button not in tree.walk(root)


def test_a_button_drawn_once_for_the_table_opens_only_on_the_phone_that_tapped(local):
    host, (first, second, third) = local.host(), local.seat(3)
    deal(host, [first, second, third], ["老枪"] * 3)
    before = first.text, third.text
    for key in ("seat-s2", "turn", "log"):
        table = second.text
        assert second.tap(key).text != table
        assert (first.text, third.text) == before
        second.signal("back")
