"""Flet's messages, as the frames that its client sends and expects."""

import asyncio
import itertools
from typing import Any, NamedTuple

import flet as ft
import msgpack
from flet.messaging.protocol import MessageAction, PatchControlBody, RegisterClientResponseBody

from companion.flet_bridge import tree

IDS_PER_CONNECTION = 10**7
REGISTER, EVENT = "flet:register", "flet:event"
ACTIONS = {MessageAction.REGISTER_CLIENT: REGISTER, MessageAction.CONTROL_EVENT: EVENT}


class Message(NamedTuple):
    name: str | None
    body: Any


def decoded(frame: bytes) -> Message:
    """Raises `ValueError` or `TypeError` for anything that Flet's client wouldn't send."""
    action, body = msgpack.unpackb(frame[1:])
    return Message(ACTIONS.get(MessageAction(action)), dict(body))


def _frame(action: MessageAction, body: object) -> bytes:
    packed: bytes = msgpack.packb([action, body], default=tree.encode, use_single_float=True)
    return b"\x00" + packed


class PageCopy:
    """What one phone is showing, and the frames that change it."""

    def __init__(self, attempt: int) -> None:
        self.root = tree.Node(tree.Mounted(), ft.View())  # until the first frame
        # The page outlives its sockets, and a new control must not take an old one's number.
        self._tree = tree.Tree(itertools.count(max(tree.FIXED_IDS) + 1 + attempt * IDS_PER_CONNECTION))

    def first_frame(self, view: ft.View, title: str, theme: ft.Theme) -> bytes:
        page = ft.Page(self)  # type: ignore[arg-type]
        page.theme = page.dark_theme = theme
        page.theme_mode, page.title, page.views = ft.ThemeMode.DARK, title, [view]
        mounted, sent = self._tree.mount(page)
        self.root = tree.path_to(mounted, lambda node: node.control is view)[-1]
        return _frame(MessageAction.REGISTER_CLIENT, RegisterClientResponseBody("", sent, ""))

    def next_frame(self, screen: ft.Control, moved: tree.ButtonsMoved | None) -> bytes | None:
        """`screen` takes the place of what was in the first frame's view."""
        # Freeing the last drawing takes time, so it waits until the table's other phones have had theirs.
        asyncio.get_running_loop().call_soon(list.clear, list(self.root.children()))
        patch = self._tree.patch(self.root, screen, moved)
        return _frame(MessageAction.PATCH_CONTROL, PatchControlBody(*patch)) if patch else None

    def fire(self, target: object, name: str, data: object) -> None:
        """An event for a control that has gone is dropped."""
        if path := tree.path_to(self.root, lambda node: node.id == target):
            control = path[-1].control
            if handler := getattr(control, f"on_{name}", None):
                handler(*([ft.Event(name, control, data=data)] if name == "change" else []))
