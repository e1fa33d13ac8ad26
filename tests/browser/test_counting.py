"""One phone flat on the table, on plain http, under real touches."""

import re
import time

from tests.support.labels import Label

HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
# By the page itself, since on a busy machine the hold would reach zero before the test had seen it begin.
HIDE_IN_NEXT_HOLD = f"""() => {{
  let isDue = true;
  Link.on("counted", (times) => isDue && times > 1 && ((isDue = false), ({HIDE})(true)));
}}"""
IS_PLAYING = (
    "() => [...document.querySelectorAll('video')].some((film) => !film.paused && film.currentTime > 0)"
)


class Finger:
    def __init__(self, phone):
        self.phone, self.screen = phone, phone.context.new_cdp_session(phone.page)

    def _touch(self, kind, *points):
        self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def press(self, name, way):
        box = self.phone.button(Label(f"sl.{way}", name=name, counter="神灵")).last.bounding_box()
        self.x, self.y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self._touch("touchStart", {"x": self.x, "y": self.y})

    def slide(self, across, down):
        for part in range(1, 7):
            self._touch("touchMove", {"x": self.x + across * part / 6, "y": self.y + down * part / 6})
        self.lift()

    def lift(self):
        self._touch("touchEnd")


def settled(phone, name):
    """A god's energy, once it has had time for several more repeats."""
    time.sleep(0.8)
    return int(re.search(f"{name}、神灵 (\\d+)", phone.painted().text)[1])


def test_holds_and_swipes_on_a_flat_phone_that_stays_awake(server, phone):
    flat = phone().open(server.host_link)
    flat.tap("term.shenling", Label("lobby.players", count="3"), "lobby.start")
    finger = Finger(flat)

    # The second and the third sit on opposite sides, so one slide is up for one and down for the other.
    for name, energy in {"玩家2": 20, "玩家3": 10}.items():
        finger.press(name, "up")
        finger.slide(-70, 0)
        flat.see(f"{name}、神灵 {energy}")

    finger.press("玩家1", "up")
    flat.see(re.compile(r"^\+([3-9]|\d\d)$"))
    finger.lift()
    lifted = settled(flat, "玩家1")
    assert 18 <= lifted == settled(flat, "玩家1")

    assert flat.page.evaluate("navigator.wakeLock") is None
    flat.page.wait_for_function(IS_PLAYING)
    flat.page.evaluate(HIDE_IN_NEXT_HOLD)
    finger.press("玩家2", "down")
    flat.page.wait_for_function("() => document.hidden")
    hidden = settled(flat, "玩家2")
    assert 0 < hidden < 20
    assert hidden == settled(flat, "玩家2") and not flat.page.evaluate(IS_PLAYING)
    flat.page.evaluate(HIDE, False)
    flat.page.wait_for_function(IS_PLAYING)
    finger.lift()

    finger.press("玩家3", "down")
    flat.see("神灵倒下了？", "玩家3、神灵 0")
    finger.lift()
    flat.tap(re.compile("^撤销")).see("玩家3、神灵 10")
