import pytest


@pytest.fixture(autouse=True)
def unthrottled(monkeypatch):
    """A test taps faster than any thumb."""
    monkeypatch.setattr("companion.ui.shell.session.MAX_EVENTS_A_SECOND", 10**6)
