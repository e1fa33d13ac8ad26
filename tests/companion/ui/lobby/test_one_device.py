from tests.support.one_device import one_device


def test_nothing_in_the_lobby_needs_a_server(local, monkeypatch):
    phone = one_device(local, monkeypatch)
    phone.tap("names").type("甲 乙，丙").tap("ok")
    said = [phone.text, phone.tap("people.title").text, phone.tap("s1").text, phone.tap("remove").text]
    assert "3 人" in said[0]
    for word in ("扫码", "二维码", "手机", "连接", "入座\n", "房主", local.code, "://"):
        assert not [text for text in said if word in text.replace("位玩家入座", "")], word


def test_a_refused_list_stays_to_be_mended_and_the_names_come_back(local, monkeypatch):
    phone = one_device(local, monkeypatch).tap("names").type("甲 乙 甲").tap("ok")
    assert "已经有人叫“甲”" in phone.text
    phone.type("甲 乙 丙").tap("ok")
    assert "甲、乙、丙、" in phone.enter(phone.route).tap("names").text


def test_a_hosted_table_counts_unnamed_players_in_three_taps(local):
    host = local.host(size=(360, 640))
    for key in ("game-shenling", "count-3", "start"):
        host.tap_once(key)
    assert local.table.in_play and list(local.table.roster.names.values()) == ["玩家1", "玩家2", "玩家3"]


def test_the_numbers_make_way_once_a_phone_sits_down(local):
    host = local.host()
    assert not host.find("count-3") and host.tap("game-shenling").find("count-3")
    local.seat(1)
    assert not host.find("count-3")
