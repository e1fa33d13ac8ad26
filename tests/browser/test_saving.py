"""Files out, where a download may do nothing, as in an iPhone's home-screen app and WeChat; and files in."""

import pytest
from playwright.sync_api import expect

from companion.text import Text
from companion.ui.files import PIECE_BYTES
from tests.support import stories
from tests.support.browser import AS_HOME_SCREEN_APP, IPHONE, WECHAT
from tests.support.rounds import seat_people

ZH = Text("zh")
COUNT_PIECES = """() => {
    const { signal } = Link;
    window.pieces = 0;
    Link.signal = (name, value) => ((pieces += name === "file"), signal(name, value));
}"""


@pytest.fixture
def host(local):
    stories.spy_story(seat_people(local.table, stories.HARD_NAMES), "fengsheng")
    return lambda phone: phone.open(f"{local.direct}/h/{local.code}/{local.table.roster.host_key}")


def export(phone):
    phone.tap("evening.scores", "club.export.title", "club.export.standings")
    return phone.page.locator("#files")


def test_a_home_screen_app_saves_through_the_share_sheet_and_plays_the_film(host, phone):
    iphone, downloads = phone(user_agent=IPHONE.replace(" Safari/604.1", "")), []
    iphone.context.add_init_script(AS_HOME_SCREEN_APP)
    page = host(iphone).page
    page.on("download", downloads.append)
    panel = export(iphone)
    expect(panel.get_by_role("status")).to_have_text(ZH("files.share_how"))
    save = panel.get_by_role("button", name=ZH("files.save"))
    for refusal, said in (("AbortError", "files.share_how"), ("NotAllowedError", "files.not_shared")):
        page.evaluate("(name) => (window.refusal = name)", refusal)
        save.click()
        expect(panel.get_by_role("status")).to_have_text(ZH(said))
    page.evaluate("window.refusal = null")
    save.click()
    panel.wait_for(state="detached")
    assert stories.HARD_NAMES[0] in page.evaluate("shared[0].text()")

    iphone.tap("picture.of_scores")
    save.click()
    assert page.evaluate("shared.map((file) => file.name.slice(-4))") == [".csv", ".png"] and not downloads
    # The lock that it grants may do nothing.
    assert page.evaluate("Boolean(navigator.wakeLock)") and page.locator("video").count() == 1


def test_wechat_is_told_to_open_a_browser_and_may_still_try(host, phone):
    wechat = host(phone(user_agent=WECHAT))
    panel = export(wechat)
    expect(panel.get_by_role("status")).to_have_text(ZH("files.open_browser"))
    with wechat.page.expect_download():
        panel.get_by_role("button", name=ZH("files.try_anyway")).click()
    assert panel.is_visible() and not wechat.page.locator("video").count()


def test_a_large_file_goes_up_no_faster_than_it_is_taken_and_one_over_the_limit_not_at_all(
    server, phone, tmp_path
):
    screen = phone().open(server.host_link)
    page, path = screen.page, tmp_path / "large"
    page.evaluate(COUNT_PIECES)
    field, status = page.locator("#picked"), page.locator("#files").get_by_role("status")
    screen.tap("menu.title", "backup.title", "backup.restore")
    with path.open("wb") as file:
        file.truncate(2**30)
    field.set_input_files(path)
    expect(status).to_contain_text("太大了")
    assert page.evaluate("pieces") == 0

    large = {"name": "other", "mimeType": "application/octet-stream", "buffer": bytes(40 * PIECE_BYTES)}
    with server.frozen():
        field.set_input_files(large)
        expect(status).to_have_text(ZH("note.files.interrupted"))
        assert 0 < page.evaluate("pieces") <= 8
    page.locator("#files button").click()
    expect(page.locator("#offline")).to_be_hidden()
    screen.tap("menu.title", "backup.title", "backup.restore")
    field.set_input_files(large)
    screen.see(ZH("note.backup.not_one"))
