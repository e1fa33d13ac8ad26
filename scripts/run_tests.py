"""Install what the tests need into .venv, the browsers too, and run them.

--quick leaves out the browsers and the tests marked slow. Other arguments go to pytest.
"""

# So that macOS's own Python 3.9 gets as far as being told that it is too old.
from __future__ import annotations

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
DEBIAN_PACKAGES = {  # by the program that shows them to be there
    "chromium": ["chromium"],
    "firefox-esr": ["firefox-esr"],
    "WebKitWebDriver": ["webkit2gtk-driver", "dbus-x11"],
    "Xvfb": ["xvfb", "xauth"],
    "nginx": ["nginx-light"],
    "openssl": ["openssl"],
}
QUICK = ["-m", "not slow", "--ignore=tests/browser"]
SOFTWARE_WEBGL = ["libgl1-mesa-dri", "libegl1", "libgles2"]


def run(*command: str | Path) -> None:
    if status := subprocess.run(command, cwd=ROOT).returncode:
        sys.exit(status)


def has_usable_environment() -> bool:
    """An earlier try may have left one with too old a Python, or with no pip."""
    check = f"import pip, sys; sys.exit(sys.version_info < {OLDEST_PYTHON})"
    return PYTHON.exists() and subprocess.run([PYTHON, "-c", check], capture_output=True).returncode == 0


def install_browsers() -> None:
    """Debian's packages where we may install them, and otherwise Playwright's own Chromium."""
    missing = [program for program in DEBIAN_PACKAGES if not shutil.which(program)]
    if missing and Path("/etc/debian_version").exists() and os.geteuid() == 0:
        packages = [package for program in missing for package in DEBIAN_PACKAGES[program]]
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-qq", "-y", "--no-install-recommends", *packages, *SOFTWARE_WEBGL)
    elif "chromium" in missing:
        run(PYTHON, "-m", "playwright", "install", "chromium")


def main() -> None:
    if not has_usable_environment():
        if sys.version_info < OLDEST_PYTHON:
            sys.exit(
                "This needs Python {}.{} or newer, and {} is older.".format(*OLDEST_PYTHON, sys.executable)
            )
        venv.create(ENVIRONMENT, clear=True, with_pip=True)
    run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[dev]")
    arguments = sys.argv[1:]
    if "--quick" in arguments:
        arguments = QUICK + [each for each in arguments if each != "--quick"]
    else:
        install_browsers()
    run(PYTHON, "-m", "pytest", "--numprocesses=2", "--dist=worksteal", *arguments)


if __name__ == "__main__":
    main()
