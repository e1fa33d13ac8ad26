"""How a test names a button without quoting it: by the catalogue key of its label."""

import re
from string import Formatter

from companion.text import Text, catalogue, language_for


def literal(text):
    """Playwright's selectors can't carry a slash in a pattern."""
    return re.escape(text).replace("/", ".")


class Label:
    """A catalogue key, with those of its arguments that tell the button from others."""

    def __init__(self, key, **arguments):
        self.key, self.arguments = key, arguments

    def __repr__(self):
        return f"{self.key} {self.arguments or ''}".strip()

    def pattern(self, locale):
        """An argument is a term's id, such as "red", or plain text. One that isn't given matches anything."""
        text = Text(language_for(locale))
        given = {
            name: text.term(value) if f"term.{value}" in catalogue() else value
            for name, value in self.arguments.items()
        }
        return "".join(
            literal(fixed) + (literal(given[name]) if name in given else ".*" if name else "")
            for fixed, name, *_ in Formatter().parse(text.of(catalogue()[self.key]))
        )


def as_label(name):
    """None for anything but a label or a catalogue key."""
    if isinstance(name, str) and name in catalogue():
        return Label(name)
    return name if isinstance(name, Label) else None
