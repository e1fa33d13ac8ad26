"""In Chromium: the first scan, a reload, and coming back after the server or the phone was away."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.report import Row
from benchmarks.stock import Stock
from benchmarks.taps import seated_table
from tests.support.browser import AS_IPHONE, Phone, chromium
from tests.support.relay import Relay
from tests.support.server import Server

RATE = 5_000_000
AWAY_SECONDS = 70
NOTE_FIRST_FRAME = "addEventListener('flutter-first-frame', () => document.documentElement.dataset.drawn = 1)"


def _timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def _drawn(phone: Phone) -> None:
    phone.page.locator("html[data-drawn]").wait_for(state="attached", timeout=120_000)


def _handed_over(phone: Phone) -> None:
    _drawn(phone)
    phone.page.locator("main").wait_for(state="hidden")


def first_scan(folder: Path) -> Iterator[Row]:
    with chromium() as browser, Stock() as stock, Server(folder) as server:

        def phone(script: str = "", **settings: object) -> Phone:
            made = Phone(browser, **settings)
            made.context.add_init_script(f"{NOTE_FIRST_FRAME};{script}")
            return made

        # With scripts off, so that the count stops before the runtime's prefetch.
        with Relay(server.port, RATE) as wifi:
            guest = phone(java_script_enabled=False).knock(
                f"http://table.test:{wifi.port}/j/{server.code}", "门"
            )
            guest.page.get_by_text("已入座").wait_for()
            door_bytes = wifi.received
            guest.close()

        for kind, script in (("Android", ""), ("iPhone", AS_IPHONE)):
            with Relay(stock.port, RATE) as wifi:
                guest, start = phone(script), time.perf_counter()
                guest.page.goto(f"http://table.test:{wifi.port}", wait_until="commit")
                _drawn(guest)
                stock_time = time.perf_counter() - start
                baseline = f"stock Flet: {stock_time:.1f} s, {wifi.received / 1e6:.1f} MB"
                guest.close()
            with Relay(server.port, RATE) as wifi:
                guest, start = phone(script), time.perf_counter()
                guest.knock(f"http://table.test:{wifi.port}/j/{server.code}", kind)
                guest.page.get_by_text("已入座").wait_for(state="attached")
                seated = time.perf_counter() - start
                _handed_over(guest)
                took = time.perf_counter() - start
                guest.page.wait_for_timeout(2000)
                size = wifi.received
                guest.close()
            if not script:
                result = f"{seated:.2f} s, {door_bytes / 1e3:.1f} KB"
                yield Row(
                    "Scan to seated, cold", baseline, result, "1 s, 30 KB", seated < 1 and door_bytes < 30_000
                )
            result = f"{took:.1f} s ({took / stock_time:.2f}×), {size / 1e6:.2f} MB"
            yield Row(
                f"Scan to the full app, cold, as {kind}",
                baseline,
                result,
                "0.4×, 6 MB",
                took < 0.4 * stock_time and size < 6e6,
            )


def coming_back(folder: Path) -> Iterator[Row]:
    with chromium() as browser, Stock() as stock, Server(folder) as server, Relay(server.port) as wifi:
        players = seated_table(server)
        guest, control = Phone(browser), Phone(browser)
        guest.context.add_cookies(
            [
                {"name": each.name, "value": each.value, "domain": "table.test", "path": "/"}
                for each in players[0].http.cookies.jar
            ]
        )
        guest.open(f"http://table.test:{wifi.port}/t/{server.code}").page.wait_for_timeout(2000)
        before = wifi.received
        guest.page.reload()
        guest.ready().page.wait_for_timeout(1000)
        fetched = wifi.received - before
        yield Row("Reload in a game of nine", "", f"{fetched / 1e3:.1f} KB", "50 KB", fetched < 50_000)

        wifi.silence()
        players[1].tap("take-red")
        woke = _timed(
            lambda: (
                guest.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))"),
                guest.see("得到红情报"),
            )
        )
        yield Row("Usable after waking with a dead socket", "", f"{woke:.1f} s", "3 s", woke < 3)

        control.page.goto(f"http://table.test:{stock.port}")
        control.ready().see("count 0")
        answers: list[float] = []
        control.page.on(
            "websocket",
            lambda socket: socket.on("framereceived", lambda _: answers.append(time.perf_counter())),
        )
        server.kill()
        stock.kill()
        notice = guest.page.get_by_text("正在重连")
        notice.wait_for()
        guest.page.wait_for_timeout(AWAY_SECONDS * 1000)
        stock.start()
        stock_back = time.perf_counter()
        server.start()
        back = _timed(lambda: notice.wait_for(state="hidden"))
        while not answers and time.perf_counter() - stock_back < 150:
            control.page.wait_for_timeout(200)
        baseline = f"stock Flet: {answers[0] - stock_back:.0f} s" if answers else "stock Flet: over 150 s"
        yield Row(
            f"Usable after the server's {AWAY_SECONDS} s away", baseline, f"{back:.1f} s", "3 s", back < 3
        )
