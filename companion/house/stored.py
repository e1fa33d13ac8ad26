"""The base of everything that is stored as house rules."""

from pydantic import ConfigDict

from rules.core.model import Frozen


class Stored(Frozen):
    """A format that must open for ever.

    A new field needs a default, and no field is renamed or given another meaning. Limits and
    keywords are checked when an edit is made and never here, so they are free to change.
    """

    model_config = ConfigDict(extra="ignore")
