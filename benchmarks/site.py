"""The static site, in Chromium: its first download, a warm start, its memory and a tap."""

import json
import os
import statistics
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.report import Row, ms
from benchmarks.taps import CHARACTERS
from companion.site.python_files import PYODIDE
from companion.solo.database import DATABASE
from companion.web import runtime
from tests.support.browser import AS_IPHONE, Phone, profile_on_disk
from tests.support.engines import eventually
from tests.support.labels import Label
from tests.support.server import Server
from tests.support.solo import Storage, Tab
from tests.support.static_site import (
    FIRST_START_SECONDS,
    HAS_FONTS,
    FileHost,
    build,
    put_database,
    worker_memory,
)

NAMES = "甲乙丙丁戊己庚辛壬"
STARTS, TAP_ROUNDS = 5, 9

BARE_WORKER = 'import { loadPyodide } from "./pyodide/pyodide.mjs"; await loadPyodide(); postMessage(1);'
BARE_PAGE = """<!doctype html><body><script src="web/loader.js"></script><script src="web/link.js"></script>
<script>
companionRuntime = { prefix: location.pathname.slice(0, -1), builds: BUILDS };
Link.carry({ connect() {}, send() {} });
const python = new Promise((done) => (new Worker("worker.mjs", { type: "module" }).onmessage = done));
const flutter = Loader.prefetch().then(() => Loader.start(() => {}));
Promise.all([python, flutter]).then(() => (window.startedAt = performance.now()));
</script>"""
# The second animation frame follows the one in which Flutter has drawn.
STOPWATCH = """addEventListener("DOMContentLoaded", () => {
    const drawn = (then) => requestAnimationFrame(() => requestAnimationFrame(then));
    const { send } = WebSocket.prototype, { receive } = Link;
    let sentAt;
    window.taps = [];
    Link.on("ready", () => drawn(() => (window.startedAt ??= performance.now())));
    WebSocket.prototype.send = function (frame) {
        sentAt = performance.now();
        send.call(this, frame);
    };
    Link.receive = (frame) => {
        const start = sentAt, arrived = performance.now() - start;
        receive(frame);
        if (typeof frame === "string" || !start) return;
        sentAt = null;
        drawn(() => taps.push({ arrived, drawn: performance.now() - start }));
    };
})"""


def _write_bare(folder: Path) -> None:
    """Pyodide as it comes, and Flet's client with nothing to show. Old files stay in the browser's cache."""
    client = dict(runtime.read_files())
    files = client | {f"pyodide/{each.name}": each.read_bytes() for each in PYODIDE.glob("py*")}
    files["worker.mjs"] = BARE_WORKER.encode()
    files["index.html"] = BARE_PAGE.replace("BUILDS", json.dumps(runtime.build_sizes(client))).encode()
    for name, body in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(body)
        os.utime(folder / name, (10**9, 10**9))


def _game_of_nine(folder: Path) -> bytes:
    tab = Tab(folder, storage := Storage())
    tab.tap("fengsheng", "names").type(" ".join(NAMES)).tap("ok", "start", "fs.options.sends_any")
    for character in CHARACTERS:
        tab.tap("i-am", character).identity()
        tab.tap("pass-on")
    tab.kill()
    return storage.image


def _downloaded(host: FileHost) -> int:
    """The page and the few files beside it aren't gzipped, and count in full."""
    names = (name or "index.html" for name in host.asked if not name.startswith("fonts/"))
    size = sum((host.folder / name).stat().st_size for name in names if (host.folder / name).exists())
    host.asked.clear()
    return size


def _start(phone: Phone, link: str) -> float:
    phone.page.close()
    phone.page = phone.context.new_page()
    phone.page.goto(link, wait_until="commit")
    started = phone.page.wait_for_function(
        "() => window.startedAt", polling=250, timeout=FIRST_START_SECONDS * 1000
    )
    return started.json_value() / 1000


def _taps(phone: Phone, link: str) -> dict[str, float]:
    """Medians, of the taps that store a step."""
    _start(phone, link)
    phone.ready()
    taps = []
    for name in NAMES[:TAP_ROUNDS]:
        phone.tap_seat(name)
        for button in (Label("fs.record.gain", intel="red"), "log.undo"):
            phone.page.wait_for_timeout(300)
            phone.page.evaluate("() => (taps = [])")
            taps.append(phone.tap(button).page.wait_for_function("() => taps[0]").json_value())
    return {until: statistics.median(tap[until] for tap in taps) / 1000 for until in taps[0]}


def _memory(phone: Phone, after: str) -> Row:
    held, heap = worker_memory(phone.page)
    return Row(
        f"One phone: the worker's memory after {after}",
        f"Python's heap: {heap / 1e6:.0f} MB",
        f"{held / 1e6:.0f} MB ({held / heap:.2f}×)",
        "1.3×",
        held <= 1.3 * heap,
    )


def one_phone(folder: Path) -> Iterator[Row]:
    done = build(folder / "site")
    assert done.returncode == 0, done.stderr
    _write_bare(folder / "bare")
    image = _game_of_nine(folder / "made")
    (folder / "laptop" / "data").mkdir(parents=True)
    (folder / "laptop" / "data" / DATABASE).write_bytes(image)

    with (
        FileHost(folder / "site") as host,
        FileHost(folder / "bare") as bare,
        sync_playwright() as playwright,
    ):
        iphone = Phone(profile_on_disk(playwright.chromium, folder / "iphone"))
        iphone.context.add_init_script(AS_IPHONE)
        iphone.page.goto(host.link)
        iphone.page.get_by_text("下载好了").wait_for()
        iphone.close()
        sizes = {"iPhone": _downloaded(host)}

        phone = Phone(profile_on_disk(playwright.chromium, folder / "android"))
        phone.context.add_init_script(STOPWATCH)
        first = _start(phone, host.link)
        sizes["Android"] = _downloaded(host)
        result = ", ".join(f"{size / 1e6:.2f} MB as {kind}" for kind, size in sizes.items())
        result += f"; usable after {first:.0f} s"
        yield Row(
            "One phone: first download, before optional fonts",
            "",
            result,
            "15.5 MB",
            max(sizes.values()) < 15.5e6,
        )

        eventually(lambda: phone.page.evaluate(HAS_FONTS), "the optional fonts")
        yield _memory(phone, "the first start")
        put_database(phone.page, image)
        _start(phone, bare.link)
        starts = [(_start(phone, bare.link), _start(phone, host.link)) for _ in range(STARTS)]
        baseline, took = map(statistics.median, zip(*starts, strict=True))
        yield Row(
            "One phone: warm start to a table of nine",
            f"bare Pyodide and Flutter: {baseline:.2f} s",
            f"{took:.2f} s ({took / baseline:.2f}×)",
            "1.5×",
            took <= 1.5 * baseline,
        )

        yield _memory(phone, "a warm start")

        ours = _taps(phone, host.link)
        with Server(folder / "laptop") as server:
            laptop = _taps(phone, server.host_link)
        phone.close()
    for until, words in (("arrived", "until its update arrives"), ("drawn", "until it is drawn")):
        ratio = ours[until] / laptop[until]
        yield Row(
            f"One phone: a tap, {words}",
            f"on the laptop's server: {ms(laptop[until])}",
            f"{ms(ours[until])} ({ratio:.1f}×)",
            "4×",
            ratio <= 4,
        )
