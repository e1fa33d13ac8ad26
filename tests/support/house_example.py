"""The manual's example file, and what it says the file does."""

import re
from pathlib import Path

import pytest

from companion.text import Text
from rules.core.model import Refusal

MANUAL = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text(encoding="utf-8")
BLOCKS = dict(re.findall(r"```(\w+)\n(.*?)```", MANUAL, re.DOTALL)[::-1])  # the first of each kind
EXAMPLE = BLOCKS["toml"]


def refusal(action, *args, language="en", **kwargs):
    with pytest.raises(Refusal) as caught:
        action(*args, **kwargs)
    sentences = {each: Text(each).note(caught.value.note, {}) for each in ("zh", "en")}
    return sentences[language]
