"""Origins, cookies, caching, sizes and rate limits."""

import pytest
from starlette.testclient import TestClient
from websockets.exceptions import ConnectionClosed, InvalidStatus

from companion.web import app
from companion.web.network import Addresses
from companion.web.pages import Site
from tests.support.visitors import ZH, complaint, dealt, elsewhere, seat_link

TOO_FAST = (429, ZH("note.too_many_tries"))


def test_forms_and_sockets_from_another_site_are_refused(local):
    [phone] = local.seat(1)
    simple_page = f"{phone.route}/simple"
    forms = [
        "/tables",
        f"/j/{local.code}",
        f"/j/{local.code}/back",
        f"{simple_page}/secret",
        f"{simple_page}/carry",
        "/c/token",
    ]
    for origin in ("http://evil.test", "null", "", "http://127.0.0.1:1", f"{local.direct}.evil.test"):
        for path in forms:
            response = phone.http.post(path, headers={"Origin": origin})
            assert (response.status_code, response.text) == (403, ZH("door.foreign"))
            assert "set-cookie" not in response.headers
        with pytest.raises(InvalidStatus, match="403"):
            phone.dial(Origin=origin)
    assert phone.http.post(f"{simple_page}/secret", headers={"Origin": local.direct}).status_code == 200
    phone.dial(Origin=local.direct).close()


def test_no_page_is_cached_framed_or_shared_with_another_site(local):
    _, [phone, *_] = dealt(local)
    paths = [
        "/",
        "/nothing",
        "/alive",
        f"/j/{local.code}",
        phone.route,
        f"{phone.route}/simple",
        seat_link(phone),
    ]
    responses = [phone.http.get(path, follow_redirects=False) for path in paths]
    for response in (*responses, phone.http.post(f"{phone.route}/simple/secret")):
        assert response.headers["cache-control"] == "no-store"
        assert "frame-ancestors 'none'" in response.headers["content-security-policy"]
        assert "access-control-allow-origin" not in response.headers


def test_the_cookie_is_hidden_from_scripts_and_never_stored(local):
    [phone] = local.seat(1)
    token, page = phone.http.cookies["seat"], phone.http.get(phone.route)
    assert "HttpOnly" in page.headers["set-cookie"] and "Secure" not in page.headers["set-cookie"]
    assert token not in page.text + local.table.roster.model_dump_json()
    for forged in (local.table.roster.holder("s1"), "s1", "x" * 43):
        response = local.wire().http.get(
            phone.route, headers={"Cookie": f"seat={forged}"}, follow_redirects=False
        )
        assert response.headers["location"] == f"/j/{local.code}"


def test_behind_https_cookies_are_secure_and_the_plain_origin_is_foreign(local, runtime):
    public = "https://cards.example.org"
    browser = TestClient(app.build(Site(local.hall, runtime, Addresses("127.0.0.1", 8650, public))))
    cookies = browser.get("/?lang=en").headers.get_list("set-cookie")
    assert len(cookies) == 2 and all(cookie.endswith("; Secure") for cookie in cookies)
    for origin, status in ((public, 303), ("http://cards.example.org", 403)):
        headers = {"Origin": origin, "Host": "cards.example.org"}
        assert browser.post("/tables", headers=headers, follow_redirects=False).status_code == status


def test_a_form_or_a_message_past_its_size_is_refused(local):
    [phone] = local.seat(1)
    response = local.wire().http.post(f"/j/{local.code}", data={"name": "x" * 5000})
    assert (response.status_code, response.text) == (413, ZH("door.too_big"))
    assert local.wire().http.post(f"/j/{local.code}", content=iter([b"name=x"])).status_code == 411
    phone.socket.send(bytes(64 * 1024 + 1))
    with pytest.raises(ConnectionClosed, match="1009"):
        phone.sync()
    assert phone.name in phone.enter(phone.route).text and len(local.table.roster.seats) == 1


@pytest.mark.parametrize(
    "guess", ["/j/OOO{}", "/join?code=OOO{}", "/rules/OOO{}", "/h/CODE/key{}", "/c/token{}"]
)
def test_guessing_stops_the_guesser_and_nobody_who_is_seated(local, guess):
    host, [phone] = local.host(), local.seat(1)
    guesser, host_link = local.wire().http, f"/h/{local.code}/{local.table.roster.host_key}"
    for number in range(20):
        assert guesser.get(guess.replace("CODE", local.code).format(number)).status_code == 404
    # A right guess must look like a wrong one, and a new cookie is no way round.
    for path in ("/j/OOOOO", f"/j/{local.code}", host_link, seat_link(phone)):
        assert complaint(local.wire().http.get(path)) == TOO_FAST
    assert complaint(phone.http.get(host_link)) == TOO_FAST
    assert phone.name in phone.open(f"/j/{local.code}").text and host.open(host_link).find("start")
    assert elsewhere(local, "192.0.2.7").http.get(f"/j/{local.code}").status_code == 200


def test_guessing_through_the_socket_counts_too(local):
    guesser = local.wire()
    for number in range(20):
        with pytest.raises(ConnectionRefusedError, match=ZH("note.no_such_table")):
            guesser.enter(f"/t/OOO{number}")
    with pytest.raises(ConnectionRefusedError, match=TOO_FAST[1]):
        guesser.enter(f"/rules/{local.code}")


def test_an_ipv6_network_is_one_guesser(local):
    browser = local.wire().http
    pages = [
        browser.get("/j/OOOOO", headers={"X-Forwarded-For": f"2001:db8::{number}"}) for number in range(21)
    ]
    assert complaint(pages[-1]) == TOO_FAST


def test_knocking_at_a_door_is_limited_without_stopping_a_seated_phone(local):
    host, phones, pest = local.host(), local.seat(3), local.wire().http
    host.tap("start", "fs.options.sends_any")
    answers = [pest.post(f"/j/{local.code}", data={"name": ""}) for _ in range(58)]
    assert complaint(answers[-1]) == TOO_FAST
    character = local.table.history.box.characters[0].id
    phones[0].http.post(f"/t/{local.code}/simple/choose", data={"choice": character}).raise_for_status()


def test_one_stranger_cannot_fill_the_hall(local):
    stranger = elsewhere(local, "192.0.2.7").http
    answers = []
    for _ in range(41):
        stranger.cookies.clear()
        answers.append(stranger.post("/tables", follow_redirects=False))
    assert complaint(answers[30]) == (400, ZH("note.too_many_own_tables", limit=30))
    assert complaint(answers[40]) == TOO_FAST
    assert local.wire().http.post("/tables").status_code == 200


def test_screens_are_limited_but_the_terminals_players_always_get_in(local, monkeypatch):
    monkeypatch.setattr("companion.web.flet_pages.MAX_SEATLESS_EACH", 2)
    monkeypatch.setattr("companion.web.flet_pages.MAX_SCREENS_EACH", 1)
    monkeypatch.setattr("companion.web.flet_pages.MAX_SCREENS", 4)

    def table_screen():
        wire = local.wire()
        return wire.enter(wire.http.post("/tables").url.path)

    def is_refused(connect, limit):
        with pytest.raises(ConnectionRefusedError, match=ZH("note.too_many_screens", limit=limit)):
            connect()

    for _ in range(2):
        local.wire().open("/ask")
    is_refused(lambda: local.wire().open("/ask"), 2)
    table_screen()
    is_refused(table_screen, 1)
    [phone] = local.seat(1)
    other = local.wire()
    other.dial = lambda dial=other.dial: dial(**{"X-Forwarded-For": "192.0.2.7"})
    is_refused(lambda: other.open("/ask"), 4)
    assert phone.name in local.host().text


def test_a_seventh_tab_works_and_the_oldest_is_told_why_it_stopped(local):
    [oldest] = local.seat(1)
    for _ in range(6):
        tab = local.wire()
        tab.http.cookies = oldest.http.cookies
        assert oldest.name in tab.enter(oldest.route).text
    with pytest.raises(ConnectionRefusedError, match=ZH("note.too_many_tabs", limit=6)):
        oldest._read_until("refused")
