import html
import re

import pytest

from companion import seating
from tests.support.local import NAMES
from tests.support.parlour import HOST
from tests.support.visitors import ZH, ask_for, complaint, dealt, seat_link
from tests.support.wire import walk


def test_the_door_is_a_small_form_with_one_field_in_the_readers_language(local):
    for language, label in (("zh-TW", "你的名字"), ("en-US", "Your name"), ("fr", "Your name")):
        page = local.wire(language=language).http.get(f"/j/{local.code}").text
        assert label in page and len(page.encode()) < 6000
        assert (page.count("<input"), page.count("<button"), page.count("<script")) == (1, 1, 0)


def test_a_chosen_language_is_remembered(local):
    browser = local.wire().http
    browser.get("/?lang=en")
    assert "Your name" in browser.get(f"/j/{local.code}").text


def test_the_home_page_opens_tables_and_lists_only_this_browsers(local):
    browser = local.wire()
    for game in ("fengsheng", "shenling"):
        path = browser.http.post("/tables", data={"game": game}).url.path
        assert ZH.term(game) in browser.enter(path).text and browser.find("start")
        assert path in browser.http.get("/").text and path not in local.wire().http.get("/").text
    assert browser.http.post("/tables", data={"game": "chess"}).status_code == 400
    assert len(local.hall.tables) == 3


def test_a_typed_code_leads_to_the_door_or_says_what_is_wrong(local):
    def find(typed):
        return local.wire().http.get("/join", params={"code": typed})

    for typed in (" ".join(local.code.lower()), f"http://192.168.1.5:8650/j/{local.code}?lang=en"):
        assert find(typed).url.path == f"/j/{local.code}"
    assert complaint(find("  ")) == (400, ZH("note.code_empty"))
    for wrong in ("OOOOO", "你好", "' OR 1=1 --", "\x00", "A" * 3000):
        assert complaint(find(wrong)) == (404, ZH("note.no_such_table"))


def test_a_name_is_text_wherever_it_goes(local):
    host = local.host()
    names = ["喆堃", "陳曉東", "小美😀", "👨\u200d👩\u200d👧", "<script>", "{who}", '"><b>&amp;', "%s {0}"]
    phones = [local.wire().sit(local.code, name) for name in names]
    log = host.tap("log").text
    choices = local.wire().http.get(f"/j/{local.code}/back").text
    for name, phone in zip(names, phones, strict=True):
        assert f"{name} 入座" in log
        for page in (choices, phone.http.get(phone.route).text, phone.http.get(f"{phone.route}/simple").text):
            assert name in html.unescape(page) and "<script>" not in page and "<b>" not in page


def test_a_bad_name_is_explained_and_left_in_the_field(local):
    local.seat(1)
    browser = local.wire().http
    for name, message in [
        ("", ZH("note.name_empty")),
        ("\u200b\u3164", ZH("note.name_empty")),
        ('"><b>' + "王" * 9, ZH("note.name_too_long", limit=12)),
        ("a\x1b[31m", ZH("note.name_unprintable")),
        (f" {NAMES[0]} ", ZH("note.name_taken", text=NAMES[0])),
    ]:
        page = browser.post(f"/j/{local.code}", data={"name": name})
        assert complaint(page) == (400, message)
        assert f'value="{name}"' in html.unescape(page.text) and "<b>" not in page.text
    assert list(local.table.roster.names.values()) == NAMES[:1]


def test_a_tenth_player_is_told_and_may_watch(local):
    for name in NAMES:
        local.wire().http.post(f"/j/{local.code}", data={"name": name})
    tenth = local.wire()
    assert complaint(tenth.http.post(f"/j/{local.code}", data={"name": "老十"})) == (
        400,
        "坐满了：风声再临最多 9 人",
    )
    tenth.enter(tenth.http.post(f"/j/{local.code}/back").url.path).see(*NAMES)


def test_a_seated_phone_that_scans_again_goes_straight_in(local):
    [phone] = local.seat(1)
    for path in (f"/j/{local.code.lower()}", f"/j/{local.code}/back"):
        assert phone.http.get(path).url.path == phone.route
    assert local.wire().http.get(phone.route).url.path == f"/j/{local.code}"


def test_after_the_deal_a_newcomer_watches_and_is_dealt_into_the_next_game(local):
    host, _ = dealt(local)
    queued = local.wire()
    assert ZH("door.queue") in queued.http.get(f"/j/{local.code}").text
    queued.sit(local.code, "迟到").see(ZH("fs.watching"))
    host.see(ZH("note.joins_next", who="迟到")).tap("menu", "fs.by_hand", "fs.by_hand_yes", "again")
    assert queued.identity() == local.table.history.state.player("s5").identity


def test_after_the_deal_a_stranger_may_just_watch(local):
    dealt(local)
    late = local.wire()
    asked = late.http.post(f"/j/{local.code}/back", data={"seat": "s99"})
    assert complaint(asked) == (400, ZH("note.no_such_seat"))
    assert ZH("fs.watching") in late.enter(late.http.post(f"/j/{local.code}/back").url.path).text


def test_a_refused_request_is_told_so(local):
    host, _ = dealt(local)
    asker, check = ask_for(local, "s1")
    host.see(check).tap("request.refuse")
    assert complaint(asker.http.get(f"/j/{local.code}?asked=1")) == (400, ZH("note.request_refused"))


def test_the_hosts_link_must_be_exact_and_its_use_is_announced(local):
    host, [phone] = local.host(), local.seat(1)
    key = local.table.roster.host_key
    for wrong in (key[:-1], key.swapcase(), "钥匙"):
        assert complaint(phone.http.get(f"/h/{local.code}/{wrong}")) == (404, ZH("note.wrong_host_link"))
    assert not phone.find("start")
    phone.open(f"/h/{local.code}/{key}")
    assert phone.find("start") and f"{phone.name} 成为房主" in host.text


def test_a_seat_link_survives_a_preview_and_seats_one_substitute(local):
    host, [leaver, *_] = dealt(local)
    identity, link = leaver.identity(), seat_link(leaver)
    preview, substitute = local.wire().http.get(link), local.wire()
    assert leaver.name in preview.text and ZH.term(identity) not in preview.text
    assert complaint(substitute.http.post(link, data={"name": NAMES[1]}))[0] == 400
    substitute.enter(substitute.http.post(link, data={"name": "替补"}).url.path)
    assert substitute.identity() == identity and f"替补 接替了 {leaver.name}" in host.text
    assert complaint(local.wire().http.post(link, data={"name": "再来"})) == (404, ZH("note.link_used"))
    with pytest.raises(ConnectionRefusedError, match=ZH("note.not_at_table")):
        leaver.enter(leaver.route)


def test_a_player_with_no_phone_borrows_a_screen_behind_a_pin(local):
    host, phones = local.host(), local.seat(2)
    host.tap("people.title", "people.add").type("小明").tap(
        "ok", "back", "lobby.settings", "fs.options.characters_none", "fs.options.sends_any", "done", "start"
    )
    host.tap("lend", "lend-s3")
    assert host.identity() == local.table.history.state.player("s3").identity
    assert ZH("note.borrowed", who="小明") in phones[0].text
    host.tap("loan.set_pin").type("12").tap("ok").see(ZH("note.bad_pin"))
    host.type("2468").tap("ok").see(ZH("note.pin_set", who="小明"))
    assert ZH("note.bad_pin") not in host.text
    host.tap("loan.give_back")
    phones[0].tap_seat("小明").tap("lend-s3").type("1111").tap("ok").see(ZH("note.wrong_pin"))
    assert [each.get("value") or "" for each in walk(phones[0].page) if each["_c"] == "TextField"] == [""]
    phones[0].type("2468").tap("ok").see(ZH("loan.title", name="小明"))
    assert ZH("note.wrong_pin") not in phones[0].text


@pytest.mark.parametrize(
    "path", ["/nothing", "/docs", "/openapi.json", "/t/ABCDE/x", "/static", "/..%2fpyproject.toml"]
)
def test_any_other_path_gets_the_home_page_and_a_message(local, path):
    assert complaint(local.wire().http.get(path)) == (404, ZH("note.no_such_page"))


def test_a_wrong_code_stays_in_the_field(local):
    browser = local.wire().http
    for path, kept in (("/join?code=abcd", "abcd"), ("/j/ABCD", "ABCD"), ("/J/abcd/", "ABCD")):
        assert f'name="code" value="{kept}"' in browser.get(path).text
    assert "<b>" not in browser.get("/join", params={"code": '"><b>'}).text


def test_a_mistyped_link_is_understood(local):
    code, key = local.code.lower(), local.table.roster.host_key
    for path in ("/J/{}", "/j/{}/", "/J/{}/。", "/j/{}.", "/ｊ/{}", "/j //{}", "/{}", "/j{}", "/T/{})"):
        page = local.wire().http.get(path.format(code))
        assert page.status_code == 200 and f'action="/j/{local.code}"' in page.text, path
    assert local.wire().http.get(f"/RULES/{code}").url.path == f"/rules/{local.code}"
    for path in (f"/H/{code}/{key}", f"/h/{code}/{key}。快来"):
        assert local.wire().open(path).find("start")
    link = seat_link(*local.seat(1))
    assert local.wire().http.post(f"{link}).", data={"name": "替补"}).url.path == f"/t/{local.code}"


def test_typing_your_own_name_again_offers_your_seat_back(local):
    host, _ = local.host(), local.seat(2)
    again = local.wire().http
    page = again.post(f"/j/{local.code}", data={"name": NAMES[1]}).text
    assert f'name="seat" value="s2">{ZH("door.is_you", name=NAMES[1])}' in page
    check = re.search(r'"check">(\d+)', again.post(f"/j/{local.code}/back", data={"seat": "s2"}).text)[1]
    host.see(ZH("request.title", name=NAMES[1], check=check)).tap("request.grant")
    assert again.get(f"/j/{local.code}?asked=1").url.path == f"/t/{local.code}"


@pytest.mark.parametrize("back", ["", "/back"])
def test_a_request_outlasts_a_change_of_language_but_not_going_back(local, back):
    host, _ = dealt(local)
    asker, check = ask_for(local, "s1")
    waiting = asker.http.get(f"/j/{local.code}?asked=1").text
    switch = html.unescape(re.search(r'href="(\?lang=[^"]*)"', waiting)[1])
    english = asker.http.get(f"/j/{local.code}{switch}").text
    assert f">{check}<" in english and "Show them this number" in english and check in host.text
    asker.http.get(f"/j/{local.code}{back}")
    assert local.table.roster.requests == () and not host.find(ZH("request.grant"))


def test_the_hand_over_code_has_time_and_reopening_it_keeps_the_link(local):
    [phone] = local.seat(1)
    link = seat_link(phone)
    assert {"secret_shown": "slow"} in phone.signals
    seat_link(phone.tap("back", "back"))
    assert local.wire().http.get(link).status_code == 200


def test_a_player_who_sits_out_takes_a_seat_by_its_link_under_their_own_name(local):
    host, (leaver, *_, resting) = local.host(), local.seat(4)
    local.run(seating.sit_out, local.table, HOST, "s4", True)
    host.tap("lobby.settings", "fs.options.characters_none", "fs.options.sends_any", "done", "start")
    identity, link = leaver.identity(), seat_link(leaver)
    assert f'value="{resting.name}"' in resting.http.get(link).text
    resting.http.post(link, data={"name": resting.name}).raise_for_status()
    assert resting.identity() == identity
    roster = local.table.roster
    assert (roster.names["s1"], roster.names["s4"], roster.players) == (
        resting.name,
        leaver.name,
        ["s1", "s2", "s3"],
    )


def test_a_lent_phone_gives_up_neither_its_seat_nor_its_rights_by_any_page(local):
    lender = local.wire()
    other = lender.http.post("/tables", data={"game": "shenling"}).url.path
    lender.sit(local.code, "甲").open(f"/h/{local.code}/{local.table.roster.host_key}")
    for name in "乙丙":
        local.run(seating.add_phoneless, local.table, HOST, name)
    link = seat_link(
        lender.tap("lobby.settings", "fs.options.characters_none", "fs.options.sends_any", "done", "start")
    )
    lender.tap("back", "back").tap_seat("乙").tap("lend-s2")
    lent, roster = (400, ZH("note.phone_lent", text=local.code)), local.table.roster

    assert lender.http.post(f"{lender.route}/simple/secret").json()["lines"] == []
    assert not lender.http.post(f"{lender.route}/simple/carry").url.path.startswith("/c/")
    assert local.wire().http.post(link, data={"name": "贼"}).status_code == 404
    assert complaint(lender.http.post("/tables", data={"game": "shenling"})) == lent
    assert complaint(lender.http.get(f"{other}/simple")) == lent
    ruling = '[[rulings]]\ntitle = "a"\ntext = "b"'
    assert lender.http.post(f"{lender.route}/house", files={"file": ("a.toml", ruling)}).status_code >= 400
    with pytest.raises(ConnectionRefusedError, match=lent[1]):
        lender.enter(other)
    menu = lender.enter(f"/t/{local.code}").see(ZH("loan.over", name="甲")).tap("menu").text
    assert ZH("menu.carry") not in menu and ZH("menu.host_link") not in menu
    assert local.table.roster == roster and not local.table.house.rulings

    lender.tap("back", ZH("loan.mine", name="甲"))
    assert lender.enter(other).find("start") and local.wire().http.get(link).status_code == 200
