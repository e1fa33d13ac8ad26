"""Run launch-windows.bat, and a game, on Windows Python under Wine.

    python -m scripts.try_on_wine FOLDER

It needs the test dependencies, micromamba, and Debian's wine, wine64 and binutils-mingw-w64-x86-64.
FOLDER is made, and holds everything. What is committed is what gets installed.
"""

import os
import socket
import struct
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from tests.support.games import COLOUR, deal, record
from tests.support.server import Server
from tests.support.wire import Wire

ROOT = Path(__file__).resolve().parent.parent
# Under Wine, Python can't start with a file as its input or output.
WINE = ["bash", "-o", "pipefail", "-c", ': | wine "$@" 2>&1 | cat', "wine"]
LAUNCHER = [*WINE, "cmd", "/c", "launch-windows.bat"]
RESETS = 300
CROWD = 600  # more than Windows' selector loop can hold


def run(*command: str | Path, cwd: Path | None = None) -> None:
    print("$", *command, flush=True)
    subprocess.run(command, cwd=cwd, check=True)


def make_windows(folder: Path) -> Path:
    """A Wine prefix that calls itself Windows 10, and a Python for it."""
    python = folder / "python"
    os.environ.update(WINEPREFIX=str(folder / "wine"), WINEDEBUG="-all", LC_ALL="C.UTF-8")
    run("wine", "winecfg", "-v", "win10")
    source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
    run("micromamba", "create", "--quiet", "--yes", "--prefix", python, *source, "python=3.13")
    # Wine 8 answers this module's queries with a crash. Python does without it.
    (python / "DLLs" / "_wmi.pyd").unlink()
    # It lacks this call too, which shutil uses where Python has it.
    shutil = python / "Lib/shutil.py"
    source = shutil.read_bytes()
    shutil.unlink()  # a hard link into micromamba's cache
    shutil.write_bytes(source.replace(b'hasattr(_winapi, "CopyFile2")', b"False"))
    # And it lacks the DLL that Rust's wheels take random numbers from.
    exports = folder / "bcryptprimitives.def"
    exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n", encoding="ascii")
    dll = folder / "wine/drive_c/windows/system32/bcryptprimitives.dll"
    run("x86_64-w64-mingw32-ld", "--shared", "--entry=0", "--output", dll, exports)
    return python / "python.exe"


def launch(*arguments: str, path: Path | None) -> str:
    """What the launcher says, with only `path` added to Windows' own. Wine has no `py`."""
    os.environ["WINEPATH"] = f"Z:{path}".replace("/", "\\") if path else ""
    ran = subprocess.run([*LAUNCHER, *arguments], capture_output=True, encoding="utf-8", errors="replace")
    print(">", LAUNCHER[-1], *arguments, f"\n{ran.stdout[-600:]}", flush=True)
    return ran.stdout


def try_launcher(folder: Path, python: Path) -> None:
    assert "has no Python" in launch(path=None)
    # Stand-ins that exit as the Microsoft Store's stub does, and as an old Python answers the launcher.
    for status, said in {9009: "has no Python", 41: "too old"}.items():
        stand_in = folder / f"exits-{status}"
        stand_in.mkdir()
        (stand_in / "python.bat").write_text(f"@exit /b {status}\n", encoding="ascii", newline="\r\n")
        assert said in launch(path=stand_in)
    first, second = (launch("rule", "intercept", path=python.parent) for _ in range(2))
    assert "Installing" in first and "Installing" not in second
    assert "Press any key" not in first + second


class WindowsServer(Server):
    def kill(self) -> None:
        """Ends this prefix's programs: the launcher is only the first of several."""
        subprocess.run(["wineserver", "--kill"])
        subprocess.run(["wineserver", "--wait"])
        super().kill()


def pester(server: Server) -> None:
    address = ("127.0.0.1", server.port)
    for _ in range(RESETS):
        with socket.create_connection(address) as caller:
            caller.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    with ExitStack() as crowd:
        callers = [crowd.enter_context(socket.create_connection(address, 30)) for _ in range(CROWD)]
        with suppress(ConnectionResetError):
            assert callers[-1].recv(1) == b"", "the last of the crowd should be hung up on"
    print(f"{RESETS} connections were reset, and {CROWD} opened at once")


def play(server: Server) -> None:
    with ExitStack() as stack:
        host, *players = (stack.enter_context(closing(Wire(server.direct))) for _ in range(4))
        host.open(server.host_path)
        for player, name in zip(players, ["喆堃", "小美😀", "Bo"], strict=True):
            player.sit(server.code, name)
        deal(host, players, ["福尔摩斯", "戴笠", "情报处长"])
        identities = [player.identity() for player in players]
        winner = players[identities.index("bureau")]
        record(host, winner.name, COLOUR["bureau"])

        pester(server)
        assert [player.identity() for player in players] == identities
        assert host.http.get("/alive").is_success
        server.kill()
        server.start()
        for each in (host, *players):
            each.enter(each.route)
        assert [player.identity() for player in players] == identities
        print("The game came back after the server was killed")

        record(host, winner.name, *[COLOUR["bureau"]] * 2)
        winner.see("请核对真牌").tap("fs.pending.confirm")
        host.tap("fs.open_all").see("军情处胜利")
        print("The game was played to a win")


def main(folder: Path) -> None:
    folder.mkdir(parents=True)
    project = folder / "牌桌 project"
    python = make_windows(folder)
    run("git", "clone", "--quiet", ROOT, project)
    os.chdir(project)
    try_launcher(folder, python)
    with WindowsServer(folder / "server", command=LAUNCHER) as server:
        play(server)
    assert "File " not in server.output, server.output
    print("It works on Windows Python under Wine")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve())
