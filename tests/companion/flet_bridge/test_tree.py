"""A phone that applies every patch ends up with the tree that a new phone would be sent."""

import itertools

import flet as ft
import msgpack
from hypothesis import given
from hypothesis import strategies as st

from companion.flet_bridge import tree
from companion.ui.events import part
from tests.support.games import deal
from tests.support.wire import PATCH, Wire, walk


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


def columns(depth):
    """Few words and few keys, so that one tree often has much of the last."""
    words, keys = st.sampled_from("ab"), st.sampled_from([None, *"wxyz"])
    child = words.map(label) | st.builds(ft.Text, words, size=st.sampled_from([None, 12]), key=keys)
    child |= st.builds(ft.TextButton, st.none() | words | child, key=keys)  # a field that may hold either
    if depth:
        child |= st.builds(ft.Container, st.none() | child | columns(depth - 1), key=keys) | columns(
            depth - 1
        )
    return st.builds(
        ft.Column, st.lists(child, max_size=5, unique_by=lambda each: each.key or object()), key=keys
    )


@given(st.lists(columns(2), min_size=3, max_size=6))
def test_patches_rebuild_any_tree(drawings):
    own, phone = tree.Tree(itertools.count(3)), Wire.__new__(Wire)
    root, first = own.mount(ft.Column([ft.Text()]))
    phone.page = sent(first)
    for drawing in drawings:
        if patch := own.patch(root, drawing):
            phone.apply(PATCH, {"id": patch.control, "patch": sent(patch.changes)})
        assert drawn(phone.page) == drawn(sent(tree.Tree(itertools.count(3)).mount(ft.Column([drawing]))[1]))
        assert own.patch(root, drawing) is None


@given(st.lists(columns(2), min_size=3, max_size=4), st.data())
def test_phones_that_share_drawings_in_other_places_and_orders_each_get_their_own(drawings, data):
    phones = []
    for depth in range(3):
        own, phone = tree.Tree(itertools.count(3)), Wire.__new__(Wire)
        root, first = own.mount(ft.Column([ft.Text()]))
        phone.page = sent(first)
        phones.append((own, phone, root, depth))
    for drawing in drawings * 2:
        for own, phone, root, depth in phones:
            if data.draw(st.integers(0, 3)) == 0:
                continue  # it lags, and next sees two steps at once
            screen = drawing
            for _ in range(depth):
                screen = ft.Container(screen)
            if patch := own.patch(root, screen):
                phone.apply(PATCH, {"id": patch.control, "patch": sent(patch.changes)})
            _, whole = tree.Tree(itertools.count(3)).mount(ft.Column([screen]))
            assert drawn(phone.page) == drawn(sent(whole))
            assert {node.id: node.fields.get("value") for node in tree.walk(root)} == {
                each["_i"]: each.get("value") for each in walk(phone.page, hidden=True)
            }


def test_a_tap_misses_a_button_whose_key_has_changed():
    own = tree.Tree(itertools.count(3))
    root, _ = own.mount(ft.Column([ft.TextButton("End", key="turn 1")]))
    (button,) = root.children()
    own.patch(root, ft.TextButton("End the turn", key="turn 1"))
    assert button.id in [each.id for each in tree.walk(root)]
    own.patch(root, ft.TextButton("End the turn", key="turn 2"))
    assert button.id not in [each.id for each in tree.walk(root)]


def test_a_button_drawn_once_for_the_table_opens_only_on_the_phone_that_tapped(local):
    host, (first, second, third) = local.host(), local.seat(3)
    deal(host, [first, second, third], ["老枪"] * 3)
    before = first.text, third.text
    for key in ("seat-s2", "turn", "log"):
        table = second.text
        assert second.tap(key).text != table
        assert (first.text, third.text) == before
        second.signal("back")


def test_an_undo_drawn_once_for_the_table_is_signed_by_the_phone_that_tapped(local):
    host, players = local.host(), local.seat(3)
    deal(host, players, ["老枪"] * 3)
    for tapper in players:
        players[0].tap("take-red")
        for each in players:
            each.sync()
        tapper.tap("undo")
        assert (local.table.recent[0].kind, local.table.recent[0].by) == ("undo", tapper.name)
