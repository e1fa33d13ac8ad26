from companion import seating
from tests.support.one_device import HOST, one_device, set_up
from tests.support.visitors import ZH, complaint


def test_on_one_phone_clearing_a_pin_is_slow_shown_everywhere_and_can_be_stopped(local, monkeypatch):
    phone = one_device(local, monkeypatch)
    set_up(local, "Ann 乙 丙", characters="none")
    phone.tap("s1", "pin").type("2468").tap("ok")
    local.run(local.table.start, HOST, None)
    phone.tap("leave-pass", "menu", "people.title", "s1", "clear-pin", "ok")
    warning = ZH("pin.clearing", name="Ann", minutes=5)
    assert warning in phone.text and warning in phone.tap("lookup").text
    assert warning in phone.enter(phone.route).text
    phone.tap("i-am").see(ZH("note.wrong_pin")).tap("pin-clearing", "keep-pin")
    assert warning not in phone.text and local.table.roster.seat("s1").pin == "2468"


def test_a_phone_that_asks_for_the_seat_is_asked_for_its_pin(local):
    host, phone, door = local.host(), local.wire(), f"/j/{local.code}/back"
    set_up(local, "Ann 乙 丙", characters="none")
    local.run(seating.set_pin, local.table, HOST, "s1", "2468")
    local.run(local.table.start, HOST, None)
    assert 'name="pin"' in phone.http.post(door, data={"seat": "s1"}).text
    wrong = phone.http.post(door, data={"seat": "s1", "pin": "1357"})
    assert complaint(wrong) == (400, ZH("note.wrong_pin")) and not local.table.roster.requests
    phone.http.post(door, data={"seat": "s1", "pin": "2468"})
    host.tap("request.grant")
    assert phone.open(f"/j/{local.code}").identity() == local.table.history.state.player("s1").identity


def test_new_cookies_give_no_fresh_guesses_at_the_door(local, monkeypatch):
    monkeypatch.setattr("companion.seating.pins.RESTART_SECONDS", 0)
    set_up(local, "Ann 乙 丙", characters="none")
    local.run(seating.set_pin, local.table, HOST, "s1", "2468")
    local.run(local.table.start, HOST, None)
    for pin in ("0001", "0002", "0003", "0004", "0005", "2468"):
        page = local.wire().http.post(f"/j/{local.code}/back", data={"seat": "s1", "pin": pin})
    assert complaint(page)[1] == ZH("note.too_many_tries")
