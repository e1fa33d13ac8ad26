"""A table screen plays what happens. tests/companion/games/intel/test_cues.py covers what it is told."""

import re
from importlib import resources

from playwright.sync_api import expect

from rules.core.model import Actor
from rules.intel import commands as c
from tests.support.browser import LAPTOP
from tests.support.later_boxes import HOST, dealt, give, play
from tests.support.motion import Shows

LISTEN = """
window.heard = 0;
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () { heard += 1; start.call(this); };
window.decoded = 0;
const decode = AudioContext.prototype.decodeAudioData;
AudioContext.prototype.decodeAudioData = function (data) {
    window.speaker = this;
    return decode.call(this, data).finally(() => (decoded += 1));
};
"""
SOUNDS = len(list((resources.files("assets") / "sounds").iterdir()))
MARKUP = "<b>阿杰</b>"
RARE = "犇"  # not in the app's own font


def table_screen(phone, local, monkeypatch):
    phones = [local.wire().sit(local.code, name) for name in ("甲", "乙", "丙", MARKUP, RARE)]
    dealt(local, monkeypatch, "fengsheng", "sixth_sister holmes masked_man dai_li old_gun", phones=phones)
    screen = phone(LAPTOP)
    screen.page.add_init_script(LISTEN)
    screen.errors = []
    screen.page.on("pageerror", lambda error: screen.errors.append(error))
    return screen.open(f"{local.direct}/h/{local.code}/{local.table.roster.host_key}")


def start_sound(page):
    """One that is played before it has loaded, or before the speaker has started, is lost."""
    page.keyboard.press("Shift+A")
    page.wait_for_function("(all) => decoded === all && speaker.state === 'running'", arg=SOUNDS)


def test_a_show_gives_way_to_a_touch_a_question_an_undo_and_a_reload(phone, local, monkeypatch):
    screen = table_screen(phone, local, monkeypatch)
    page, table = screen.page, local.table
    shows = Shows(screen)
    page.evaluate("Link.on('cues', (cues) => (window.latest = cues))")

    def state():
        return table.history.state

    def is_over_the_middle():
        return page.evaluate("!!document.elementFromPoint(innerWidth / 2, innerHeight / 2).closest('#show')")

    # The frame is final while the card is still in the air, and a tap goes through at once.
    play(local, c.RecordIntel(seat="s4", intel="black"))
    screen.see("轮到 乙")
    shows.seek(400)
    expect(shows.layer.locator(".letter")).to_be_visible()
    screen.press("menu.title")
    assert not shows.layer.count()
    screen.release()
    screen.see("大字").tap("返回")

    give(local, "s4", "black")
    expect(shows.layer).to_have_count(1)
    local.run(table.undo_or_redo, HOST, table.history.undo)
    expect(shows.layer).to_have_count(0)
    local.run(table.undo_or_redo, HOST, table.history.redo)
    screen.see("重做")
    assert not shows.layer.count()

    # A death takes the screen, and a touch on its card reaches nothing that the card hides.
    give(local, "s4", "black")
    play(local, c.Confirm(pending=state().pending[0].id, killer="s2"), by=Actor(seat="s4"))
    expect(shows.layer.locator(".back")).to_have_text(f"{MARKUP}军情处")
    page.wait_for_function("() => [...document.fonts].some((face) => face.family === 'Show1')")
    shows.seek(3200)
    assert is_over_the_middle()
    expect(screen.seat(MARKUP)).to_have_accessible_name(re.compile("死亡"))
    before = screen.text
    page.mouse.click(640, 360)
    expect(shows.layer).to_have_count(0)
    assert screen.painted().text == before

    # Were a question asked in the middle, the same death would stay on its own tile.
    page.evaluate("Link.emit('cues', [{ ...latest[0], is_asking: true }, ...latest.slice(1)])")
    shows.seek(3200)
    expect(shows.layer.locator(".back")).to_be_visible()
    assert not is_over_the_middle() and not shows.layer.locator(".scrim").count()

    give(local, "s3", "red", "red")
    expect(shows.layer).to_have_count(1)
    give(local, "s3", "red")
    screen.see("确认")
    expect(shows.layer).to_have_count(0)
    play(local, c.Confirm(pending=state().pending[0].id), by=Actor(seat="s3"))
    expect(shows.layer).to_have_count(1)
    page.reload()
    screen.ready()
    assert not shows.layer.count() and not screen.errors


def test_reduced_motion_is_still_and_the_sound_switch_is_remembered(phone, local, monkeypatch):
    screen = table_screen(phone, local, monkeypatch)
    page = screen.page
    shows = Shows(screen)
    page.emulate_media(reduced_motion="reduce")
    start_sound(page)
    screen.see("声音：开")
    play(local, c.RecordIntel(seat="s4", intel="red"))
    page.wait_for_function("() => heard === 1")
    assert not shows.layer.count()

    screen.tap("sound.on").see("声音：关")
    page.reload()
    screen.ready()
    Shows(screen)
    page.emulate_media(reduced_motion="reduce")  # so that no sound is still to come when the switch is tapped
    start_sound(page)
    play(local, c.RecordIntel(seat="s3", intel="red"))
    page.wait_for_function("() => window.held")
    screen.see("轮到 丙", "声音：关")
    assert page.evaluate("heard") == 0
    screen.tap("sound.off").see("声音：开")
    assert page.evaluate("heard") == 1 and not screen.errors
