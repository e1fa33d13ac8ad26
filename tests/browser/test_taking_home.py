"""The pictures and the printed page, on plain http."""

import base64
import io
import re
from importlib import resources

import pytest
import zxingcpp
from PIL import Image

from companion import seating
from companion.house.model import House
from companion.house.rulings import add_ruling
from tests.support import stories
from tests.support.rounds import HOST, seat_people

# Keeps what a canvas is asked to write, with its width and the room that it was given.
WATCH_WRITING = """
window.written = [];
const fillText = CanvasRenderingContext2D.prototype.fillText;
CanvasRenderingContext2D.prototype.fillText = function (text, x, y, room) {
    written.push({ text, overflows: this.measureText(text).width > room + 1 });
    fillText.call(this, text, x, y, room);
};
"""
IS_GUARDED = (
    "image => !image.dispatchEvent(new MouseEvent('contextmenu', { bubbles: true, cancelable: true }))"
)
HAS_FONTS_FOR_NAMES = "[...document.fonts].some((face) => face.family === 'PosterPieces')"
LEND_FONT = """async (data) => {
    document.fonts.add(await new FontFace("PosterSans", `url(data:font/woff2;base64,${data})`).load());
}"""
HAS_LENT_FONT = "frames[0] && [...frames[0].document.fonts].some((face) => face.family === 'PosterSans')"
ASSETS = resources.files("assets")
A4_POINTS = (595, 842)


@pytest.fixture
def host(local, phone):
    host = phone()
    host.page.add_init_script(WATCH_WRITING)
    address = local.direct.replace("127.0.0.1", "table.test")
    return lambda: host.open(f"{address}/h/{local.code}/{local.table.roster.host_key}")


def test_a_recap_of_nine_hard_names_is_a_png_that_a_long_press_can_save(local, host):
    stories.spy_story(seat_people(local.table, stories.HARD_NAMES), "fengsheng")
    phone = host().tap("evening.recap")
    page, image = phone.page, phone.page.locator("#files img")
    assert not page.evaluate("isSecureContext")

    page.route("**/picture.js", lambda route: route.abort(), times=1)
    phone.tap("picture.of_recap")
    page.get_by_text("图片没做出来").wait_for()
    page.locator("#files button").first.click()
    phone.tap("picture.of_recap")
    kind, _, data = image.get_attribute("src").partition(",")
    picture = Image.open(io.BytesIO(base64.b64decode(data)))
    assert (kind, picture.format, picture.width) == ("data:image/png;base64", "PNG", 1080)
    assert not image.evaluate(IS_GUARDED)
    written = page.evaluate("written")
    whole = "".join(each["text"] for each in written).replace(" ", "")
    assert [name for name in stories.HARD_NAMES if name.replace(" ", "") not in whole] == []
    assert [each["text"] for each in written if each["overflows"]] == []
    assert page.evaluate(HAS_FONTS_FOR_NAMES)
    with page.expect_download() as saving:
        page.locator("#files button.main").click()
    assert saving.value.path().read_bytes() == base64.b64decode(data)

    page.go_back()
    image.wait_for(state="detached")
    phone.see("谁是谁").tap("back", "evening.scores", "picture.of_scores")
    assert image.get_attribute("alt").startswith("战绩")


def _printed(context, html):
    """The size of each sheet in points, and what the codes on it say."""
    page = context.new_page()
    page.set_viewport_size({"width": 1500, "height": 500})
    page.emulate_media(media="print")
    page.set_content(html)
    page.evaluate(LEND_FONT, base64.b64encode((ASSETS / "fonts" / "sans.woff2").read_bytes()).decode())
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", page.pdf(prefer_css_page_size=True))
    page.add_style_tag(content="body{zoom:2}")
    codes = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))
    page.close()
    return [(float(across), float(down)) for across, down in boxes], {each.text for each in codes}


def test_the_page_is_one_sheet_of_a4_and_both_codes_scan(local, host):
    phone = host().tap("lobby.how", "teach.print")
    phone.type("咖啡;馆 5G", "Wi-Fi 名称").type('p:a\\s"s,word', "Wi-Fi 密码").tap("teach.make_page")
    phone.page.frame_locator("#files iframe").get_by_text("咖啡;馆 5G").wait_for()
    phone.page.wait_for_function(f"() => {HAS_LENT_FONT}")
    sheets, codes = _printed(phone.context, phone.page.locator("#files iframe").get_attribute("srcdoc"))
    assert sheets == [pytest.approx(A4_POINTS, abs=2)]
    assert codes == {
        r"WIFI:S:咖啡\;馆 5G;T:WPA;P:p\:a\\s\"s\,word;;",
        local.addresses.link(f"/j/{local.code}"),
    }


def test_every_games_page_is_one_sheet_even_with_many_rulings(local, phone):
    games, house, context = ("fengsheng", "zailin", "diezhan", "shenling"), House(), phone().context
    for game in games[:2]:
        for number in range(12):
            house = add_ruling(house, game, f"第{number}条", "落桌无悔。 No taking back. " * number + "。")
    local.run(local.hall.set_house, local.table, HOST, house)
    for language in ("zh-CN", "en"):
        reader = local.wire(language=language).sit(local.code, language).tap("how")
        for game in games:
            local.run(seating.pick_game, local.table, HOST, game)
            html = reader.tap("print").signals[-1]["show_page"]["html"]
            assert len(_printed(context, html)[0]) == 1, (game, language)
