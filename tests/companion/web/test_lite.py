from tests.companion.web.visitors import ZH, complaint, dealt


def test_a_character_is_chosen_from_ones_own_two(local):
    host, phones = local.host(), local.seat(3)
    lite = f"/t/{local.code}/lite"
    browser = phones[0].http
    assert ZH("lite.nothing") in browser.get(lite).text and browser.post(f"{lite}/secret").json() is None
    stage = browser.get(f"{lite}/stage").json()
    host.tap("游戏设置", "手机上二选一", "完成", "start")
    assert browser.get(f"{lite}/stage").json() != stage
    own, other = (local.table.history.state.player(seat).offered for seat in ("s1", "s2"))
    assert tuple(value for value, _ in browser.post(f"{lite}/secret").json()["choices"]) == own
    for choice in (other[0], "nobody", ""):
        page = browser.post(f"{lite}/choose", data={"choice": choice})
        assert page.status_code == 400 and ZH("lite.choose") in page.text
    browser.post(f"{lite}/choose", data={"choice": own[0], "seat": "s2"}).raise_for_status()
    assert [player.character for player in local.table.history.state.players] == [own[0], None, None]


def test_a_secret_goes_only_to_its_owner_and_only_when_asked_for(local):
    host, phones = dealt(local)
    lite, watcher, stranger = f"/t/{local.code}/lite", local.wire(), local.wire()
    watcher.http.post(f"/j/{local.code}/back")
    terms = [ZH.term(identity) for identity in ("underground", "bureau", "drifter")]
    for phone, player in zip(phones, local.table.history.state.players, strict=True):
        [(heading, _)] = phone.http.post(f"{lite}/secret?seat=s1", data={"seat": "s2"}).json()["lines"][:1]
        assert heading.endswith(ZH.term(player.identity))
        pages = (
            phone.http.get(lite).text
            + phone.http.get(f"{lite}/stage").text
            + phone.http.get(f"{lite}/secret").text
        )
        assert not any(term in pages for term in terms)
    for seatless in (host, watcher):
        assert seatless.http.post(f"{lite}/secret").json() == {"lines": [], "choices": []}
        assert 'id="hold"' not in seatless.http.get(lite).text
    assert complaint(stranger.http.post(f"{lite}/secret")) == (400, ZH("note.not_at_table"))
    assert stranger.http.get(lite).url.path == f"/j/{local.code}"
    for seatless in (host, watcher, stranger):
        for action in ("choose", "carry"):
            assert seatless.http.post(f"{lite}/{action}").status_code == 400


def test_the_seat_is_carried_to_a_proper_browser(local):
    _, [wechat, *_] = dealt(local)
    identity, safari = wechat.identity(), local.wire()
    page = wechat.http.post(f"/t/{local.code}/lite/carry")
    assert ZH("door.carry_from") in page.text
    safari.enter(safari.http.post(page.url.path, data={"name": wechat.name}).url.path)
    assert safari.identity() == identity
    assert wechat.http.post(f"/t/{local.code}/lite/secret").status_code == 400


def test_a_page_that_follows_a_table_that_has_gone_is_told_to_reload(local):
    assert local.wire().http.get("/t/OOOOO/lite/stage").json() == ""
