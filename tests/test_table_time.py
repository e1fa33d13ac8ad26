"""Taps are counted and not timed, so the benchmark's targets hold as a test."""

import pytest

from benchmarks.scripts import SCRIPTS
from tests.support.paced import Paced

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.play.__name__)
def test_a_script_takes_no_more_taps_than_its_target(local, monkeypatch, script):
    script.play(table := Paced(local, monkeypatch, script.phones))
    assert table.taps <= script.target
    assert script.may_wait or not table.waited
