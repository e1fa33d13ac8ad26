"""Who a line of the log says entered it."""

BY_SCREEN = "桌面屏幕记的"


def test_only_what_a_table_screen_did_is_signed_by_it(local):
    one, _ = local.seat(2)
    host = local.host()
    assert "入座" in one.tap("log").text and BY_SCREEN not in one.text
    host.tap("lobby.settings", "shenling")
    one.see(BY_SCREEN)


def test_no_line_names_a_table_screen_where_there_is_none(local):
    one, _ = local.seat(2)
    local.host().tap("lobby.settings", "shenling").hang_up()
    local.wait_until(lambda: len(local.table.tabs) == 2)
    assert "神灵战歌" in one.tap("log").text and BY_SCREEN not in one.text
