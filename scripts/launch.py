"""Start the app from this folder, installing what it needs first if that is missing or out of date.

The double-click launchers run this with any Python that is new enough. Arguments go to `companion`.
"""

import hashlib
import io
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".launcher"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
RECEIPT = ENVIRONMENT / "installed.txt"  # written last, so that half an install has none
# The app runs from this folder itself, so an update needs no install unless its requirements have changed.
START = "from companion.cli import main; main()"

INSTALLING = (
    "正在安装，需要联网，可能要几分钟。以后启动不用联网。\n"
    "Installing. This needs the internet, and may take a few minutes. Later starts need neither."
)
FAILED = (
    "安装没有完成，原因见上。请检查网络，确认这个文件夹可以写入，再试一次。\n"
    "The install did not finish, for the reason above."
    " Check the connection and that this folder can be written to, and try again."
)


def receipt() -> str:
    """An environment can't be moved, so its place counts too."""
    return hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()


def is_installed() -> bool:
    try:
        # The Python that it was made from may have been removed since.
        return RECEIPT.read_text() == receipt() and subprocess.call([PYTHON, "-c", ""]) == 0
    except OSError:
        return False


def install() -> None:
    RECEIPT.unlink(missing_ok=True)
    subprocess.run([sys.executable, "-m", "venv", "--clear", ENVIRONMENT], check=True)
    subprocess.run([PYTHON, "-m", "pip", "install", "--disable-pip-version-check", ROOT], check=True)
    (ENVIRONMENT / ".gitignore").write_text("*")
    RECEIPT.write_text(receipt())


def main() -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    if not is_installed():
        print(INSTALLING)
        try:
            install()
        except (OSError, subprocess.CalledProcessError, KeyboardInterrupt) as error:
            print(error if isinstance(error, OSError) else "", FAILED, sep="\n")
            return 1
    app = subprocess.Popen([PYTHON, "-c", START, *sys.argv[1:]], cwd=ROOT)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the app too, which stops by itself
    return app.wait()


if __name__ == "__main__":
    sys.exit(main())
