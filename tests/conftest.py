import random
import shutil

import pytest
from hypothesis import HealthCheck, settings

import companion.games.registry  # noqa: F401

# The same examples every time, however busy the machine is.
settings.register_profile(
    "repeatable",
    max_examples=50,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")


@pytest.fixture(autouse=True)
def _same_deals_every_time(request):
    """Or a screen that fits nearly every deal would fail now and then."""
    chance = random.Random(request.node.nodeid)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("secrets.randbits", chance.getrandbits)
        yield


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out by scripts/run_tests.py --quick")


@pytest.fixture(scope="session")
def runtime_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(scope="session")
def runtime(runtime_cache):
    from companion.web.runtime import Runtime

    return Runtime(runtime_cache)


@pytest.fixture
def local(tmp_path, runtime, caplog, unthrottled):
    """The app in this process. Any fault that it logs fails the test."""
    from tests.support.local import Local

    app = Local(tmp_path, runtime)
    yield app
    app.stop()
    assert not [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"]


@pytest.fixture
def server(tmp_path, runtime, runtime_cache):
    """The real command, which a test may kill and start again."""
    from tests.support.server import Server

    # Compressing Flet's runtime would take most of each start.
    shutil.copytree(runtime_cache, tmp_path / "data" / "cache")
    with Server(tmp_path) as running:
        yield running
    assert "File " not in running.output, running.output


@pytest.fixture
def unthrottled(monkeypatch):
    """A test taps faster than any thumb."""
    monkeypatch.setattr("companion.ui.shell.session.MAX_EVENTS_A_SECOND", 10**6)
