"""A poor Wi-Fi on loopback: a TCP relay that counts bytes, limits their rate, and can go silent."""

import socket
import threading
import time
from contextlib import suppress


class Relay:
    def __init__(self, port, bits_a_second=None):
        self.upstream, self.rate = port, bits_a_second
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.received = 0
        self._silenced, self._sockets = set(), []
        self._air = threading.Lock()
        self._free_at = 0.0
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for each in (self.listener, *self._sockets):
            self._shut(each)
            each.close()

    def silence(self):
        """As after a phone's sleep: the connections open now stay open, and carry nothing."""
        self._silenced.update(self._sockets)

    def greet(self, phone):
        """May talk to the phone before the relaying starts, and returns what the server is to hear first."""
        return b""

    @staticmethod
    def _shut(connection):
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while True:
                phone, _ = self.listener.accept()
                try:
                    opening = self.greet(phone)
                    server = socket.create_connection(("127.0.0.1", self.upstream))
                    server.sendall(opening)
                except ConnectionError:
                    phone.close()
                    continue
                self._sockets += [phone, server]
                for source, sink in ((phone, server), (server, phone)):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(
                        target=self._pump, args=[source, sink, sink is phone], daemon=True
                    ).start()

    def _pump(self, source, sink, downwards):
        with suppress(OSError):
            while data := source.recv(16384):
                if source in self._silenced:
                    continue
                if downwards:
                    self._take_air(len(data))
                sink.sendall(data)
        if source not in self._silenced:
            self._shut(sink)

    def _take_air(self, size):
        with self._air:
            self.received += size
            self._free_at = max(self._free_at, time.monotonic() - 0.005) + (
                size * 8 / self.rate if self.rate else 0
            )
            wait = self._free_at - time.monotonic()
        time.sleep(max(0, wait))
