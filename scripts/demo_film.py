"""The README's moving picture. The demo's clock and its shows are both held still for each frame."""

import base64
import io
import tempfile
from pathlib import Path

import pytest
from PIL import Image

from companion.games.intel.screens.demo import script
from companion.text import Text
from companion.web.runtime import Runtime
from tests.support.browser import LAPTOP, Phone
from tests.support.local import Local
from tests.support.motion import Shows
from tests.support.stopped_clock import StoppedClock

SIZE = (896, 504)
FRAME_MS = 80
QUALITY = 88  # any lower, and the encoder passes over changes in the dark, which leaves ghosts
MAX_BYTES = 2_000_000
PACE = 0.7  # a beat's length here, against the demo's own; but a show is never cut
LEFT_OUT = ("seated", "turns", "second_black", "goes_on", "third_red", "won")


def _of_beat(screen, shows, seconds):
    """Pictures, and how many milliseconds each stays."""
    tools, moving = screen.context.new_cdp_session(screen.page), []
    if shows.layer.count():
        for moment in range(0, round(shows.length()), FRAME_MS):
            shows.seek(moment)
            taken = tools.send("Page.captureScreenshot", {"optimizeForSpeed": True})
            moving.append(Image.open(io.BytesIO(base64.b64decode(taken["data"]))))
        shows.finish()
    rest = max(500, round(seconds * PACE * 1000) - FRAME_MS * len(moving))
    return [*((each, FRAME_MS) for each in moving), (screen.picture(), rest)]


def frames(browser, language, size=LAPTOP):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patches:
        local = Local(Path(folder), Runtime(Path(folder) / "cache"))
        clock = StoppedClock(local, patches)
        screen = Phone(browser, size, locale=language, reduced_motion="no-preference")
        try:
            shows = Shows(screen.open(local.direct.replace("127.0.0.1", "table.test").rstrip("/") + "/demo"))
            for beat in script("fengsheng").beats:
                screen.see(Text(language)(beat.caption))
                screen.picture()  # by now the frame is painted, and any show has come
                if not beat.caption.endswith(LEFT_OUT):
                    yield from _of_beat(screen, shows, beat.seconds)
                elif shows.layer.count():
                    shows.finish()
                clock.wait(beat.seconds)
        finally:
            screen.close()
            local.stop()


def save(timed_pictures, path):
    small = ((each.convert("RGB").resize(SIZE, Image.Resampling.LANCZOS), ms) for each, ms in timed_pictures)
    (first, *rest), durations = zip(*small, strict=True)
    first.save(
        path, append_images=rest, duration=durations, loop=0, quality=QUALITY, minimize_size=True, method=4
    )
    if (size := path.stat().st_size) >= MAX_BYTES:
        raise SystemExit(f"{path} has {size:,} bytes, and must stay under {MAX_BYTES:,}")
