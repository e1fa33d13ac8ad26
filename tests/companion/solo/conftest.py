import itertools

import pytest

from tests.support.solo import Storage, Tab


@pytest.fixture
def storage():
    return Storage()


@pytest.fixture
def tab(tmp_path, storage, caplog, unthrottled):
    """Opens the app, after killing the tab that had it. Any fault that it logs fails the test."""
    opened, numbers = [], itertools.count()

    def open_tab(**settings):
        for each in opened:
            each.kill()
        opened.append(Tab(tmp_path / f"tab-{next(numbers)}", storage, **settings))
        return opened[-1]

    yield open_tab
    opened[-1].kill()
    assert not [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"]
