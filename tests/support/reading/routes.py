"""A way to each screen: a scene, whose screen it is, and what they then do."""

from typing import NamedTuple

from tests.support.scenes import SCENES


class Route(NamedTuple):
    scene: str
    who: str  # one of `visit.DEVICES`, "alone" on a table's one device, or "nobody" at no table
    steps: tuple  # each a button to tap, or a function of the screen

    def __str__(self):
        steps = (getattr(step, "__name__", step) for step in self.steps)
        return f"{self.scene}: {' > '.join([self.who, *steps])}"

    def follow(self, club, language):
        game, steps, _ = {**SCENES, **MORE_SCENES}[self.scene]
        screen = club.set(game, steps).screen(self.who, language)
        for step in self.steps:
            if callable(step):
                screen.sync().do(step, screen)
            else:
                screen.tap(step)
        return screen.sync()


def routes(scene, who, *ways):
    """Steps that are all taps may be given as one string."""
    return [Route(scene, who, tuple(way.split() if isinstance(way, str) else way)) for way in ways]


MORE_SCENES = {}
ROUTES = [
    *(Route(name, "host", tuple(opened)) for name, (_, _, opened) in SCENES.items()),
    *(Route(name, "table", ()) for name, (_, _, opened) in SCENES.items() if not opened),
    *routes(
        "lobby",
        "host",
        "s1",
        "s1 free",
        "s1 sit_out sitting-out",
        "lobby.settings",
        "people.title",
        "how",
        "how print",
        "qr",
        "lookup",
    ),
    *routes(
        "lobby",
        "host",
        "menu",
        "menu house.title",
        "menu house.title cards",
        "menu house.title write_fengsheng",
    ),
    *routes("lobby", "host", "menu backup.title", "menu backup.title backup.save", "menu reminders"),
    *routes("lobby", "host", "menu menu.carry", "menu menu.carry me", "menu menu.host_link", "start"),
    *routes("lobby", "guest", "", "new-host"),
    *routes("lobby", "alone", "", "names"),
    *routes("a request for a seat", "host", "substitute-request"),
    *routes("choosing", "host", "seat-s1"),
    *routes("a turn", "host", "history", "fs.setup.title", "menu", "menu fs.by_hand"),
    *routes(
        "a turn",
        "host",
        "skills",
        "skills notebook",
        "skills notebook about-s2",
        "skills notebook notebook-more",
    ),
    *routes("a turn", "host", "ask", "ask situation", "ask receive", "ask more"),
    *routes(
        "a turn",
        "host",
        "seat-s4 used",
        "seat-s4 forgotten",
        "seat-s4 term.option.two_colour",
        "seat-s4 black",
    ),
    *routes("a turn", "host", "seat-s4 fs.record.more", "seat-s4 fs.record.more fs.recast"),
    *routes("a turn", "host", "seat-s4 character", "seat-s4 character put_up lookup.screen.everyone"),
    *routes("burning by hand", "host", "seat-s4 delivery-1 delete fill-gap"),
    *routes("a declared win", "host", "ending"),
    *routes(
        "a finished game",
        "host",
        "recap",
        "scores",
        "scores person-Alexandra",
        "scores all-characters",
        "scores export",
        "scores merge",
    ),
    *routes("guide", "host", "priority", "send", "send direct", "play intercept"),
    *routes("a stack", "host", "priority", "play s4 more"),
    *routes("a stack", "fourth", ""),
    *routes("a dead 老鬼", "host", "seat-s1", "skills show-to"),
    *routes("a legacy", "host", "look"),
    *routes(
        "setting up",
        "host",
        "play",
        "play seat-s1",
        "play turn-s2",
        "play turn",
        "play purse",
        "menu sl.by_hand.title",
    ),
]
