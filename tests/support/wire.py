"""A phone with no browser: it speaks Flet's protocol, keeps the control tree, and can read and tap it."""

import json
import re
import time

import httpx
import msgpack
from websockets.sync.client import connect

from tests.support.labels import as_label

REGISTER, PATCH, EVENT = 1, 2, 3
REPLACE, ADD, REMOVE, MOVE = range(4)
PATIENCE = 20
TO_TABLE = "to-table"  # the key of the way past the first look
WORDS = ("value", "label", "semantics_label")


def walk(node, *, hidden=False):
    """Every control, less those behind a sheet unless `hidden`."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if isinstance(node, list):
            waiting += reversed(node)
        elif isinstance(node, dict) and "_c" in node:
            yield node
            if hidden or not node.get("exclude_semantics") or node.get("label"):
                waiting += [each for each in reversed(node.values()) if isinstance(each, dict | list)]


def words(node):
    return [
        control[field] for control in walk(node) for field in WORDS if isinstance(control.get(field), str)
    ]


class Wire:
    clock = time  # the page's own, which times its touches
    stops_to_look = False  # or else it goes straight on to the board after a deal
    _may_be_on_cover, _left = False, None

    def __init__(self, address, language="zh-CN", size=(360, 640), source=None, stops_to_look=False):
        """`source` is the loopback address to call from, where one address isn't allowed enough."""
        self.address, self.size, self.source, self.stops_to_look = address, size, source, stops_to_look
        self.http = httpx.Client(
            base_url=address,
            headers={"Accept-Language": language},
            follow_redirects=True,
            trust_env=False,
            transport=httpx.HTTPTransport(verify=False, local_address=source),
        )
        self.socket = self.name = None
        self.frames, self.signals = [], []

    def sit(self, code, name):
        self.name = name
        return self.enter(self.http.post(f"/j/{code}", data={"name": name}).raise_for_status().url.path)

    def open(self, path):
        return self.enter(self.http.get(path).raise_for_status().url.path)

    def dial(self, **headers):
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.http.cookies.jar)
        headers = {"Cookie": cookies, "Accept-Language": self.http.headers["Accept-Language"], **headers}
        return connect(
            f"{self.address.replace('http', 'ws')}/ws",
            additional_headers=headers,
            proxy=None,
            legacy=True,
            max_queue=None,
            max_size=None,
            source_address=self.source and (self.source, 0),
        )

    def enter(self, route):
        """Connect, or connect again as a reload does."""
        self.hang_up()
        self.route, self.socket = route, self.dial()
        page = {"route": route, "width": self.size[0], "height": self.size[1]}
        self.send(REGISTER, {"session_id": "", "page_name": "", "page": page})
        self._read_until("ready")
        return self

    def hang_up(self):
        if self.socket:
            self.socket.close()
            self.socket = None

    def close(self):
        self.hang_up()
        self.http.close()

    def send(self, action, body):
        self.socket.send(b"\x00" + msgpack.packb([action, body]))

    def signal(self, name, value=None):
        self.socket.send(json.dumps([name, value]))

    def touch(self, place):
        self.signal("touch", [*place, self.clock.monotonic()])

    def _read_until(self, name):
        while True:
            frame = self.socket.recv(PATIENCE)
            if isinstance(frame, bytes):
                self.frames.append(frame)
                self._may_be_on_cover |= TO_TABLE.encode() in frame
                self.apply(*msgpack.unpackb(frame[1:], strict_map_key=False))
                continue
            signal = json.loads(frame)
            if "pong" not in signal:
                self.signals.append(signal)
            if "refused" in signal:
                raise ConnectionRefusedError(signal["refused"])
            if name in signal:
                return

    def apply(self, action, body):
        if action == REGISTER:
            self.page = body["page_patch"]
            return
        assert action == PATCH, body
        target = next(control for control in walk(self.page, hidden=True) if control["_i"] == body["id"])
        tree, *operations = body["patch"]
        paths = {}

        def index(node, path):
            paths[node[0]] = path
            for key, child in (node[1] if node[1:] else {}).items():
                index(child, [*path, key])

        def at(number):
            found = target
            for key in paths[number]:
                found = found[key]
            return found

        index(tree, [])
        for kind, number, key, *rest in operations:
            value = at(number).pop(key) if kind in (REMOVE, MOVE) else rest[0]
            if kind == MOVE:
                number, key = rest
            if kind in (ADD, MOVE) and isinstance(at(number), list):
                at(number).insert(key, value)
            elif kind != REMOVE:
                at(number)[key] = value

    def sync(self):
        """Take in everything that the server has drawn so far. A pong can overtake a frame, but two can't."""
        for _ in range(2):
            self.signal("ping")
            self._read_until("pong")
        return self._past_first_look()

    def _past_first_look(self):
        if self._may_be_on_cover and not self.stops_to_look:
            leave = next((each for each in walk(self.page) if each.get("key") == TO_TABLE), None)
            self._may_be_on_cover = any(each.get("key") == TO_TABLE for each in walk(self.page, hidden=True))
            if leave and leave is not self._left:
                self._left = leave
                self.event(leave)
                self.sync()
        return self

    @property
    def text(self):
        """Less the subtitle, where 风声 names every identity that is in play."""
        said = words(self.sync().page)
        if self.subtitle:
            said.remove(self.subtitle)
        return "\n".join(said)

    @property
    def subtitle(self):
        return next((each["value"] for each in walk(self.page) if each.get("key") == "subtitle"), "")

    def see(self, *texts):
        """Waits, since a tap in a browser or a countdown lands in its own time."""
        deadline = time.monotonic() + PATIENCE
        while missing := [text for text in texts if text not in self.text]:
            assert time.monotonic() < deadline, f"no {missing} among:\n{self.text}"
            time.sleep(0.05)
        return self

    def buttons(self):
        return [control for control in walk(self.sync().page) if control.get("on_click")]

    def find(self, name):
        """The button with this key, or else one that says exactly this, or else one that says it at all.

        A catalogue key or a `Label` stands for its words in this phone's language.
        """
        buttons = self.buttons()
        if label := as_label(name):
            pattern = re.compile(label.pattern(self.http.headers["Accept-Language"]))
        else:
            pattern = name if isinstance(name, re.Pattern) else re.compile(re.escape(name))
        ways = (
            lambda button: str(button.get("key")).partition("#")[0] == name,
            lambda button: name is not pattern and any(map(pattern.fullmatch, words(button))),
            lambda button: any(map(pattern.search, words(button))),
        )
        return next((button for way in ways for button in buttons if way(button)), None)

    def drawn(self, key):
        """The button with this key, without asking the server anything."""
        keyed = (control for control in walk(self.page) if str(control.get("key")).partition("#")[0] == key)
        return next(control for control in keyed if control.get("on_click"))

    def event(self, control, name="click", data=None):
        self.send(EVENT, {"target": control["_i"], "name": name, "data": data})

    def tap(self, *names):
        """As someone who means it, and says so if the tap came quickly enough to be doubted."""
        for name in names:
            heard = len(self.signals)
            self.tap_once(name)
            if self.is_doubted:
                self.event(self.drawn("doubt-more"))
                self.sync()
            if {"asked": "repeat"} in self.signals[heard:]:
                self.tap("echo-more")
        return self

    def tap_once(self, name, place=None):
        button = self.find(name) if not isinstance(name, dict) else name
        assert button, f"no button {name!r} among:\n{self.text}"
        if place:
            self.touch(place)
        self.event(button)
        return self.sync()

    @property
    def is_doubted(self):
        return any(str(each.get("key")).startswith("doubt-more") for each in walk(self.page))

    def tap_seat(self, name):
        return self.tap(re.compile(f"^{re.escape(name)}[、,]"))

    def type(self, text, label=""):
        fields = (control for control in walk(self.sync().page) if control["_c"] == "TextField")
        self.event(next(field for field in fields if label in field["label"]), "change", text)
        return self._after_any_search()

    def _after_any_search(self):
        """The lookup works in slices, so on a busy machine its answer comes in a later frame."""
        deadline = time.monotonic() + PATIENCE
        while any(each.get("key") == "searching" for each in walk(self.sync().page)):
            assert time.monotonic() < deadline, f"still searching:\n{self.text}"
            time.sleep(0.01)
        return self

    def hold(self, down=True):
        sensor = next(control for control in walk(self.sync().page) if control.get("key") == "hold")
        spot = {"x": 0, "y": 0}
        self.event(sensor, *(("pan_down", {"l": spot, "g": spot}) if down else ("pan_cancel",)))
        return self.sync()

    def identity(self):
        text = self.hold().text
        self.hold(False)
        goals = {
            "underground": "三张红色情报，你们",
            "bureau": "三张蓝色情报，你们",
            "drifter": "不属于任何一方",
        }
        return next(identity for identity, goal in goals.items() if goal in text)
