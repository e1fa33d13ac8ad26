"""The page for a stored database that can't be opened, in an iPhone's home-screen app."""

from contextlib import closing

from playwright.sync_api import expect

from companion.text import Text
from tests.support.browser import AS_HOME_SCREEN_APP, Phone
from tests.support.static_site import put_database

ZH = Text("zh")
DAMAGED = b"SQLite format 3\0" + bytes(range(256)) * 40
# What the real one answers after half a minute of starting Python.
AS_UNREADABLE = """window.Worker = class {
    postMessage() { setTimeout(() => this.onmessage({ data: { stopped: "unreadable" } })); }
    terminate() {}
};"""
STORED = "new BrowserStorage(Install.scope).read().then((image) => image.length)"


def test_erasing_is_offered_only_once_the_saved_copy_has_been_shown_whole(browser, host):
    with closing(Phone(browser)) as phone:
        page = phone.page
        phone.context.add_init_script(AS_HOME_SCREEN_APP + AS_UNREADABLE)
        page.goto(host.link)
        status, erase = page.locator("#status"), page.get_by_role("button", name=ZH("site.afresh"))
        expect(status).to_have_text(ZH("site.unreadable"))
        put_database(page, DAMAGED)
        page.reload()

        page.get_by_role("button", name=ZH("site.rescue")).click()
        page.get_by_role("button", name=ZH("files.save")).click()
        saved = bytes(page.evaluate("shared[0].bytes().then((bytes) => [...bytes])"))
        assert saved == DAMAGED and erase.is_hidden()
        for number, (copy, said) in enumerate([(saved[:-1] + b"x", "copy_differs"), (saved, "copy_whole")]):
            file = {"name": f"{number}.sqlite3", "mimeType": "application/octet-stream", "buffer": copy}
            page.get_by_label(ZH("site.check_copy")).set_input_files(file)
            expect(status).to_have_text(ZH(f"site.{said}"))
            assert erase.is_visible() == (copy == saved)
        with page.expect_navigation():
            erase.click()
        assert page.evaluate(STORED) == 0
