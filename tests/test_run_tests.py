import pytest

from scripts import run_tests


@pytest.fixture
def script(tmp_path, monkeypatch):
    """Makes a real environment, and installs nothing."""
    monkeypatch.setattr(run_tests, "PYTHON", tmp_path / run_tests.PYTHON.relative_to(run_tests.ENVIRONMENT))
    monkeypatch.setattr(run_tests, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(run_tests, "run", lambda *command: None)
    return run_tests


@pytest.mark.slow
def test_an_environment_left_by_a_failed_try_is_made_afresh_and_a_good_one_is_kept(script, tmp_path):
    script.venv.create(tmp_path, with_pip=False)
    (leftover := tmp_path / "leftover").touch()
    script.main()
    assert script.has_usable_environment() and not leftover.exists()
    leftover.touch()
    script.main()
    assert leftover.exists()


def test_too_old_a_python_is_named_before_anything_is_made(script, tmp_path, monkeypatch):
    monkeypatch.setattr(script, "OLDEST_PYTHON", (3, 99))
    with pytest.raises(SystemExit, match=r"needs Python 3\.99 or newer"):
        script.main()
    assert not list(tmp_path.iterdir())


def test_a_quick_run_installs_no_browser_and_passes_the_other_arguments_on(script, monkeypatch):
    commands = []
    monkeypatch.setattr(script, "has_usable_environment", lambda: True)
    monkeypatch.setattr(script, "install_browsers", lambda: pytest.fail("a browser was installed"))
    monkeypatch.setattr(script, "run", lambda *command: commands.append(command))
    monkeypatch.setattr("sys.argv", ["run_tests.py", "-x", "--quick"])
    script.main()
    assert commands[-1][-4:] == ("-m", "not slow", "--ignore=tests/browser", "-x")
