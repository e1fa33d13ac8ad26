"""A host's card edit in mid-game is theirs alone until the game ends."""

import pytest

from companion.games.fengsheng.pack import PACK
from companion.house.file import from_toml
from companion.house.held import HeldEdits, applied
from companion.house.model import House
from tests.support.games import COLOUR, deal, record
from tests.support.one_device import HOST

WORDS = "只有我知道的任务。"
FILE = f'[[fengsheng.missions]]\ncharacter = "闪灵"\ntext = "{WORDS}"'.encode()


def editor(phone):
    return phone.enter(phone.route).tap("menu", "house.title", "cards")


def edit(phone, character="flash", words=WORDS):
    return editor(phone).tap(character, "mission").type(words).tap("save")


def mission(house, character="flash"):
    return house.box("fengsheng").character(character).mission.text.zh


@pytest.fixture
def players(local):
    """The first two are hosts, and the first holds 闪灵 face down."""
    players = local.seat(3)
    for each in players[:2]:
        each.open(f"/h/{local.code}/{local.table.roster.host_key}")
    deal(players[0], players, ["闪灵", "老枪", "老鬼"])
    return players


def everything_readable(local, phone, sister):
    def fresh():
        return phone.enter(phone.route)

    return [
        editor(phone).text,
        phone.tap("flash").text,
        fresh().tap("menu", "house.title").text,
        fresh().tap("lookup").type("闪灵").text,
        local.wire().open(f"/rules/{local.code}").type("闪灵").text,
        local.wire().open("/rules").type("闪灵").text,
        editor(sister).text,
        *(phone.http.get(f"/t/{local.code}/{page}").text for page in ("house.toml", "house")),
        local.run(local.hall.store.lines, local.code, 50),
        local.run(local.hall.store.house, local.table.roster.club),  # all that the printed page is made from
    ]


@pytest.mark.slow
def test_no_route_shows_it_to_another_host_or_table_before_the_end(local, players):
    author, other, plain = players
    second = local.run(local.hall.open, None)
    sister = local.wire().open(f"/h/{second.roster.code}/{second.roster.host_key}")
    before, frames = everything_readable(local, other, sister), len(plain.sync().frames)
    edit(author).see(WORDS)
    assert len(plain.sync().frames) == frames
    assert everything_readable(local, other, sister) == before
    editor(author).tap("flash").see(WORDS)

    local.run(local.table.to_lobby, HOST, local.table.roster.round)
    assert mission(second.house) == WORDS and local.table.roster.held_edits == ()
    editor(sister).tap("flash").see(WORDS)
    assert WORDS in other.http.get(f"/t/{local.code}/house.toml").text


def test_two_hosts_edits_are_both_published_by_a_win_and_a_ruling_at_once(local, players):
    edit(players[0])
    assert WORDS not in edit(players[1], "thief", "另一个任务。").tap("back", "flash").text
    players[0].tap("back", "back", "write_fengsheng").type("题", "标题").type("文", "正文").tap("save")
    assert local.table.house.rulings and not local.table.house.cards
    identities = {each: each.enter(each.route).identity() for each in players}
    winner = next(each for each in players if identities[each] in COLOUR)
    host = local.host()
    record(host, winner.name, *[COLOUR[identities[winner]]] * 3)
    winner.tap("fs.pending.confirm")
    assert not local.table.house.cards
    host.tap("fs.open_all")
    assert local.table.history.finished
    assert (mission(local.table.house), mission(local.table.house, "thief")) == (WORDS, "另一个任务。")


def test_it_outlasts_the_tables_sleep_and_its_closing(local, players):
    edit(players[0])
    club = local.table.roster.club
    local.run(local.hall.tables.clear)
    table = local.run(local.hall.find, local.code)
    assert table.house == House()
    local.run(local.hall.close, table, HOST)
    assert mission(local.run(local.hall.store.house, club)) == WORDS


def test_a_shared_screen_shows_it_only_until_the_editor_is_closed(local, players):
    screen = edit(local.host()).see(WORDS).tap("back", "back", "back")
    while not screen.find("menu"):
        screen.tap("back")
    screen.signal("back")
    assert WORDS not in screen.sync().tap("menu", "house.title", "cards", "flash").text
    local.run(local.table.to_lobby, HOST, local.table.roster.round)
    assert mission(local.table.house) == WORDS


def test_an_import_waits_too_and_can_be_undone(local, players):
    page = f"/t/{local.code}/house"
    done = players[0].http.post(page, files={"file": ("a.toml", FILE)}).text
    assert "闪灵的任务" in done and "闪灵" not in players[1].http.get(page).text
    assert applied(local.table.house, local.table.roster.held_edits) == from_toml(FILE) != local.table.house
    players[0].http.post(f"{page}/undo", data={"to": done.partition('name="to" value="')[2][:64]})
    assert local.table.roster.held_edits == ()


def test_before_the_deal_an_edit_counts_in_this_game_and_is_public(local):
    host, _ = local.host(), local.seat(3)
    host.tap("lobby.start", "fs.options.sends_any")
    editor(host).see("大家马上看得到")
    edit(host)
    assert (
        mission(local.table.house)
        == WORDS
        == local.table.history.state.box.character("flash").mission.text.zh
    )


def test_only_what_the_author_changed_is_applied():
    def cards(house):
        return house.cards["fengsheng"]

    start = (
        House()
        .edit("fengsheng", PACK.editing.leave_out, "thief")
        .edit("fengsheng", PACK.editing.set_mission, "qibai", "旧")
    )

    def mine(house):
        return house.edit("fengsheng", PACK.editing.put_back, "thief").edit(
            "fengsheng", PACK.editing.set_mission, "qibai"
        )

    theirs = start.edit("fengsheng", PACK.editing.leave_out, "viper").edit(
        "fengsheng", PACK.editing.set_mission, "flash", "新"
    )
    held = HeldEdits(
        author="a", game="fengsheng", before=cards(start), after=mine(start).cards.get("fengsheng", {})
    )
    assert applied(theirs, [held]) == applied(theirs, [held, held]) == mine(theirs)
