"""The event loop that suits this system, and how many connections it can hold.

Windows' default loop closes the listener for good when one phone resets its connection while it is being
accepted (CPython issue 93821). Its selector loop doesn't, but that one stops if it is given over 512 sockets.
"""

import socket
import sys
import weakref
from typing import Any

IS_WINDOWS = sys.platform == "win32"
LOOP = "asyncio:SelectorEventLoop" if IS_WINDOWS else "auto"
MAX_SELECTED = 500
MAX_SCREENS = 400 if IS_WINDOWS else 600  # which leaves room for pages and downloads


class LimitedListener(socket.socket):
    """Hangs up on a caller while `MAX_SELECTED` others are connected."""

    def __init__(self, listener: socket.socket) -> None:
        super().__init__(listener.family, listener.type, listener.proto, listener.detach())
        self._callers: weakref.WeakSet[socket.socket] = weakref.WeakSet()

    def accept(self) -> tuple[socket.socket, Any]:
        try:
            caller, address = super().accept()
        except BlockingIOError:
            raise
        except OSError:
            raise ConnectionAbortedError from None  # the caller has gone: asyncio passes this over in silence
        if sum(each.fileno() != -1 for each in self._callers) >= MAX_SELECTED:
            caller.close()
            raise ConnectionAbortedError
        self._callers.add(caller)
        return caller, address


def limited(listener: socket.socket) -> socket.socket:
    return LimitedListener(listener) if IS_WINDOWS else listener
