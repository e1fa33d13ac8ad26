"""A player with their own cookie, the table's code, and the developer tools."""

from contextlib import suppress

import msgpack
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.visitors import ZH, ask_for, dealt
from tests.support.wire import EVENT, REGISTER, walk

GOALS = [ZH(f"fs.goal.{identity}") for identity in ("underground", "bureau", "drifter")]


def received(phone):
    return b"".join(phone.frames).decode(errors="replace") + str(phone.signals)


def packed(*message):
    return b"\x00" + msgpack.packb(message)


def is_sent_away(phone):
    with pytest.raises(ConnectionRefusedError, match=ZH("note.not_at_table")):
        phone._read_until("refused")


def test_the_numbers_of_the_hosts_controls_do_nothing_from_a_seat(local):
    host, [nosy, *_] = dealt(local)
    roster = local.table.roster
    host.tap("menu", "menu.abandon")
    own = {control["_i"] for control in walk(nosy.sync().page, hidden=True)}
    foreign = {control["_i"] for control in walk(host.page, hidden=True)} - own
    for number in (*foreign, -1, 0, 10**12, None, "start"):
        nosy.event({"_i": number})
    nosy.sync()
    assert foreign and local.table.roster == roster and "/h/" not in received(nosy)


def test_a_control_that_has_gone_does_nothing(local):
    _, [phone, *_] = dealt(local)
    red = phone.tap_seat(phone.name).find("red")
    resume = phone.tap("red").find("resume")
    phone.tap("resume")
    position = local.table.history.position
    for stale in (red, resume):
        phone.event(stale)
    assert phone.sync() and local.table.history.position == position


def test_malformed_frames_cost_only_the_senders_connection(local):
    host, [nosy, *_] = dealt(local)
    before = local.table.roster, local.table.history.state
    frames = [
        b"",
        b"\x00",
        b"\x00\xc1",
        b"\x00" + b"\x91" * 5000,
        packed(),
        packed(99, {}),
        packed(EVENT, 7),
        packed(EVENT, {}),
        packed(EVENT, {"name": ["click"]}),
        packed(EVENT, {"name": "click", "target": {}}),
        packed(EVENT, {"name": "click", "data": msgpack.ExtType(2, b"9" * 40)}),
        packed(EVENT, {"name": "route_change", "target": 1, "data": {"route": "/t/OTHER"}}),
        packed(4, {"id": 1, "props": {"route": "/h"}}),
        packed(REGISTER, {"page": {"route": "/t/OTHER"}}),
        "",
        "{",
        "null",
        "[" * 5000,
        '["size", {"width": NaN, "height": "x"}]',
        '["host", true]',
    ]
    for frame in frames:
        nosy.enter(nosy.route).socket.send(frame)
        with suppress(ConnectionClosed, ConnectionRefusedError):
            nosy.sync()
    nosy.enter(nosy.route)
    sensor = next(control for control in walk(nosy.page) if control.get("key") == "hold")
    nosy.event(sensor, "pan_down", {"l": "here", "control": 7})
    nosy.sync()
    assert (local.table.roster, local.table.history.state) == before
    assert "Traceback" not in received(nosy) and ".py" not in received(nosy)
    host.tap("turn", "end-unsent").see(ZH("fs.turn_of", name=local.table.roster.names["s2"]))


def test_a_seat_at_one_table_is_nothing_at_another(local):
    _, [nosy, *_] = dealt(local)
    other = local.wire()
    path = other.http.post("/tables").url.path
    with pytest.raises(ConnectionRefusedError, match=ZH("note.not_at_table")):
        nosy.enter(path)
    key = local.hall.tables[path.split("/")[2]].roster.host_key
    assert other.http.get(f"/h/{local.code}/{key}").status_code == 404
    for route in (f"/t/{local.code}", f"/t/{local.code}?seat=s1&host=1"):
        with pytest.raises(ConnectionRefusedError, match=ZH("note.not_at_table")):
            other.enter(route)
    for route in ("", f"/h/{local.code}", f"/t/{local.code}/s2"):
        with pytest.raises(ConnectionRefusedError, match=ZH("note.no_such_page")):
            nosy.enter(route)
    assert not other.frames


def test_no_page_gives_a_seat_anything_that_opens_a_door(local):
    _, [nosy, *_] = dealt(local)
    _, check = ask_for(local, "s2")
    roster, code = local.table.roster, local.code
    paths = [
        "/",
        f"/j/{code}/back",
        f"/rules/{code}",
        *(f"/t/{code}{page}" for page in ("", "/simple", "/house", "/house.toml")),
    ]
    everything = "".join(nosy.http.get(path).text for path in paths) + received(
        nosy.tap("qr", "back", "menu", "people.title")
    )
    assert not any(secret in everything for secret in (roster.host_key, "/h/", *roster.members, *GOALS))
    assert check not in nosy.tap("back", "back").text


def test_a_watcher_who_taps_everything_changes_nothing_and_sees_no_secret(local):
    _, [phone, *_] = dealt(local)
    phone.tap_seat(phone.name).tap("red")
    watcher = local.wire()
    watcher.enter(watcher.http.post(f"/j/{local.code}/back").url.path)
    before = local.table.roster, local.table.history.state, local.table.recent
    for first in range(len(watcher.buttons())):
        watcher.event(watcher.enter(watcher.route).buttons()[first])
        for button in reversed(watcher.buttons()[-12:]):
            watcher.event(button)
    watcher.sync()
    assert (local.table.roster, local.table.history.state, local.table.recent) == before
    assert local.table.spotlight is None and not any(goal in received(watcher) for goal in GOALS)


def test_a_phone_whose_seat_has_moved_is_cut_off_in_mid_sheet(local):
    host, [old, *_] = dealt(local)
    red = old.tap_seat(old.name).find("red")
    ask_for(local, "s1")
    host.tap("request.grant")
    with suppress(ConnectionClosed):
        old.event(red)
    is_sent_away(old)
    assert local.table.history.position == 0 and not any(goal in received(old) for goal in GOALS)


def test_a_host_who_is_deposed_in_mid_sheet_can_use_neither_it_nor_the_link(local):
    host, [deputy, *_] = dealt(local)
    link = f"/h/{local.code}/{local.table.roster.host_key}"
    deputy.open(link).tap("menu", "menu.abandon")
    host.tap("menu", "people.title", "s1", "unmake_host")
    deputy.tap("ok").see(ZH("note.host_only"))
    assert local.table.in_play and deputy.http.get(link).status_code == 404
    assert "/h/" not in received(deputy)
