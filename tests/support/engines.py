"""Firefox and WebKit as phones. Playwright can't drive Debian's builds, so each is spoken to directly."""

import base64
import io
import itertools
import json
import os
import re
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import httpx
import psutil
import pytest
import zxingcpp
from PIL import Image
from websockets.sync.client import connect

from tests.support.browser import IPHONE, MEANT
from tests.support.labels import as_label
from tests.support.relay import Relay
from tests.support.server import free_port

PATIENCE = 60
WIDTH, HEIGHT = 500, 760
IPHONE_STACK_BYTES = 512 * 1024  # of a worker's thread
FIREFOX = ("firefox-esr", "firefox")
# The label or text of everything that a screen reader would meet, and the centre of each button.
READ_SCREEN = """[
  ...document.querySelectorAll("flt-semantics, main:not([hidden]) :is(input, button)"),
].map((node) => {
  const box = node.getBoundingClientRect();
  return {
    says: node.getAttribute("aria-label") || node.getAttribute("name") || node.textContent,
    isButton: node.matches("[role=button], input, button"),
    x: Math.round(box.x + box.width / 2),
    y: Math.round(box.y + box.height / 2),
  };
})"""
HEAR_DOUBTS = """window.isDoubted = false,
  window.Link && Link.on("asked", (kind) => (window.isDoubted = kind !== "echo"))"""
START_READER = """document.querySelector("main").hidden && (
  document.querySelector("flt-semantics-placeholder")?.click(),
  Boolean(document.querySelector("flt-semantics[role=button]"))
)"""


class DriverError(Exception):
    pass


def eventually(attempt, what, patience=PATIENCE):
    """The first true result. A driver fails while its browser starts, or a page loads."""
    deadline, failure = time.monotonic() + patience, None
    while time.monotonic() < deadline:
        try:
            if result := attempt():
                return result
        except (DriverError, OSError, httpx.TransportError) as error:
            failure = error
        time.sleep(0.2)
    raise AssertionError(f"gave up waiting for {what}") from failure


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {names[0]}")
    return path


@contextmanager
def running(*command, **settings):
    with subprocess.Popen(command, **settings) as process:
        try:
            yield process
        finally:
            # The parent stops last and gently, since Xvfb has files to tidy away.
            for child in psutil.Process(process.pid).children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    child.kill()
            process.terminate()


class Wifi(Relay):
    """A proxy that knows only table.test: an insecure origin with no internet, as a phone has."""

    def greet(self, phone):
        request = phone.recv(4096)
        if request.startswith(b"CONNECT table.test:"):
            phone.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
            return b""
        request, is_ours = re.subn(rb"^(\w+ )\w+://table\.test:\d+", rb"\1", request)
        if not is_ours:
            raise ConnectionRefusedError
        return request


class Engine(ExitStack):
    """What a player does, on top of a driver's `goto`, `_evaluate`, `_perform` and `_screenshot`."""

    def __init__(self, server, folder):
        super().__init__()
        self.server, self.folder = server, folder

    def __enter__(self):
        with ExitStack() as on_failure:
            on_failure.push(self)
            self.wifi = self.enter_context(Wifi(self.server.port))
            options = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1024x900x24"]
            screen = self.enter_context(running(program("Xvfb"), *options, stdout=subprocess.PIPE))
            display = f":{int(screen.stdout.readline())}"
            self._launch({"PATH": os.environ["PATH"], "HOME": str(self.folder), "DISPLAY": display})
            on_failure.pop_all()
        return self

    def evaluate(self, expression):
        return json.loads(self._evaluate(f"JSON.stringify(({expression}) ?? null)"))

    def _mouse(self, *actions):
        self._perform([{"type": "pointer", "id": "mouse", "actions": actions}])

    def ready(self, patience=PATIENCE):
        eventually(lambda: self.evaluate(START_READER), "the app to start", patience)
        return self

    def sit(self, link, name):
        self.goto(f"{link}?lang=zh")
        self.evaluate(f"document.querySelector('[name=name]').value = {json.dumps(name)}")
        return self.tap("door.sit").ready()

    @property
    def text(self):
        return "\n".join(node["says"] for node in self.evaluate(READ_SCREEN))

    def see(self, text):
        self._await(lambda: text in self.text, text)
        return self

    def not_see(self, text):
        eventually(lambda: text not in self.text, f"{text} to go")
        return self

    def press(self, name):
        """By a catalogue key, a `Label` or a pattern."""
        pattern = label.pattern("zh") if (label := as_label(name)) else name

        def find():
            nodes = self.evaluate(READ_SCREEN)
            return [node for node in nodes if node["isButton"] and re.search(pattern, node["says"])]

        self._await(find, pattern)
        time.sleep(0.5)  # for a sheet to come to rest
        button = eventually(find, pattern)[-1]
        move = {"type": "pointerMove", "x": button["x"], "y": button["y"]}
        self._mouse(move, {"type": "pointerDown", "button": 0})
        return self

    def release(self):
        self._mouse({"type": "pointerUp", "button": 0})
        return self

    def tap(self, *names):
        """As someone who means it, and says so if the tap came quickly enough to be doubted."""
        for name in names:
            self.evaluate(HEAR_DOUBTS)
            self.press(name).release()
            time.sleep(0.3)
            eventually(lambda: [self._answer_doubt()], "the page")
        return self

    def _answer_doubt(self):
        if self.evaluate("[window.isDoubted, window.isDoubted = false][0] === true"):
            self.press(MEANT.pattern).release()

    def _await(self, attempt, what):
        """On a busy machine, the question about the last tap comes late."""
        try:
            return eventually(lambda: self._answer_doubt() or attempt(), what)
        except AssertionError:
            raise AssertionError(f"no {what} among:\n{self.text}") from None

    def type(self, text):
        """Into the page's one field, as an input method does."""
        field = 'document.querySelector("flt-semantics :is(input, textarea)")'
        eventually(lambda: self.evaluate(f"{field} && ({field}.focus(), true)"), "a field")
        time.sleep(0.5)
        self.evaluate(f"document.execCommand('insertText', false, {json.dumps(text)})")
        return self

    def picture(self):
        return Image.open(io.BytesIO(base64.b64decode(self._screenshot())))

    def scan(self):
        return self._await(lambda: zxingcpp.read_barcodes(self.picture()), "QR code")[0].text


class Firefox(Engine):
    """Through WebDriver BiDi."""

    def _launch(self, environment):
        port, self._ids = free_port(), itertools.count()
        # Set in the profile, so that not even Firefox's own first requests go round the proxy.
        settings = {
            "network.proxy.type": 1,
            "network.proxy.http": "127.0.0.1",
            "network.proxy.http_port": self.wifi.port,
            "network.proxy.ssl": "127.0.0.1",
            "network.proxy.ssl_port": self.wifi.port,
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            "ui.prefersReducedMotion": 1,
        }
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in settings.items())
        (self.folder / "user.js").write_text("\n".join(lines), encoding="utf-8")
        options = ["--no-remote", "--profile", self.folder, "--remote-debugging-port", str(port)]
        self.enter_context(running(program(*FIREFOX), *options, env=environment))
        address = f"ws://127.0.0.1:{port}/session"
        self._socket = eventually(
            lambda: self.enter_context(connect(address, proxy=None, max_size=None)), "Firefox"
        )
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.getTree")["contexts"][0]["context"]
        size = {"width": WIDTH, "height": HEIGHT}
        self._call("browsingContext.setViewport", context=self._tab, viewport=size)

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv(PATIENCE))
        if answer["type"] == "error" or answer["result"].get("type") == "exception":
            raise DriverError(answer)
        return answer["result"]

    def goto(self, link):
        self._call("browsingContext.navigate", context=self._tab, url=link, wait="complete")

    def _evaluate(self, expression):
        target = {"context": self._tab}
        answer = self._call("script.evaluate", expression=expression, target=target, awaitPromise=False)
        return answer["result"]["value"]

    def _perform(self, actions):
        self._call("input.performActions", context=self._tab, actions=actions)

    def _screenshot(self):
        return self._call("browsingContext.captureScreenshot", context=self._tab)["data"]


class WebKit(Engine):
    """WebKitGTK, through WebDriver, with an iPhone's agent and its small stack.

    Like a private tab in Safari, it keeps no cache on disk.
    """

    def _launch(self, environment):
        port = free_port()
        # WebDriver's own proxy setting leaves WebSockets out.
        environment |= {"http_proxy": f"http://127.0.0.1:{self.wifi.port}", "no_proxy": "127.0.0.1"}
        environment["JSC_maxPerThreadStackUsage"] = str(IPHONE_STACK_BYTES)
        self.enter_context(running(program("WebKitWebDriver"), f"--port={port}", env=environment))
        self._http = self.enter_context(
            httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=PATIENCE)
        )
        eventually(lambda: self._call("/status"), "WebKit's driver")
        options = {"webkitgtk:browserOptions": {"args": ["--automation", f"--user-agent={IPHONE}"]}}
        session = self._call("/session", capabilities={"alwaysMatch": options})
        self._http.base_url = self._http.base_url.join(f"/session/{session['sessionId']}")
        self._call("/window/rect", width=WIDTH, height=HEIGHT)

    def _call(self, path, **body):
        response = self._http.post(path, json=body) if body else self._http.get(path)
        if response.is_error:
            raise DriverError(response.text)
        return response.json()["value"]

    def goto(self, link):
        self._call("/url", url=link)

    def close_tab(self):
        """A blank one takes its place."""
        blank = self._call("/window/new", type="window")["handle"]
        self._http.delete("/window").raise_for_status()
        self._call("/window", handle=blank)
        self._call("/window/rect", width=WIDTH, height=HEIGHT)

    def _evaluate(self, expression):
        return self._call("/execute/sync", script=f"return {expression}", args=[])

    def _perform(self, actions):
        self._call("/actions", actions=actions)

    def _screenshot(self):
        return self._call("/screenshot")
