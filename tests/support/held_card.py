"""What the simple page and the take-away card both do under a finger. The page's clock must be a fake one."""


def assert_creeps(page, press, lift):
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 30)
    for _ in range(2):
        page.dispatch_event("#hold", press)
        page.locator("#secret dd").first.wait_for()
        hidden = page.evaluate("secret.scrollHeight - secret.clientHeight")
        assert hidden > 50 and page.evaluate("secret.scrollTop") == 0
        page.clock.run_for(5000 + 60 * hidden)
        assert page.evaluate("secret.scrollTop") >= hidden - 1
        page.dispatch_event("#hold", lift)
        assert page.evaluate("secret.hidden && !secret.textContent")
