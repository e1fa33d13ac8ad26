import pytest

import companion.games.registry  # noqa: F401


@pytest.fixture(scope="session")
def runtime(tmp_path_factory):
    from companion.web.runtime import Runtime

    return Runtime(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def local(tmp_path, runtime, caplog, unthrottled):
    """The app in this process. Any fault that it logs fails the test."""
    from tests.support.local import Local

    app = Local(tmp_path, runtime)
    yield app
    app.stop()
    assert not [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"]


@pytest.fixture
def server(tmp_path):
    """The real command, which a test may kill and start again."""
    from tests.support.server import Server

    with Server(tmp_path) as running:
        yield running
    assert "File " not in running.output, running.output


@pytest.fixture
def unthrottled(monkeypatch):
    """A test taps faster than any thumb."""
    monkeypatch.setattr("companion.ui.shell.session.MAX_EVENTS_A_SECOND", 10**6)
