"""Things that go wrong at real tables with apps like this one. Each test is one such situation."""

import asyncio
import functools
import itertools
import json
import random
import re
from collections import Counter
from contextlib import closing

import pytest
from starlette.websockets import WebSocket

from companion import seating
from companion.storage.store import Store
from companion.tables.hall import Hall
from companion.web.network import Candidate
from rules.intel.commands import EndByHand, SetTurn
from tests.rules.fengsheng.random_play import plain_move
from tests.support import parlour
from tests.support.local import NAMES
from tests.support.parlour import HOST, identities, intel
from tests.support.scenes import Clock
from tests.support.visitors import ZH, ask_for, complaint, dealt
from tests.support.wire import Wire, walk, words

GOALS = {identity: ZH(f"fs.goal.{identity}") for identity in ("underground", "bureau", "drifter")}

pytestmark = pytest.mark.slow


def seat_label(screen, name):
    return next(word for word in words(screen.sync().page) if word.startswith(f"{name}、"))


def record(phone, name, *colours):
    for colour in colours:
        phone.tap_seat(name).tap(colour)


def kill(host, phones, victim):
    record(phones[0], victim.name, "black", "black", "black")
    host.tap("fs.pending.confirm_death")


def stack_two_cards(phones):
    """The first seat locks the second, who counters; the third is next to answer."""
    first, second = phones[:2]
    first.tap("menu", "guide", "play", "lock", second.name)
    second.tap("play", second.name, "counter")


def has_priority(screen):
    return re.search(r"(\S+) 优先行动", screen.text)[1]


def at_once(*taps):
    """Each phone taps what it is showing, before it hears of the others' taps."""
    buttons = [(phone, phone.find(name)) for phone, name in taps]
    for phone, button in buttons:
        phone.event(button)
    for phone, _ in buttons:
        phone.sync()


def on_server(local, action):
    """Run it on the server's own thread, as a tap is."""

    async def run():
        return action()

    return asyncio.run_coroutine_threadsafe(run(), local.server.servers[0].get_loop()).result()


@pytest.fixture
def hall(tmp_path):
    with closing(Store(tmp_path / "hall.sqlite3")) as store:
        store.db.execute("PRAGMA synchronous = OFF")
        yield Hall(store)


def test_the_hosts_tab_closes_in_mid_turn(local):
    host, phones = dealt(local)
    host.hang_up()
    record(phones[1], NAMES[2], "red")
    host.open(f"/t/{local.code}").see(ZH("fs.turn_of", name=NAMES[1]), "1 红")
    host.tap("menu", "menu.abandon", "ok")
    assert not local.table.in_play


def test_a_new_phone_asks_for_a_dropped_phones_seat(local):
    host, [old, *_] = dealt(local)
    identity = old.identity()
    old.hang_up()
    new, check = ask_for(local, "s1")
    with pytest.raises(ConnectionRefusedError):
        new.enter(old.route)
    assert old.enter(old.route).identity() == identity
    host.see(check, ZH("request.online", name=old.name)).tap("request.grant")
    assert new.open(f"/j/{local.code}").identity() == identity


def test_a_scanners_browser_forgets_its_cookies(local):
    host, [phone, *_] = dealt(local)
    identity, door = phone.identity(), f"/j/{local.code}"
    phone.hang_up()
    phone.http.cookies.clear()
    pages = [
        phone.http.post(door, data={"name": phone.name}),
        phone.http.post(f"{door}/back", data={"seat": "s1"}),
    ]
    assert not any(ZH.term(each) in page.text for page in pages for each in GOALS)
    host.tap("request.grant")
    assert phone.open(door).identity() == identity and len(local.table.roster.seats) == 4


def test_two_players_type_the_same_name(local):
    host, phones = dealt(local, 3)
    host.tap("menu", "menu.abandon", "ok")
    twin = local.wire()
    assert complaint(twin.http.post(f"/j/{local.code}", data={"name": NAMES[0]})) == (
        400,
        ZH("note.name_taken", text=NAMES[0]),
    )
    host.tap("start")
    # A name that changes hands under an open sheet doesn't redirect it.
    phones[2].tap_seat(NAMES[0])
    for phone, seat, name in ((phones[0], "s1", "改了"), (phones[1], "s2", NAMES[0])):
        phone.tap("menu", "people.title", seat, "people.rename").type(name).tap("ok")
    phones[2].tap("red")
    assert (intel(local.table, "s1"), intel(local.table, "s2")) == (("red",), ())


def test_the_laptop_has_vpn_docker_and_emulator_adapters(local, monkeypatch):
    found = [
        ("10.8.0.6", "tun0"),
        ("172.17.0.1", "docker0"),
        ("192.168.56.1", "vboxnet0"),
        ("10.1.2.3", "wlan0"),
    ]
    adapters = [Candidate(*each) for each in found]
    monkeypatch.setattr("companion.web.app.adapters", lambda: adapters)
    local.addresses.host = "0.0.0.0"  # for its links only
    local.addresses.update(adapters)
    host, [phone] = local.host().tap("qr"), local.seat(1)
    phone.tap("qr").see("http://10.1.2.3:")
    host.tap("docker0")
    assert "http://172.17.0.1:" in phone.text and not phone.find("docker0")


def test_nobody_can_connect(local):
    page = local.host().tap("qr").text
    assert f"{local.direct}/j/{local.code}" in page
    assert all(cause in page for cause in ("访客网络", "移动数据", "VPN", "防火墙"))


def test_two_phones_record_intel_for_different_seats_at_once(local):
    host, phones = dealt(local)
    at_once((phones[0].tap_seat(NAMES[2]), "red"), (phones[1].tap_seat(NAMES[3]), "red"))
    (second,) = (each for each in phones[:2] if each.sync().find("sent-next"))
    second.tap("sent-next")
    assert all("1 红" in seat_label(host, name) for name in NAMES[2:4])


def test_two_phones_tap_next_at_once(local, monkeypatch):
    clock, (_, phones) = Clock(monkeypatch), dealt(local)
    phones[0].tap("take-red", "resume")
    for key in ("end", "phase-draw"):
        for phone in phones:
            phone.sync()
        clock.wait(60)
        at_once(*((phone, key) for phone in phones))
    state = local.table.history.state
    assert (state.turn, state.turn_number, state.phase) == ("s2", 4, "draw")


def test_a_fatal_third_black_is_undone(local):
    host, phones = dealt(local, 5)
    record(phones[0], NAMES[1], "red", "black", "black")
    screens = [host, *phones]
    before = [seat_label(screen, NAMES[1]) for screen in screens]
    record(phones[0], NAMES[1], "black")
    host.tap("fs.pending.confirm_death")
    assert all("死亡" in seat_label(screen, NAMES[1]) for screen in screens)
    host.tap("undo", "log.undo_anyway", "fs.pending.drop")
    assert [seat_label(screen, NAMES[1]) for screen in screens] == before


def test_the_server_stops_with_two_cards_on_the_stack(server):
    host, *phones = wires = [Wire(server.direct) for _ in range(4)]
    host.open(server.host_path)
    for phone, name in zip(phones, NAMES, strict=False):
        phone.sit(server.code, name)
    host.tap(
        "lobby.settings", "fs.options.characters_none", NAMES[0], "done", "start", "fs.options.sends_any"
    )
    stack_two_cards(phones)
    before = [wire.text for wire in wires]
    assert "锁定" in before[0] and "识破" in before[0]
    server.kill()
    server.start()
    for wire in wires:
        wire.enter(wire.route)
    assert [wire.text for wire in wires] == before
    for wire in wires:
        wire.close()


def test_a_save_fails(local):
    host, [phone, *_] = dealt(local)
    db, before = local.hall.store.db, host.text
    db.execute("PRAGMA query_only = ON")
    record(phone, NAMES[1], "red")
    assert ZH("note.disk_read_only") in phone.text and host.text == before
    db.execute("PRAGMA query_only = OFF")
    phone.tap("red")
    assert "1 红" in seat_label(host, NAMES[1])


def test_one_phones_connection_is_dead(local, monkeypatch):
    """Its send never returns, as when the network's buffers have filled."""
    host, phones = dealt(local, 3)
    [dead] = [
        listener.__self__ for listener in local.addresses.listeners if listener.__self__.ui.sight.me == "s3"
    ]
    send, dead_socket = WebSocket.send, dead.transport.socket

    async def stalling(socket, message):
        await (asyncio.Event().wait() if socket is dead_socket else send(socket, message))

    monkeypatch.setattr(WebSocket, "send", stalling)
    frames = dead.ui.frame
    for turn in range(60):
        on_server(local, lambda turn=turn: local.table.play(HOST, SetTurn(seat=f"s{(turn + 1) % 2 + 1}")))
    record(phones[0], NAMES[1], "red")
    assert "1 红" in seat_label(host, NAMES[1])
    assert dead.ui.frame <= frames + 1 and not dead.outbox
    assert "1 红" in seat_label(phones[2].enter(phones[2].route), NAMES[1])


def test_deal_is_tapped_twice_while_a_phone_is_offline(local):
    host, [sleeper, deputy, _] = dealt(local, 3)
    sleeper.hold()
    sleeper.hang_up()
    deputy.open(f"/h/{local.code}/{local.table.roster.host_key}")
    host.tap("menu", "menu.abandon", "ok", "lobby.settings", "own", "done")
    at_once((host, "start"), (host, "start"), (deputy, "start"))
    if deputy.find("back"):  # its tap came first, and opened the list of characters
        deputy.tap("back")
    at_once(
        (host.tap("deal"), "fs.choose.deal_anyway"),
        (host, "fs.choose.deal_anyway"),
        (deputy.tap("deal"), "fs.choose.deal_anyway"),
    )
    assert (local.table.roster.round, local.table.history.position) == (2, 1)
    woken = sleeper.enter(sleeper.route).text
    assert not any(goal in woken for goal in GOALS.values())
    assert sleeper.identity() == identities(local.table)["s1"]


def test_someone_is_always_the_spy(hall):
    rng, games = random.Random(1), 900
    table, deals = parlour.playing(hall, 5), []
    for _ in range(games):
        table.play(HOST, EndByHand(winners=()))
        with parlour.seeded(rng):
            table.start(HOST, table.roster.round)
        deals.append(identities(table))
    share = {identity: copies / 5 for identity, copies in Counter(deals[0].values()).items()}
    for seat in table.roster.players:
        held = [deal[seat] for deal in deals]
        singles, pairs = Counter(held), Counter(itertools.pairwise(held))
        for one in share:
            assert singles[one] / games == pytest.approx(share[one], abs=0.06)
            for then in share:
                assert pairs[one, then] / games == pytest.approx(share[one] * share[then], abs=0.05)


def test_a_seat_is_moved_or_removed(local):
    host, phones = dealt(local, 5)
    record(phones[0], NAMES[2], "blue")
    phones[0].tap("resume")
    held = [phone.identity() for phone in phones]
    stack_two_cards(phones)
    host.tap("priority")

    def order():
        return [NAMES.index(word) for word in words(host.sync().page) if word in NAMES]

    assert order() == [2, 3, 4, 0, 1]
    phones[0].open(f"/h/{local.code}/{local.table.roster.host_key}")
    phones[0].tap("menu", "people.title", "s3", "people.move", NAMES[4])
    assert order() == [4, 3, 2, 0, 1]
    phones[3].tap_seat(NAMES[3]).tap("fs.record.more", "fs.leave", "ok")
    phones[0].tap("fs.pending.confirm")
    assert order() == [4, 2, 0, 1]
    assert [phone.identity() for phone in phones] == held and "1 蓝" in seat_label(phones[1], NAMES[2])


def test_undo_history_and_the_first_sync_hold_nobody_elses_secret(local):
    _, phones = dealt(local, 5)
    table, phone = local.table, phones[0]
    record(phone, NAMES[1], "red", "blue")
    phone.tap("undo")

    def sent():
        phone.frames.clear()
        phone.enter(phone.route).tap("menu", "log.title")
        return [
            re.sub(rb"\xa3uid\xaa.{10}", b"", frame) for frame in phone.frames
        ]  # less a random id of Flet's

    before, hidden = sent(), identities(table)
    for step, text in enumerate(table.store.states(table.roster.round, 9)):
        state = json.loads(text)
        for player in state["players"][1:]:
            player["identity"] = "bureau" if player["identity"] == "underground" else "underground"
        with table.store.db as db:
            db.execute("UPDATE steps SET state = ? WHERE number = ?", (json.dumps(state), step))
    table.history = table.history.at(table.history.position)
    assert sum(hidden[seat] != identity for seat, identity in identities(table).items()) == 4
    assert sent() == before


def test_a_neighbour_glances_at_the_phone(local):
    _, phones = dealt(local, 5)

    def look(node):
        """Everything but the controls' numbers and what they say."""
        return [
            {
                key: value
                for key, value in each.items()
                if key not in ("_i", "value") and not isinstance(value, dict | list)
            }
            for each in walk(node)
        ]

    def part(phone, key):
        return next(each for each in walk(phone.sync().page) if each.get("key") == key)

    covers = [(look(part(phone, "cover")), words(part(phone, "cover"))) for phone in phones]
    cards = [look(part(phone.hold(), "held")) for phone in phones]
    assert len(set(identities(local.table).values())) == 3
    assert covers == covers[:1] * 5 and cards == cards[:1] * 5

    phone, goal = phones[0], GOALS[identities(local.table)["s1"]]
    dossier = lambda: phone.tap("skills", "fs.identity.here")  # noqa: E731
    for show, secret_shown, hide in [
        (phone.hold, "hold", lambda: phone.hold(False)),
        (phone.hold, "hold", lambda: phone.signal("cover", False)),
        (dossier, "page", lambda: phone.signal("cover", True)),
    ]:
        assert goal in show().text and phone.signals[-1] == {"secret_shown": secret_shown}
        hide()
        assert goal not in phone.text and phone.signals[-1] == {"secret_shown": None}


def test_a_phone_sleeps_while_it_has_priority(local):
    _, phones = dealt(local)
    stack_two_cards(phones)
    [sleeper] = [phone for phone in phones if phone.name == has_priority(phones[0])]
    sleeper.hang_up()
    neighbour = next(phone for phone in phones if phone is not sleeper)
    now = has_priority(neighbour.tap(ZH("fs.guide.pass", name=sleeper.name)))
    assert now != sleeper.name and has_priority(sleeper.enter(sleeper.route)) == now


def test_a_player_presses_end_game_redeal_or_kick(local):
    host, [phone, *_] = dealt(local)
    table = local.table
    hosts_own = [ZH(key) for key in ("menu.abandon", "menu.close", "fs.by_hand")]
    assert all(map(host.tap("menu").find, hosts_own)) and not any(map(phone.tap("menu").find, hosts_own))
    assert host.tap("people.title", "s2").find("free") and not phone.tap("people.title", "s2").find("free")
    seat = parlour.access(local.hall, table, table.roster.holder("s1")).actor
    for command in (
        lambda: table.play(seat, EndByHand(winners=("s1",))),
        lambda: table.to_lobby(seat, table.roster.round),
        lambda: table.start(seat, table.roster.round),
        lambda: seating.remove(table, seat, "s2"),
        lambda: seating.free_seat(table, seat, "s2"),
    ):
        with parlour.refused("host_only"):
            command()


def test_a_count_is_corrected_in_a_response_round(local):
    host, phones = dealt(local)
    stack_two_cards(phones)
    before, state = has_priority(host.tap("pass")), local.table.history.state
    phones[3].tap_seat(NAMES[0]).tap("forgotten", ZH("fs.forgotten.add", intel=ZH.term("red")))
    assert "1 红" in seat_label(host, NAMES[0]) and has_priority(host) == before
    assert state.passes and local.table.history.state.passes == state.passes


@pytest.mark.parametrize("seed", range(4))
def test_a_rare_state_leaves_no_button_that_works(local, seed):
    rng, table, host = random.Random(seed), local.table, local.host()
    for number in range(3 + 2 * seed):
        on_server(local, lambda number=number: seating.add_phoneless(table, HOST, NAMES[number]))
    with parlour.seeded(rng):
        host.tap("start", "fs.options.sends_any", "leave-pass")
    onward = {
        "deal",
        "turn",
        "end",
        "pass",
        "accept",
        "fs.pending.drop",
        "fs.pending.no_skill",
        "fs.claim_fails",
    }
    for step in itertools.count():
        keys = {str(button.get("key")).partition("#")[0] for button in host.buttons()}
        assert keys & onward or host.find(ZH("fs.open_all")), host.text
        if step < 40:
            on_server(local, lambda: parlour.random_step(rng, table))
        else:
            command, actor = plain_move(rng, table.history.state)
            with parlour.seeded(rng):
                on_server(local, functools.partial(table.play, actor, command, insist=True))
        if table.history.finished:
            break


def test_someone_needs_the_qr_code_in_turn_five(local):
    host, phones = dealt(local)
    for _ in range(4):
        host.tap("turn", "end-unsent")
    phones[0].tap_seat(NAMES[1])
    phones[1].tap("menu", "log.title")
    phones[2].tap("skills")
    phones[3].tap("ask")
    for screen in (host, *phones):
        assert f"{local.direct}/j/{local.code}" in screen.tap("qr").text and ZH("invite.qr") in screen.text


def test_undo_would_take_back_something_that_was_seen(local):
    host, phones = dealt(local, 5)
    kill(host, phones, phones[1])
    phones[0].tap("undo").see(ZH("note.undo_needs_host"))
    host.tap("undo").see(ZH("log.undo_warning")).tap("cancel")
    assert local.table.history.state.player("s2").status == "dead"
    host.tap("undo", "log.undo_anyway")
    assert local.table.history.state.player("s2").status == "alive"
