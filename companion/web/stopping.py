"""Every ordinary way of stopping the server unwinds it, as Ctrl+C does, so that the database is closed."""

import ctypes
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

CONSOLE_CLOSED = 2  # Windows' events for logging off and shutting down have higher numbers
CONSOLE_SECONDS = 4.5  # Windows allows five
_kept: list[object] = []  # what Windows may call for as long as the process lasts


def _terminate(*_: object) -> None:
    signal.raise_signal(signal.SIGTERM)


def console_handler(stopped: threading.Event) -> Callable[[int], bool]:
    """Windows calls it in a thread of its own, and ends the process as soon as it returns."""

    def handle(event: int) -> bool:
        if event < CONSOLE_CLOSED:
            return False
        _terminate()
        return stopped.wait(CONSOLE_SECONDS)

    return handle


@contextmanager
def unwinding() -> Iterator[None]:
    """While uvicorn runs it takes SIGTERM itself, and raises it again once it has shut down."""
    with ExitStack() as stack:

        def handle(number: int, handler: Callable[..., None]) -> None:
            if signal.getsignal(number) != signal.SIG_IGN:  # as nohup leaves it
                stack.callback(signal.signal, number, signal.signal(number, handler))

        handle(signal.SIGTERM, lambda *_: sys.exit())
        if sys.platform == "win32":
            handle(signal.SIGBREAK, _terminate)
            stopped = threading.Event()
            stack.callback(stopped.set)
            handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(console_handler(stopped))
            _kept.append(handler)
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        else:
            handle(signal.SIGHUP, _terminate)
        yield
