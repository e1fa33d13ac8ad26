import pytest

from tests.support.browser import Phone, chromium
from tests.support.wire import Wire


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def phone(browser):
    """Makes phones, each with a browser profile of its own."""
    made = []
    yield lambda *args, **settings: made.append(Phone(browser, *args, **settings)) or made[-1]
    for each in made:
        each.close()


@pytest.fixture
def wire(server):
    """Makes players with no browser, to fill a table cheaply."""
    made = []
    yield lambda: made.append(Wire(server.direct)) or made[-1]
    for each in made:
        each.close()
