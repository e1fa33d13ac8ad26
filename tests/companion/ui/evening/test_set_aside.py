from tests.support.rounds import last_god, seat_people

SCORES = ("menu", "evening.title")


def test_another_versions_game_leaves_its_table_open_and_the_host_deletes_it(local):
    round_id = last_god(seat_people(local.table, ["Ann", "Ben"]), "s1")
    with local.hall.store.db as db:
        db.execute("UPDATE rounds SET game = 'chess'")
    local.hall.tables.clear()
    host, player = local.host(), local.wire().sit(local.code, "Cy")
    name = f"{local.code} 桌的牌局（编号 {round_id}）"
    assert "有 1 条记录读不出来" in host.text and "记录读不出来" not in player.text
    assert name in host.tap("set-aside-look").text and "来自另一个版本" in host.text
    assert name not in player.tap(*SCORES).text
    later = local.host()
    assert "记录读不出来" not in later.text and later.find("start")
    assert name not in later.tap(*SCORES, name, "evening.delete_yes").text
    assert not local.hall.store.has_round(round_id)
