"""The baseline: Flet as it comes, serving one counter that every session shares."""

import asyncio
import socket
import subprocess
import sys
import time
from typing import Self

import flet as ft
import flet_web.fastapi
import uvicorn

from tests.support.server import free_port

count = 0
sessions: list[asyncio.Event] = []


async def main(page: ft.Page) -> None:
    def tapped() -> None:
        global count
        count += 1
        ft.context.disable_auto_update()
        for each in sessions:
            each.set()

    changed, label = asyncio.Event(), ft.Text(f"count {count}")
    sessions.append(changed)
    page.add(label, ft.Button("add", key="add", on_click=tapped))
    while await changed.wait():
        changed.clear()
        label.value = f"count {count}"
        label.update()


class Stock:
    def __init__(self) -> None:
        self.port = free_port()
        self.direct = f"http://127.0.0.1:{self.port}"

    def start(self) -> None:
        self.process = subprocess.Popen([sys.executable, "-m", "benchmarks.stock", str(self.port)])
        for _ in range(600):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.05)
        raise TimeoutError("the stock Flet server did not start")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()


if __name__ == "__main__":
    app = flet_web.fastapi.app(main, no_cdn=True)
    uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]), log_level="critical")
