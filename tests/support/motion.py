"""Reads the cues that a screen is sent, and holds a browser's shows still to be looked at.

screen = Phone(browser, LAPTOP).open(link)
shows = Shows(screen)
...  # play a step
pictures = shows.frames(per_second=10)
"""

import io

from PIL import Image

from companion.tables.table import Spotlight
from rules.intel.ask.question import Question, SharedRuling

# They are kept in a list, since the document forgets those that have been sought past.
HOLD = '() => Link.on("cues", () => (window.held = document.getAnimations()).forEach((each) => each.pause()))'
LENGTH = "Math.max(...held.map((each) => each.effect.getComputedTiming().endTime))"
SEEK = "(time) => held.forEach((each) => (each.currentTime = time))"
FINISH = "held.forEach((each) => each.finish())"
PAINT_MS = 500


class Shows:
    def __init__(self, phone):
        """Turns motion on. From now until a reload, each show waits at its start."""
        self.page = phone.page
        self.layer = self.page.locator("#show")
        self.page.emulate_media(reduced_motion="no-preference")
        phone.painted()  # the page hears of the change only then, and stops whatever is playing
        self.page.wait_for_function("() => document.querySelector('link[href$=\"cues.css\"]')?.sheet")
        self.page.evaluate(HOLD)

    def length(self):
        """In milliseconds, once a show has come and Flutter has painted the frame under it."""
        self.layer.wait_for(state="attached")
        self.page.wait_for_timeout(PAINT_MS)
        return self.page.evaluate(LENGTH)

    def seek(self, milliseconds):
        self.page.evaluate(SEEK, milliseconds)

    def picture(self, milliseconds):
        self.seek(milliseconds)
        return Image.open(io.BytesIO(self.page.screenshot()))

    def finish(self):
        self.page.evaluate(FINISH)
        self.layer.wait_for(state="detached")

    def frames(self, per_second):
        """All of the show that is waiting, which then ends."""
        pictures = [self.picture(at) for at in range(0, round(self.length()), round(1000 / per_second))]
        self.finish()
        return pictures


def cues(wire):
    """The lists of cues that a screen with no browser has been sent since it was last asked."""
    sent = [each["cues"] for each in wire.sync().signals if "cues" in each]
    wire.signals[:] = [each for each in wire.signals if "cues" not in each]
    return sent


def show_ruling(local, *plays):
    """On every screen, about the table as it stands."""
    table = local.table
    question = Question.about(table.history.rules.view(table.history.state, None).public)
    for play in plays:
        question = question.with_play(play)
    table.spotlight = Spotlight(SharedRuling(question, question.read(), table.roster.names, None), True)
    local.run(table.notify)
