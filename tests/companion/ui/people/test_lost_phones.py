"""Whichever phones are lost, and whenever, those who remain reach the next game through their screens."""

import random
import re
import time
from contextlib import suppress
from types import SimpleNamespace

import pytest

from companion import seating
from companion.access.table_access import TableAccess
from rules.core.model import Refusal
from tests.support.local import NAMES
from tests.support.parlour import HOST, random_step, seeded
from tests.support.visitors import ZH

BY_HAND = {"fengsheng": ("fs.by_hand", "fs.by_hand_yes"), "shenling": ("sl.by_hand.title", "sl.by_hand.yes")}


class Evening:
    def __init__(self, local, rng, game, wait):
        self.local, self.rng, self.game, self.wait = local, rng, game, wait
        self.host = local.wire()
        self.code = self.open_table(self.host)
        self.players = [local.wire().sit(self.code, name) for name in NAMES[1 : rng.randint(4, 5)]]
        if rng.random() < 0.6:
            self.host.sit(self.code, NAMES[0])
        self.phones = [self.host, *self.players]

    def open_table(self, phone):
        path = phone.http.post("/tables", data={"game": self.game}).url.path
        phone.enter(path)
        return path.removeprefix("/t/")

    @property
    def table(self):
        return self.local.hall.tables[self.code]

    def play_for_a_while(self):
        """Off the screens, to any moment from the first lobby to the end of a game."""
        rng, table = self.rng, self.table
        seating.add_phoneless(table, HOST, "小明")
        if rng.random() < 0.3:
            seating.sit_out(table, HOST, "s1", True)
        if (steps := rng.choice([None, 0, 5, 30, 80, 10_000])) is None:
            return
        with seeded(rng):
            table.start(HOST, None)
        while steps and not table.history.finished:
            random_step(rng, table)
            steps -= 1
        for device in list(table.roster.members):
            if self.game == "fengsheng" and table.in_play and rng.random() < 0.3:
                phoneless = next(seat for seat, name in table.roster.names.items() if name == "小明")
                with suppress(Refusal):
                    TableAccess(self.local.hall, table, device).lend(phoneless)

    def hang_up(self, phone):
        """Returns once the table has noticed."""
        phone.hang_up()
        for _ in range(2000):
            if len(self.table.listeners) == sum(bool(each.socket) for each in self.phones):
                return
            time.sleep(0.01)
        raise AssertionError("the table still counts a phone that has gone")

    def lose(self, phone):
        self.hang_up(phone)
        self.phones.remove(phone)

    def restart(self):
        """The table is read again from the disk."""
        for phone in self.phones:
            self.hang_up(phone)
        self.local.run(self.local.hall.tables.pop, self.code)

    def look_up(self):
        """Everyone who remains wakes their phone, and has it handed back."""
        for phone in self.phones:
            if phone.enter(f"/t/{self.code}").find("mine"):
                phone.tap("mine")

    def find_a_host(self):
        """None if nobody who remains has a say."""
        self.look_up()
        if host := next((each for each in self.phones if each.tap("menu").find(ZH("menu.close"))), None):
            return host
        for phone in self.phones:
            if phone.tap("new_host.title").find("oppose"):
                phone.tap("oppose")
        voters = [each for each in self.phones if each.find("withdraw") or each.find("stand")]
        if not voters:
            return None
        first, *others = voters
        if first.find("stand"):
            first.tap("stand")
        for phone in others[:1]:
            phone.tap("agree")
        if len(self.phones) > 1 and self.rng.random() < 0.3:
            self.lose(self.rng.choice(voters))
        self.wait(600)
        for phone in self.phones:
            phone.sync()
        return self.find_a_host()

    def come_back(self, host, name):
        """A player who has lost their cookie, or found another phone."""
        phone = self.local.wire()
        page = phone.http.post(f"/j/{self.code}", data={"name": name}).text
        seat = re.search(r'name="seat" value="(\w+)">[^<]*' + re.escape(name), page)[1]
        phone.http.post(f"/j/{self.code}/back", data={"seat": seat})
        host.tap("request.grant")
        phone.name = name
        self.phones.append(phone.open(f"/j/{self.code}?asked=1"))

    def leave_the_game(self, host):
        end, confirm = map(ZH, BY_HAND[self.game])
        if host.tap("menu").find(ZH("menu.abandon")):
            if host.find(end) and self.rng.random() < 0.5:
                host.tap(end, confirm)
            else:
                host.tap("menu.abandon", "ok")
        if host.enter(host.route).find("lobby"):
            host.tap("lobby")

    def start_the_next(self, host):
        """The players whose phones are lost borrow screens from now on."""
        for seat, name in self.table.roster.names.items():
            if host.enter(host.route).tap("people.title", seat).find("come_back"):
                host.tap("come_back", seat)
            if name not in [each.name for each in self.phones] and host.find("free"):
                host.tap("free", "same")
        if host.enter(host.route).tap("start").find(ZH("fs.options.sends_one")):
            host.tap("fs.options.sends_one")
        if self.game == "fengsheng":
            if host.enter(host.route).find("leave-pass"):
                host.tap("leave-pass")
            host.tap("deal", "fs.choose.deal_anyway")

    def start_afresh(self):
        host = self.phones[0] if self.phones else self.local.wire()
        self.code, self.phones = self.open_table(host), [host]
        for name in NAMES[:3]:
            host.enter(host.route).tap("people.title", "people.add").type(name).tap("ok")
        return host


@pytest.fixture
def wait(monkeypatch):
    waited = []
    clock = SimpleNamespace(monotonic=lambda: sum(waited))
    monkeypatch.setattr("companion.tables.clocks.presence.time", clock)
    return waited.append


@pytest.mark.parametrize("game", list(BY_HAND))
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_those_who_remain_reach_the_next_game(local, wait, seed, game):
    rng = random.Random(f"{game}{seed}")
    evening = Evening(local, rng, game, wait)
    local.run(evening.play_for_a_while)
    code, last_round = evening.code, evening.table.roster.round
    lost = rng.sample(evening.players, rng.randint(0, len(evening.players)))
    for phone in lost + [evening.host] * (rng.random() < 0.85):
        evening.lose(phone)
    if rng.random() < 0.4:
        evening.restart()

    host = evening.find_a_host()
    # Only a table where no seated phone is left has to be given up.
    assert (host is None) == (not evening.phones)
    if host is None:
        assert ZH("door.host_away") in local.wire().http.post(f"/j/{code}/back", data={"seat": "s1"}).text
        host = evening.start_afresh()
    elif lost:
        evening.come_back(host.enter(host.route), lost[0].name)
    evening.leave_the_game(host.enter(host.route))
    evening.start_the_next(host)

    table = evening.table
    assert table.in_play and table.roster.round != last_round
    assert list(table.history.players) == list(table.roster.names)
    if game == "fengsheng":
        phones = {phone.name: phone for phone in evening.phones}
        for seat, name in table.roster.names.items():
            screen = phones.get(name, host)
            screen.enter(screen.route)
            if name not in phones:
                screen.tap_seat(name).tap(f"lend-{seat}")
            assert screen.identity() == table.history.state.player(seat).identity
            if name not in phones:
                screen.tap("loan.give_back")
