"""What tests of the web pages and the screens share: a dealt table, and callers from other addresses."""

import html
import re

from companion.text import Text

ZH = Text("zh")


def dealt(local, count=4):
    """The table screen and the phones, in a game with no characters where the first phone starts."""
    host, phones = local.host(), local.seat(count)
    host.tap(
        "lobby.settings",
        "fs.options.characters_none",
        "fs.options.sends_any",
        phones[0].name,
        "done",
        "start",
    )
    assert local.table.in_play
    return host, phones


def elsewhere(local, address):
    """A browser behind the proxy."""
    wire = local.wire()
    wire.http.headers["X-Forwarded-For"] = address
    return wire


def complaint(response):
    """The status, and the message on the page."""
    found = re.search(r'role="alert">(.*?)</p>', response.text, re.DOTALL)
    return response.status_code, found and html.unescape(found[1])


def seat_link(phone, taker="me"):
    return re.search(r"/c/[\w-]+", phone.tap("menu", "menu.carry", taker).text)[0]


def ask_for(local, seat):
    """A new phone that is waiting at the door, and the number that it shows."""
    phone = local.wire()
    page = phone.http.post(f"/j/{local.code}/back", data={"seat": seat})
    return phone, re.search(r'class="check">(\d+)<', page.text)[1]
