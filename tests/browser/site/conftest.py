import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from tests.support.house_example import EXAMPLE
from tests.support.static_site import FileHost, build

ROOT = Path(__file__).parents[3]


def _build_from_a_wheel(folder):
    installed = folder / "installed"
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--no-compile"]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", *offline, "--target", installed, ROOT], check=True
    )
    (folder / "house.toml").write_text(EXAMPLE, encoding="utf-8")
    done = build("site", "--house", "house.toml", cwd=folder, env=os.environ | {"PYTHONPATH": str(installed)})
    if "pip couldn't fetch" in done.stderr and not os.environ.get("CI"):
        pytest.skip("needs a package index")
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Built once, for all of pytest's workers, with the manual's house rules."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "static"
    folder.mkdir(exist_ok=True)
    with FileLock(folder / "lock"):
        if not (folder / "site" / "index.html").exists():
            _build_from_a_wheel(folder)
    return folder / "site"


@pytest.fixture
def host(site):
    with FileHost(site) as serving:
        yield serving
