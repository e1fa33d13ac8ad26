import pytest

from companion import seating
from companion.house.model import House
from companion.house.rulings import add_ruling
from companion.tables.codes import typed_code
from rules.intel.commands import EndByHand, RecordIntel
from tests.support.parlour import HOST, A, access, playing, refused, seated, seen

HOUR, DAY = 3600, 24 * 3600
HOUSE = add_ruling(House(), "fengsheng", "迟到", "罚一张黑")


@pytest.mark.parametrize(
    "typed",
    [
        "K7M2P",
        " k7m2p\n",
        "k7m 2p",
        "K7-M2P",
        "Ｋ７ｍ２Ｐ",
        "桌号 K7M2P。",
        "Table K7M2P",
        "K7M2P\u200b",
        "http://192.168.1.5:8650/j/K7M2P/",
        "cards.example.org/j/k7m2p?from=singlemessage",
        "http://x/t/K7M2P/simple",
        "K 7 M 2 P",
        "k7m—2p!",
        "Table K7M 2P",
        "K7M2P table",
        "(K7M2P), hello",
        "К7М2Р",
        "Κ7Μ2Ρ",
        "http://x/J/k7m%202p。",
        "http://x/j/K7-M2P, there",
    ],
)
def test_a_code_is_read_as_people_type_it(typed):
    assert typed_code(typed) == "K7M2P"


def open_as(hall, monkeypatch, *codes):
    monkeypatch.setattr("companion.tables.hall.random_code", iter(codes).__next__)
    return hall.open(None)


@pytest.mark.parametrize("typed", ["sbqjz", "58QJ2", "SB0IZ", "s8 o1-2.", "SBDLZ"])
def test_a_misread_code_finds_the_one_table_that_it_looks_like(hall, monkeypatch, typed):
    table = open_as(hall, monkeypatch, "SBQJZ")
    assert hall.find_typed(typed) is table
    assert [hall.find_typed(wrong) for wrong in ("SBQJA", "SBQJ", "*", "?????", "")] == [None] * 5


def test_no_new_code_looks_like_another_and_old_twins_are_never_guessed_between(hall, monkeypatch):
    table = open_as(hall, monkeypatch, "SBAAA")
    assert open_as(hall, monkeypatch, "58AAA", "CCCCC").roster.code == "CCCCC"
    with hall.store.saving():
        hall.store.put_roster(table.roster.but(code="58AAA"))
    assert [hall.find_typed(code).roster.code for code in ("sbaaa", "58aaa")] == ["SBAAA", "58AAA"]
    assert hall.find_typed("S8AAA") is None


def test_a_start_resumes_unfinished_games_and_this_evenings_tables(hall, restart, wait):
    unfinished, over = playing(hall), playing(hall)
    over.play(HOST, EndByHand(winners=()))
    playing(hall, opener="guest")
    assert restart().resume() == [over.roster, unfinished.roster]
    wait(9 * HOUR)
    assert restart().resume() == [unfinished.roster]
    hall.close(unfinished, HOST)
    [new] = restart().resume()
    assert (new.game, new.seats, new.club) == ("fengsheng", (), "main")


def test_an_idle_table_is_put_away_and_comes_back_whole(hall, wait):
    idle, watched, polled = playing(hall), playing(hall), playing(hall)
    hall.set_house(idle, HOST, HOUSE)
    for colour in ("red", "blue"):
        idle.play(A, RecordIntel(seat="s2", intel=colour))
    idle.undo_or_redo(A, idle.history.undo)
    with access(hall, watched, "phone1").connected(lambda: None):
        wait(HOUR)
        hall.find(polled.roster.code)
        hall.put_away_idle()
    assert list(hall.tables.values()) == [watched, polled]
    assert seen(hall.find(idle.roster.code)) == seen(idle)


def test_a_closed_table_is_gone_for_good(hall):
    table = playing(hall)
    hall.close(table, HOST)
    with refused("not_at_table"):
        access(hall, table, "phone1").sight()
    with refused("no_such_table"):
        seating.watch(table, "late")
    assert hall.find(table.roster.code) is None and hall.store.states(table.roster.round, 9) == []


def test_house_rules_reach_the_clubs_tables_and_no_others(hall):
    table = seated(hall)
    sister, strangers = hall.open("laptop"), hall.open("phone1")
    hall.set_house(table, HOST, HOUSE)
    assert (sister.house, strangers.house) == (HOUSE, House())


@pytest.mark.parametrize("opener", [None, "laptop"])
def test_a_host_who_closes_their_only_table_finds_the_club_at_the_next(hall, restart, opener):
    table = playing(hall, opener=opener)
    hall.set_house(table, HOST, HOUSE)
    table.play(HOST, EndByHand(winners=("s1",)))
    hall.close(table, HOST)
    again = restart().open("laptop")
    assert again.house == HOUSE and len(hall.store.past_games(again.roster.club)) == 1
    assert hall.open("phone1").house == House()


def test_one_address_gets_half_the_hall_even_by_waking_old_tables(hall, wait):
    def fill(address):
        codes = [hall.open(f"{address}-{number}", address=address).roster.code for number in range(30)]
        with refused("too_many_own_tables"):
            hall.open("another cookie", address=address)
        return codes

    old = fill("one")
    wait(HOUR)
    fill("one")
    assert all(map(hall.find, old))
    fill("two")
    with refused("too_many_tables"):
        hall.open("third", address="three")


def test_tables_that_nobody_sat_at_or_came_back_to_go_away(hall, wait):
    own, on_show = playing(hall), hall.open(None)
    empty, used = hall.open("stranger"), playing(hall, opener="guest")

    def left_after(seconds):
        wait(seconds)
        hall.put_away_idle()
        hall.close_forgotten()
        return [table for table in (own, on_show, empty, used) if hall.store.roster(table.roster.code)]

    assert left_after(20 * HOUR) == [own, on_show, empty, used]
    assert left_after(5 * HOUR) == [own, on_show, used]
    assert left_after(90 * DAY) == [own, on_show]
    assert hall.store.db.execute("SELECT count(*) FROM past_hosts").fetchone() == (0,)


def test_guests_cannot_grow_the_database_past_its_limit_or_stop_the_terminals_tables(hall, monkeypatch):
    own, guests = playing(hall), playing(hall, opener="guest")
    monkeypatch.setattr("companion.storage.store.GUEST_MEGABYTES", 0)
    red = RecordIntel(seat="s2", intel="red")
    for grow in (lambda: guests.play(A, red), lambda: seating.watch(guests, "new"), lambda: hall.open("new")):
        with refused("server_full"):
            grow()
    own.play(A, red)
    guests.to_lobby(HOST, guests.roster.round)
    hall.close(guests, HOST)
    assert [roster for roster, _ in hall.store.rosters()] == [own.roster]


def test_only_a_club_that_has_old_games_is_told_to_delete_some(hall, monkeypatch):
    playing(hall, opener="regular").play(HOST, EndByHand(winners=()))
    monkeypatch.setattr("companion.storage.store.GUEST_MEGABYTES", 0)
    for opener, code in (("newcomer", "server_full"), ("regular", "server_full_of_games")):
        with refused(code):
            hall.open(opener)


def test_a_seat_link_outlives_the_next_and_dies_with_time_or_a_move(hall, wait):
    table = playing(hall)
    with refused("not_at_table"):
        hall.seat_links.issue(table.roster, "laptop")
    first = hall.seat_links.issue(table.roster, "phone1")
    assert hall.seat_links.issue(table.roster, "phone1") == first
    wait(500)
    second = hall.seat_links.issue(table.roster, "phone1")
    assert hall.seat_links.find(first).holds_at(table.roster)
    wait(101)
    assert hall.seat_links.find(first) is None and hall.seat_links.find(second).holds_at(table.roster)
    seating.free_seat(table, HOST, "s1")
    assert not hall.seat_links.find(second).holds_at(table.roster)
    wait(601)
    assert hall.seat_links.find(second) is None
