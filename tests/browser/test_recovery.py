"""What browsers do to the full app: take its graphics away, block its socket, or forbid WebAssembly."""

import pytest
from PIL import ImageStat
from playwright.sync_api import expect

from companion.web.guards import PAGE_HEADERS
from tests.support.browser import AS_IPHONE
from tests.support.engines import eventually
from tests.support.games import deal

KEEP_CONTEXTS = """
window.contexts = [];
for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
  const getContext = prototype.getContext;
  prototype.getContext = function (kind, ...rest) {
    const context = getContext.call(this, kind, ...rest);
    if (context && kind.startsWith("webgl")) contexts.push(context);
    return context;
  };
}
"""
# The last one is Flutter's own; those before it only asked whether there is WebGL.
LOSE_CONTEXT = "contexts.at(-1).getExtension('WEBGL_lose_context').loseContext()"
WAKE_LOCK_AS_IN_SAFARI = """
window.granted = 0;
navigator.wakeLock.request = async () => {
  if (!window.event?.isTrusted || window.event.type !== "pointerup") throw new Error("NotAllowedError");
  granted += 1;
  return (window.lock = { released: false });
};
"""


def is_blank(phone):
    return max(ImageStat.Stat(phone.picture().crop((0, 130, 360, 640))).stddev) < 1


@pytest.mark.parametrize("renderer", ["skwasm", "canvaskit"])
def test_a_lost_webgl_context_covers_the_page_and_brings_it_back(server, phone, wire, renderer):
    host, guest = wire().open(server.host_path), phone()
    guest.context.add_init_script(KEEP_CONTEXTS + (AS_IPHONE if renderer == "canvaskit" else ""))
    players = [guest.sit(server.join_link, "我"), *(wire().sit(server.code, name) for name in "甲乙")]
    assert guest.page.locator("body").get_attribute("flt-renderer") == renderer
    deal(host, players, ["老鬼", "六姐", "柒佰"])
    guest.see("身份已发").tap("fs.skills").see("就计")
    eventually(lambda: not is_blank(guest), "the dossier to be painted")

    # With the server away, a reload would end on the browser's error page.
    with guest.page.expect_navigation(), server.frozen():
        guest.page.evaluate(LOSE_CONTEXT)
        expect(guest.page.locator("#cover")).to_be_visible()
        expect(guest.page.get_by_text("房主的电脑")).to_be_visible()
        assert is_blank(guest)
    guest.ready().see("按住看身份")
    assert "就计" not in guest.text
    eventually(lambda: not is_blank(guest), "the board to be painted")


@pytest.mark.parametrize("fate", ["hangs", "is refused"])
def test_a_socket_that_never_opens_leads_to_the_simple_page(server, phone, fate):
    guest = phone()
    closing = "setTimeout(() => this.onclose?.())" if fate == "is refused" else ""
    guest.context.add_init_script(
        f"WebSocket = class {{ static OPEN = 1; readyState = 0; constructor() {{ {closing} }} close() {{}} }}"
    )
    guest.knock(server.join_link, "我").page.get_by_role("link", name="改用简易页面").click()
    expect(guest.page.get_by_text("这是简易页面")).to_be_visible()


def test_a_browser_that_forbids_webassembly_downloads_no_runtime(local, phone, monkeypatch):
    """Safari 15 doesn't know the policy's word for allowing it."""
    policy = PAGE_HEADERS["Content-Security-Policy"].replace("'wasm-unsafe-eval'", "")
    monkeypatch.setitem(PAGE_HEADERS, "Content-Security-Policy", policy)
    guest, fetched = phone(), []
    guest.page.on("request", lambda request: fetched.append(request.url))
    guest.knock(f"{local.direct}/j/{local.code}", "我")
    expect(guest.page.get_by_text("这是简易页面")).to_be_visible()
    assert any("loader.js" in url for url in fetched) and not any("main.dart" in url for url in fetched)


def test_the_wake_lock_is_asked_for_on_a_tap_and_again_once_it_is_lost(server, phone):
    guest = phone()
    guest.context.add_init_script(WAKE_LOCK_AS_IN_SAFARI)
    guest.page.goto(f"{server.direct}{server.host_path}")
    guest.page.locator("main").wait_for(state="hidden")

    def granted_after_a_tap():
        guest.page.mouse.click(2, 320)
        return guest.page.evaluate("granted")

    assert guest.page.evaluate("granted") == 0
    assert [granted_after_a_tap(), granted_after_a_tap()] == [1, 1]
    guest.page.evaluate("lock.released = true")
    assert granted_after_a_tap() == 2
