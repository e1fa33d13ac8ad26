"""Saving a file where a download may do nothing: an iPhone's home-screen app, and WeChat."""

import pytest
from playwright.sync_api import expect

from companion.text import Text
from tests.support import stories
from tests.support.browser import AS_HOME_SCREEN_APP, IPHONE, WECHAT
from tests.support.rounds import seat_people

ZH = Text("zh")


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
