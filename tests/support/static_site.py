"""A built site on a plain file host, under a sub-path, with no special headers."""

import itertools
import json
import subprocess
import sys
import threading
from base64 import b64encode
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote, unquote

from companion.solo.database import BLOCK_BYTES
from tests.support.engines import eventually

SUB_PATH = "/club/牌桌/"
FIRST_START_SECONDS = 400  # WebKit takes a minute of a whole processor
# For asking again and again, since WebDriver doesn't wait for a promise.
HAS_FONTS = """caches.open(Install.scope + " fonts").then((cache) => cache.keys()).then((kept) => {
    window.hasFonts = [/list.json/, /hant-.*serif/].every((last) => kept.some(({ url }) => last.test(url)));
}) && window.hasFonts"""


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


class FileHost:
    def __init__(self, folder):
        self.folder, self.port, self.asked, self.withheld = folder, 0, [], set()
        self._server = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    @property
    def origin(self):
        """Browsers trust the loopback address as they do https."""
        return f"http://127.0.0.1:{self.port}"

    @property
    def link(self):
        return self.origin + quote(SUB_PATH)

    def start(self):
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                name = unquote(path.partition("?")[0])
                host.asked.append(name.removeprefix(SUB_PATH))
                if not name.startswith(SUB_PATH) or host.asked[-1] in host.withheld:
                    return str(host.folder / "missing")
                self.directory = str(host.folder)
                return super().translate_path("/" + host.asked[-1])

            def log_message(self, *words):
                pass

        self._server = _Server(("127.0.0.1", self.port), Handler)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None


def build(folder, *options, **settings):
    command = [sys.executable, "-m", "companion", "site", folder, *options]
    return subprocess.run(command, capture_output=True, encoding="utf-8", **settings)


def put_database(page, image):
    """In place of what the site on this page has stored. The page is no longer its writer."""
    page.evaluate(
        """async (bytes) => {
            const storage = new BrowserStorage(Install.scope, "test");
            await storage.claim();
            await storage.write(0, [], false);
            const decoded = (text) => Uint8Array.from(atob(text), (each) => each.charCodeAt(0));
            const blocks = bytes.map(([at, block]) => [at, decoded(block)]);
            await storage.write(blocks.reduce((sum, [, block]) => sum + block.length, 0), blocks, false);
        }""",
        [(at, b64encode(image[at : at + BLOCK_BYTES]).decode()) for at in range(0, len(image), BLOCK_BYTES)],
    )


def worker_memory(page):
    """In bytes, once garbage is collected: all that the worker holds, and Python's heap within that."""
    tools, answers, numbers = page.context.new_cdp_session(page), {}, itertools.count()
    targets = tools.send("Target.getTargets")["targetInfos"]
    worker = next(each["targetId"] for each in targets if each["type"] == "worker")
    session = tools.send("Target.attachToTarget", {"targetId": worker, "flatten": False})["sessionId"]

    def hear(event):
        message = json.loads(event["message"])
        answers[message.get("id")] = message

    def call(method, **params):
        message = json.dumps({"id": (number := next(numbers)), "method": method, "params": params})
        tools.send("Target.sendMessageToTarget", {"sessionId": session, "message": message})
        return eventually(lambda: page.wait_for_timeout(50) or answers.get(number), method)["result"]

    tools.on("Target.receivedMessageFromTarget", hear)
    heap = page.workers[0].evaluate("pyodide._module.HEAP8.length")
    call("HeapProfiler.collectGarbage")
    usage = call("Runtime.getHeapUsage")
    tools.detach()
    return heap + usage["usedSize"] + usage["backingStorageSize"], heap
