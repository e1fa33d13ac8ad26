"""What the import contracts in pyproject.toml can't see."""

import re
import subprocess
import sys
from pathlib import Path

from companion.flet_bridge import limits

ROOT = Path(__file__).parent.parent


def naming(pattern, *folders):
    sources = (path for folder in folders for path in (ROOT / folder).rglob("*.py"))
    found = (path for path in sources if re.search(pattern, path.read_text(encoding="utf-8")))
    return sorted(path.relative_to(ROOT).as_posix() for path in found)


def test_screens_tables_and_lookup_run_with_no_web_stack(tmp_path):
    command = [sys.executable, "-m", "tests.support.serverless", tmp_path]
    played = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert (played.stdout, played.stderr) == ("(('red',), 2, True)\n", "")


def test_only_ui_itself_touches_the_table():
    assert naming(r"access\.(table|hall)\b|\.store\b", "companion/ui", "companion/games") == [
        "companion/ui/ui.py"
    ]


def test_only_the_search_for_a_games_screens_imports_by_name():
    assert naming(r"import_module|__import__", "companion", "rules") == ["companion/games/screens.py"]


def test_only_the_bridge_reaches_into_flet():
    reaching = naming(r"(from|import) flet[._]|\"flet_web\"", "companion")
    assert reaching and all(path.startswith("companion/flet_bridge/") for path in reaching)


def test_the_shared_screens_keep_to_what_flet_still_does():
    assert [limits.check_sources(ROOT / "companion" / each) for each in ("ui", "games")] == [None, None]
