from companion import seating
from companion.access.table_access import TableAccess
from companion.ui.screens import DoorCard
from rules.core.model import Actor
from rules.intel.commands import Deal
from tests.support.visitors import ZH, complaint, dealt


def test_a_character_is_chosen_from_ones_own_two(local):
    host, phones = local.host(), local.seat(3)
    simple_page = f"/t/{local.code}/simple"
    browser = phones[0].http
    assert (
        ZH("simple_page.nothing") in browser.get(simple_page).text
        and browser.post(f"{simple_page}/secret").json() is None
    )
    stage = browser.get(f"{simple_page}/stage").json()
    host.tap("lobby.settings", "offer", "done", "start", "fs.options.sends_any")
    assert browser.get(f"{simple_page}/stage").json() != stage
    own, other = (local.table.history.state.player(seat).offered for seat in ("s1", "s2"))
    assert tuple(value for value, _ in browser.post(f"{simple_page}/secret").json()["choices"]) == own
    for choice in (other[0], "nobody", ""):
        page = browser.post(f"{simple_page}/choose", data={"choice": choice})
        assert page.status_code == 400 and ZH("simple_page.choose") in page.text
    browser.post(f"{simple_page}/choose", data={"choice": own[0], "seat": "s2"}).raise_for_status()
    assert [player.character for player in local.table.history.state.players] == [own[0], None, None]


def test_a_secret_goes_only_to_its_owner_and_only_when_asked_for(local):
    host, phones = dealt(local)
    simple_page, watcher, stranger = f"/t/{local.code}/simple", local.wire(), local.wire()
    watcher.http.post(f"/j/{local.code}/back")
    terms = [ZH.term(identity) for identity in ("underground", "bureau", "drifter")]
    for phone, player in zip(phones, local.table.history.state.players, strict=True):
        [(heading, _)] = phone.http.post(f"{simple_page}/secret?seat=s1", data={"seat": "s2"}).json()[
            "lines"
        ][:1]
        assert heading.endswith(ZH.term(player.identity))
        pages = (
            phone.http.get(simple_page).text
            + phone.http.get(f"{simple_page}/stage").text
            + phone.http.get(f"{simple_page}/secret").text
        )
        assert not any(term in pages for term in terms)
    for seatless in (host, watcher):
        assert seatless.http.post(f"{simple_page}/secret").json() == DoorCard(False, [], [])._asdict()
        assert 'id="hold"' not in seatless.http.get(simple_page).text
    assert complaint(stranger.http.post(f"{simple_page}/secret")) == (400, ZH("note.not_at_table"))
    assert stranger.http.get(simple_page).url.path == f"/j/{local.code}"
    for seatless in (host, watcher, stranger):
        for action in ("choose", "carry"):
            assert seatless.http.post(f"{simple_page}/{action}").status_code == 400


def test_a_seat_link_takes_the_seat_to_a_proper_browser(local):
    _, [wechat, *_] = dealt(local)
    identity, safari = wechat.identity(), local.wire()
    page = wechat.http.post(f"/t/{local.code}/simple/carry")
    assert ZH("door.carry_from") in page.text
    safari.enter(safari.http.post(page.url.path, data={"same": True}).url.path)
    assert safari.identity() == identity
    assert wechat.http.post(f"/t/{local.code}/simple/secret").status_code == 400


def test_a_page_that_follows_a_table_that_has_gone_is_told_to_reload(local):
    assert local.wire().http.get("/t/OOOOO/simple/stage").json() == ""


def test_a_card_that_reads_differently_is_marked_and_unmarked_with_the_choice(local):
    host, [phone, *_] = local.host(), local.seat(3)
    host.tap("start", "fs.options.sends_any")
    simple_page = f"/t/{local.code}/simple"
    [_, (second, _), *_] = phone.http.post(f"{simple_page}/secret").json()["choices"]
    pages = set()
    for tick in ({"different": "on"}, {}):
        pages.add(phone.http.post(f"{simple_page}/choose", data={"choice": second, **tick}).text)
        player, card = local.table.history.state.player("s1"), phone.http.post(f"{simple_page}/secret").json()
        assert (player.character, player.reads_differently) == (second, bool(tick))
        assert (card["chosen"], card["reads_differently"]) == (second, bool(tick))
    [page] = pages
    assert ZH("simple_page.chosen") in page and second not in page


def test_an_open_simple_page_is_present_but_is_not_waited_for(local, monkeypatch):
    host, wechat, away = local.host(), local.wire(), ZH("people.mark.offline")
    [hosts_device] = local.table.roster.members
    wechat.http.post(f"/j/{local.code}", data={"name": "微信"})
    host.see(away)
    wechat.http.get(f"/t/{local.code}/simple/stage")
    assert away not in host.text
    # It can't confirm an entry, so the host must still be able to confirm their own.
    assert TableAccess(local.hall, local.table, hosts_device).actor.alone
    monkeypatch.setattr("companion.tables.clocks.presence.SIMPLE_PAGE_SECONDS", 0)
    wechat.http.get(f"/t/{local.code}/simple/stage")
    host.see(away)


def test_offers_can_still_be_chosen_from_after_a_deal_that_did_not_wait(local):
    host, [late, *_] = local.host(), local.seat(3)
    host.tap("lobby.settings", "offer", "done", "start", "fs.options.sends_any")
    local.run(local.table.play, Actor(host=True), Deal())
    simple_page = f"/t/{local.code}/simple"
    page, card = late.http.get(simple_page).text, late.http.post(f"{simple_page}/secret").json()
    assert ZH("simple_page.choose") in page and ZH("simple_page.different") not in page
    [_, (second, _)] = card["choices"]
    page = late.http.post(f"{simple_page}/choose", data={"choice": second}).raise_for_status().text
    assert local.table.history.state.player("s1").character == second and 'id="choose"' not in page


def test_only_a_host_is_shown_the_hosts_link_and_only_on_asking(local):
    host, [player] = local.host(), local.seat(1)
    simple_page, key = (
        f"/t/{local.code}/simple",
        local.table.roster.key_of(next(iter(local.table.roster.members))),
    )
    assert key not in host.http.get(simple_page).text and key in host.http.post(f"{simple_page}/host").text
    for other in (player, local.wire()):
        page = other.http.post(f"{simple_page}/host")
        assert page.status_code == 400 and key not in page.text


def test_a_lent_phone_shows_nothing_and_gives_no_seat_away_until_it_is_back(local):
    host, [lender, *_] = local.host(), local.seat(3)
    local.run(seating.add_phoneless, local.table, Actor(host=True), "奶奶")
    host.tap("lobby.settings", "fs.options.characters_none", "done", "start", "fs.options.sends_any")
    simple_page = f"/t/{local.code}/simple"
    own = lender.http.post(f"{simple_page}/secret").json()["lines"]
    local.run(TableAccess(local.hall, local.table, local.table.roster.holder("s1")).lend, "s4")

    assert own and lender.http.post(f"{simple_page}/secret").json()["lines"] == []
    page = lender.http.post(f"{simple_page}/carry")
    assert page.url.path == simple_page and ZH("loan.over", name=lender.name) in page.text
    assert 'id="hold"' not in page.text and 'id="hold"' in lender.http.post(f"{simple_page}/mine").text
    assert lender.http.post(f"{simple_page}/secret").json()["lines"] == own
