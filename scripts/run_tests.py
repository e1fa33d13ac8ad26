"""Install what the tests need into .venv, the browser too, and run them. Arguments go to pytest."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
DEBIAN_PACKAGES = {"chromium": "chromium", "nginx": "nginx-light", "openssl": "openssl"}


def run(*command: str | Path) -> None:
    if status := subprocess.run(command, cwd=ROOT).returncode:
        sys.exit(status)


def install_browser() -> None:
    """Debian's packages where we may install them, and otherwise Playwright's own Chromium."""
    missing = [package for program, package in DEBIAN_PACKAGES.items() if not shutil.which(program)]
    if missing and Path("/etc/debian_version").exists() and os.geteuid() == 0:
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-qq", "-y", "--no-install-recommends", *missing)
    elif "chromium" in missing:
        run(PYTHON, "-m", "playwright", "install", "chromium")


if not PYTHON.exists():
    venv.create(ENVIRONMENT, with_pip=True)
run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[dev]")
install_browser()
run(PYTHON, "-m", "pytest", "--numprocesses=2", "--dist=loadfile", *sys.argv[1:])
