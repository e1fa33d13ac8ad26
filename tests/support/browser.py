"""Chromium as a table's phones: separate browsers on an insecure origin, with no internet."""

import io
import re
import shutil
import time
from contextlib import contextmanager
from types import SimpleNamespace

import zxingcpp
from PIL import Image
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect, sync_playwright

from tests.support.labels import as_label, literal

PATIENCE_MS = 40_000
PHONE, LAPTOP = (360, 640), (1280, 720)
# What Flutter's loader goes by when it picks the files for Safari.
AS_IPHONE = """
Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
Object.defineProperty(navigator, "platform", { value: "iPhone" });
delete Intl.v8BreakIterator;
"""
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Version/17.5 Mobile Safari/604.1"
WECHAT = "Mozilla/5.0 (Linux; Android 13) AppleWebKit/537.36 Chrome/116.0 Mobile MicroMessenger/8.0.47"
NO_WEBGL = "HTMLCanvasElement.prototype.getContext = () => null"
# Its share sheet opens only within a click. It keeps what it is given, unless `refusal` names an error.
AS_HOME_SCREEN_APP = """
navigator.standalone = true;
window.shared = [];
navigator.canShare = ({ files }) => files.every((file) => file instanceof File);
navigator.share = async ({ files }) => {
    const isClick = window.event?.type === "click" && window.event.isTrusted;
    if (window.refusal || !isClick) throw new DOMException("", window.refusal || "NotAllowedError");
    shared.push(...files);
};
"""
# Clicks, waits for the server to have taken it, and says whether that doubted the tap.
TAP = """(button) => new Promise((done) => {
    let asked = false;
    Link.on("asked", (kind) => (asked = kind !== "echo"));
    Link.on("pong", () => done(asked));
    button.click();
    setTimeout(() => Link.signal("ping"), 100);
    setTimeout(() => done(asked), 5000);
})"""
# Flutter has by then drawn all that the page had been sent, and told the semantics tree.
PAINTED = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))"
TAP_SECONDS = 0.15
MEANT = re.compile(r"^(要|Yes|再记一笔|Add one more)( × \d+)?$")
FLAGS = [
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
]


@contextmanager
def chromium():
    """The system's Chromium if there is one, or else Playwright's own."""
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        try:
            yield browser
        finally:
            browser.close()


def profile_on_disk(kind, folder):
    """In place of a browser, for a `Phone` whose storage outlasts it."""

    def new_context(**settings):
        program = shutil.which("chromium")
        return kind.launch_persistent_context(folder, executable_path=program, args=FLAGS, **settings)

    return SimpleNamespace(new_context=new_context)


def when_loaded(locator):
    """On a plain page, whose buttons show before its script has come."""
    locator.wait_for()
    locator.page.wait_for_load_state()
    return locator


def _seat(name):
    return re.compile(f"^{literal(name)}[、,]")


class Phone:
    stops_to_look = False  # or else it goes straight on to the board after a deal

    def __init__(self, browser, size=PHONE, locale="zh-CN", reduced_motion="reduce", **context):
        viewport = {"width": size[0], "height": size[1]}
        # Ink ripples are drawn in software here, and would take most of the processor.
        self.context = browser.new_context(
            viewport=viewport, locale=locale, has_touch=True, reduced_motion=reduced_motion, **context
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.page = self.context.new_page()
        self.name, self.locale = None, locale

    def close(self):
        self.context.close()

    def open(self, link):
        self.page.goto(link)
        return self.ready()

    def knock(self, link, name):
        """Take a seat at the door."""
        self.name = name
        self.page.goto(link)
        self.page.get_by_role("textbox").fill(name)
        self.page.get_by_role("button").first.click()
        return self

    def sit(self, link, name):
        return self.knock(link, name).ready()

    def ready(self, patience=PATIENCE_MS / 1000):
        """Wait for Flet, and turn on the semantics tree that a screen reader would use."""
        self.page.locator("main").wait_for(state="hidden", timeout=patience * 1000)
        # On a phone, Flutter takes only a click at the very centre for a screen reader's.
        size = self.page.viewport_size
        centre = {"clientX": size["width"] // 2, "clientY": size["height"] // 2}
        self.page.locator("flt-semantics-placeholder").dispatch_event("click", centre)
        self.page.locator("flt-semantics[role=button]").first.wait_for()
        return self

    def button(self, name, exact=False):
        """By a catalogue key, a `Label` or its words. A control's own key doesn't reach the browser."""
        label = as_label(name)
        if label or (exact and isinstance(name, str)):
            pattern = label.pattern(self.locale) if label else literal(name)
            name = re.compile(f"^{pattern}(，已选|, selected)?$" if exact else pattern)
        return self.page.get_by_role("button", name=name)

    def _wait_for(self, locator, what):
        __tracebackhide__ = True
        try:
            if not self.stops_to_look:
                past_first_look = self.button("fs.first_look.to_table")
                locator.or_(past_first_look).first.wait_for(state="attached")
                past_first_look.evaluate_all("(buttons) => buttons.forEach((each) => each.click())")
                past_first_look.wait_for(state="detached")  # or its own words could be taken for the board's
            locator.first.wait_for(state="attached")
        except PlaywrightTimeout:
            raise AssertionError(f"no {what!r} among:\n{self.text}") from None

    def tap(self, *names, exact=False):
        """Each time, the button that says exactly this, or else the last that says it at all.

        As someone who means it, and says so if the tap came quickly enough to be doubted.
        """
        for name in names:
            self._wait_for(self.button(name, exact), name)
            exactly = self.button(name, exact=True)
            if (exactly if exactly.count() else self.button(name)).last.evaluate(TAP):
                self.button(MEANT).dispatch_event("click")
            due = time.monotonic() + TAP_SECONDS
            self.painted()
            time.sleep(max(0, due - time.monotonic()))
        return self

    def painted(self):
        """A busy machine outruns any fixed wait, and would be read as it stood before."""
        self.page.wait_for_function(PAINTED)
        return self

    def seat(self, name):
        return self.button(_seat(name))

    def tap_seat(self, name):
        return self.tap(_seat(name))

    def _showing(self, text):
        return self.page.locator("flutter-view").get_by_text(text).or_(self.page.get_by_label(text))

    def see(self, *texts):
        for text in texts:
            self._wait_for(self._showing(text), text)
        return self

    def not_see(self, text):
        expect(self._showing(text)).to_have_count(0)
        return self

    @property
    def text(self):
        return self.page.locator("flutter-view").aria_snapshot()

    def type(self, text, label=None):
        self.page.get_by_role("textbox", name=label).first.click()
        time.sleep(0.3)
        self.painted().page.keyboard.insert_text(text)
        return self

    def press(self, name):
        self._wait_for(self.button(name), name)
        if not self.stops_to_look:
            expect(self.button("fs.first_look.to_table")).to_have_count(0)
        box = self.button(name).bounding_box()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.page.mouse.down()

    def release(self):
        self.page.mouse.up()

    def identity(self):
        self.press("fs.hold")
        self.see(re.compile("你的身份|Your identity"))
        text = self.text
        self.release()
        self.not_see(re.compile("你的身份|Your identity"))
        goals = {
            "underground": "三张红色情报，你们|three red intel, you",
            "bureau": "三张蓝色情报，你们|three blue intel, you",
        }
        return next((identity for identity, goal in goals.items() if re.search(goal, text)), "drifter")

    def picture(self, path=None):
        time.sleep(0.5)
        return Image.open(io.BytesIO(self.page.screenshot(path=path)))

    def scan(self):
        """What the QR code on this screen says."""
        for _ in range(20):
            if codes := zxingcpp.read_barcodes(self.picture()):
                return codes[0].text
        raise AssertionError("no QR code on the screen")
