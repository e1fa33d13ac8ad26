"""The app on one device, in this process, with a stand-in for the browser's storage."""

import asyncio
import base64
import queue
import threading

from companion.house.model import House
from companion.solo import app
from tests.support.wire import Wire

ADDRESS = "https://club.example/table/"
IDLE_TURNS = 60  # of the event loop


class Storage:
    """As assets/site/shelf.js: a write is whole or absent."""

    def __init__(self, image=b""):
        self.image, self.is_playing, self.fault = image, False, ""
        self.is_writing = False
        self.before_write = lambda: None

    async def write(self, size, blocks, is_playing):
        self.is_writing = True
        await asyncio.sleep(0.002)
        self.is_writing = False
        self.before_write()
        if not self.fault:
            image = bytearray(self.image[:size].ljust(size, b"\0"))
            for at, block in blocks:
                image[at : at + len(block)] = block
            self.image, self.is_playing = bytes(image), is_playing
        return self.fault


class Tab(Wire):
    """A page with its worker. The worker ends one session and begins another by itself."""

    def __init__(self, folder, storage, house=None, language="zh"):
        super().__init__("http://unused", language)
        self.storage, self.on_post, self._posted = storage, lambda frame: None, queue.Queue()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        settings = {"language": language, "large": False, "house": (house or House()).model_dump_json()}
        self.app = app.start(
            str(folder), storage.image, storage.write, self._post, address=ADDRESS, **settings
        )
        self._running = self.app and asyncio.run_coroutine_threadsafe(self.app.run(), self._loop)
        if self.app:
            self.enter("/")

    def _post(self, frame):
        self.on_post(frame)
        self._posted.put(frame)

    def dial(self):
        tab = self

        class Port:
            def send(self, frame):
                tab._loop.call_soon_threadsafe(tab.app.deliver, frame)

            def recv(self, patience):
                return tab._posted.get(timeout=patience)

            def close(self):
                pass

        return Port()

    def sync(self):
        """Waits for the worker to fall idle. A ping wouldn't do, since a session that ends loses it."""

        async def idle():
            quiet = 0
            while quiet < IDLE_TURNS:
                await asyncio.sleep(0)
                quiet = 0 if self.storage.is_writing else quiet + 1
            self._posted.put('{"idle": true}')

        asyncio.run_coroutine_threadsafe(idle(), self._loop)
        self._read_until("idle")
        return self

    @property
    def hall(self):
        return self.app.database.hall

    @property
    def table(self):
        return next(reversed(self.hall.tables.values()))

    def call(self, function):
        """In the worker."""
        self._loop.call_soon_threadsafe(function)
        return self.sync()

    def tell(self, **facts):
        self.signal("facts", facts)
        return self.sync()

    def choose_file(self, name, data):
        self.signal("file", {"name": name, "at": 0, "last": True, "data": base64.b64encode(data).decode()})
        return self.sync()

    def saved(self):
        file = next(signal["save"] for signal in reversed(self.sync().signals) if "save" in signal)
        return file["name"], base64.b64decode(file["data"])

    def kill(self):
        """With no chance to store anything."""

        async def stop():
            tasks = asyncio.all_tasks() - {asyncio.current_task()}
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

        if not self._loop.is_closed():
            asyncio.run_coroutine_threadsafe(stop(), self._loop).result()
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()
            if self.app:
                self.hall.store.close()
            self.http.close()

    def count(self, players=2):
        """From the first screen to counting 神灵战歌."""
        return self.tap("shenling", f"count-{players}", "start")

    @property
    def state(self):
        return self.table.history.state
