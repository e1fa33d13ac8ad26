import html

import pytest

from tests.companion.web.visitors import ZH, ask_for, carry_link, complaint, dealt
from tests.support.local import NAMES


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
        for page in (choices, phone.http.get(phone.route).text, phone.http.get(f"{phone.route}/lite").text):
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
    assert list(local.table.room.names.values()) == NAMES[:1]


def test_a_tenth_player_is_told_and_may_watch(local):
    for name in NAMES:
        local.wire().http.post(f"/j/{local.code}", data={"name": name})
    tenth = local.wire()
    assert complaint(tenth.http.post(f"/j/{local.code}", data={"name": "老十"})) == (
        400,
        "坐满了：风声再临最多 9 人",
    )
    assert "已有 9 人" in tenth.enter(tenth.http.post(f"/j/{local.code}/back").url.path).text


def test_a_seated_phone_that_scans_again_goes_straight_in(local):
    [phone] = local.seat(1)
    for path in (f"/j/{local.code.lower()}", f"/j/{local.code}/back"):
        assert phone.http.get(path).url.path == phone.route
    assert local.wire().http.get(phone.route).url.path == f"/j/{local.code}"


def test_after_the_deal_a_newcomer_can_only_watch_or_ask(local):
    dealt(local)
    late = local.wire()
    assert ZH("door.dealt") in late.http.get(f"/j/{local.code}").text
    assert complaint(late.http.post(f"/j/{local.code}", data={"name": "迟到"})) == (
        400,
        ZH("note.not_in_play"),
    )
    asked = late.http.post(f"/j/{local.code}/back", data={"seat": "s99"})
    assert complaint(asked) == (400, ZH("note.no_such_seat"))
    assert ZH("fs.watching") in late.enter(late.http.post(f"/j/{local.code}/back").url.path).text


def test_a_refused_request_is_told_so(local):
    host, _ = dealt(local)
    asker, check = ask_for(local, "s1")
    host.see(check).tap(ZH("request.refuse"))
    assert complaint(asker.http.get(f"/j/{local.code}?asked=1")) == (400, ZH("note.request_refused"))


def test_the_hosts_link_must_be_exact_and_its_use_is_announced(local):
    host, [phone] = local.host(), local.seat(1)
    key = local.table.room.host_key
    for wrong in (key[:-1], key.swapcase(), "钥匙"):
        assert complaint(phone.http.get(f"/h/{local.code}/{wrong}")) == (404, ZH("note.wrong_host_link"))
    assert not phone.find("start")
    phone.open(f"/h/{local.code}/{key}")
    assert phone.find("start") and f"{phone.name} 成为房主" in host.text


def test_a_carry_link_survives_a_preview_and_seats_one_substitute(local):
    host, [leaver, *_] = dealt(local)
    identity, link = leaver.identity(), carry_link(leaver)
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
    host.tap("玩家", ZH("people.add")).type("小明").tap(
        "确定", "back", "游戏设置", "不用角色", "完成", "start"
    )
    host.tap("lend", "lend-s3")
    assert host.identity() == local.table.history.state.player("s3").identity
    assert ZH("note.borrowed", who="小明") in phones[0].text
    host.tap(ZH("loan.set_pin")).type("2468").tap("确定", ZH("loan.give_back"))
    phones[0].tap_seat("小明").tap("lend-s3").type("1111").tap("确定").see(ZH("note.wrong_pin"))
    phones[0].type("2468").tap("确定").see(ZH("loan.title", name="小明"))


@pytest.mark.parametrize(
    "path", ["/nothing", "/docs", "/openapi.json", "/t/ABCDE/x", "/static", "/..%2fpyproject.toml"]
)
def test_any_other_path_gets_the_home_page_and_a_message(local, path):
    assert complaint(local.wire().http.get(path)) == (404, ZH("note.no_such_page"))
