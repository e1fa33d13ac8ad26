"""A real browser that draws control trees which were made elsewhere, side by side."""

import itertools

import msgpack

from tests.support.wire import PATCH, REGISTER, REPLACE, walk

GAP = 12


class Glass:
    def __init__(self, phone, link):
        """`link` is any page of the app. Once that has started, its own frames are dropped."""
        self.phone, self._view, self._ids = phone, None, itertools.count(10**6)
        phone.page.route_web_socket("**/ws*", self._connect)
        phone.open(link)

    def _connect(self, socket):
        self._socket = socket
        socket.connect_to_server().on_message(self._from_server)

    def _from_server(self, frame):
        if isinstance(frame, bytes):
            action, body = msgpack.unpackb(frame[1:], strict_map_key=False)
            if action != REGISTER:
                return
            self._view = body["page_patch"]["views"][0]["_i"]
        self._socket.send(frame)

    def show(self, screens, across, text_scale=1):
        """They must be of one size. Their controls are numbered anew."""
        width, height = screens[0]["width"] + GAP, screens[0]["height"] + GAP
        placed = [
            {"_c": "Container", "content": each, "left": at % across * width, "top": at // across * height}
            for at, each in enumerate(screens)
        ]
        size = {"width": int(across * width), "height": int(-(-len(screens) // across) * height)}
        backs = {"_c": "Container", "bgcolor": "#15120f", "width": width - GAP, "height": height - GAP}
        backs = [{**backs, "left": each["left"], "top": each["top"]} for each in placed]
        ground = {"_c": "Container", "bgcolor": "#888888", **size}
        whole = {"_c": "Stack", "controls": [ground, *backs, *placed], "_internals": screens[0]["_internals"]}
        for control in walk(whole, hidden=True):
            control["_i"] = next(self._ids)
        page = self.phone.page
        page.set_viewport_size(size)
        page.evaluate("(scale) => (document.documentElement.style.fontSize = `${16 * scale}px`)", text_scale)
        patch = [[0, {"controls": [1]}], [REPLACE, 1, 0, whole]]
        self._socket.send(b"\x00" + msgpack.packb([PATCH, {"id": self._view, "patch": patch}]))
