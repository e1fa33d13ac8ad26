"""A picture to take home. Python says what is on it, and assets/picture/picture.js draws it in the page.

So it costs the server no drawing, and one device makes the same picture. Only public facts belong here.
"""

from dataclasses import asdict, dataclass

from companion.ui import files, theme
from companion.ui.ui import Ui

MEDAL = "#9a6a12"  # gold that reads on paper


@dataclass(frozen=True)
class Chip:
    text: str
    colour: str


@dataclass(frozen=True)
class Person:
    """An identity card. Its photograph is a silhouette, or else a chart of `curve`."""

    name: str
    band: str
    colour: str
    detail: str = ""
    chips: tuple[Chip, ...] = ()
    won: str = ""  # the word stamped on a winner
    out: str = ""  # the word struck across someone who left play
    curve: tuple[tuple[float, float], ...] = ()  # across and up, each from 0 to 1
    own_colour: str = theme.PAPER_INK  # the player's, for the silhouette and the name


@dataclass(frozen=True)
class Event:
    label: str
    text: str
    colour: str = theme.PAPER_FADED
    decisive: bool = False


@dataclass(frozen=True)
class Bar:
    name: str
    tally: str
    share: float  # from 0 to 1
    colour: str
    detail: str = ""  # in small print under the name


@dataclass(frozen=True)
class Chapter:
    """One with nothing in it is left out."""

    heading: str
    people: tuple[Person, ...] = ()
    events: tuple[Event, ...] = ()
    bars: tuple[Bar, ...] = ()


@dataclass(frozen=True)
class Poster:
    stamp: str
    colour: str
    headline: str
    reasons: tuple[str, ...]
    chapters: tuple[Chapter, ...]


def show(ui: Ui, poster: Poster, *, title: str, dateline: str, file_name: str) -> None:
    t = ui.t
    frame = {"title": title, "dateline": dateline, "tab": t("picture.tab"), "footer": t("app")}
    viewer = {"name": file_name, "hint": t("picture.hint")}
    says = {"viewer": viewer, "failed": t("picture.failed"), "words": files.words(t)}
    ui.signal(show_picture={"poster": asdict(poster) | frame, **says})
