"""The real `companion` command as a child process, on loopback."""

import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

START_SECONDS = 60


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    """`origin` is what its links say; browsers in these tests resolve *.test to loopback."""

    def __init__(
        self, folder, origin="http://table.test:{port}", command=(sys.executable, "-m", "companion")
    ):
        self.folder, self.command = Path(folder), command
        self.port = free_port()
        self.origin = origin.format(port=self.port)
        self.direct = f"http://127.0.0.1:{self.port}"
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    @property
    def output(self):
        return (self.folder / "output.txt").read_text(encoding="utf-8")

    def start(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        options = ["--host", "127.0.0.1", "--port", str(self.port), "--public-url", self.origin]
        options += ["--data-dir", str(self.folder / "data"), "--no-browser"]
        with (self.folder / "output.txt").open("ab") as output:
            earlier = self.output.count("Ctrl+C")
            self.process = subprocess.Popen([*self.command, *options], stdout=output, stderr=output)
        deadline = time.monotonic() + START_SECONDS
        while self.output.count("Ctrl+C") == earlier:
            assert self.process.poll() is None and time.monotonic() < deadline, self.output
            time.sleep(0.05)
        self.host_path = re.findall(r"/h/\w+/[\w-]+", self.output)[-1]
        self.code = self.host_path.split("/")[2]
        return self

    def kill(self):
        """As `kill -9`."""
        self.process.kill()
        self.process.wait()

    @contextmanager
    def frozen(self):
        """As a dead connection: its sockets stay open, and nothing comes back."""
        process = psutil.Process(self.process.pid)
        process.suspend()
        try:
            yield
        finally:
            process.resume()

    @property
    def join_link(self):
        return f"{self.origin}/j/{self.code}"

    @property
    def host_link(self):
        return f"{self.origin}{self.host_path}"
