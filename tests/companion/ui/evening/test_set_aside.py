import pytest

from companion.storage.database import empty_write_ahead_log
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


@pytest.mark.parametrize("broken", ["rounds_by_end", "merged_names", "last_setups"])
def test_a_broken_page_in_the_clubs_past_is_named_and_shuts_nobody_out(local, tmp_path, broken):
    last_god(seat_people(local.hall.open(None), ["Ann", "Ben"]), "s1")
    db = local.hall.store.db
    with db:
        local.hall.store.clubs.put_merge("main", "Annie", "Ann")
    [(page,)] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (broken,))
    empty_write_ahead_log(db)
    db.execute("PRAGMA shrink_memory")
    with (tmp_path / "companion.sqlite3").open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 64)
    assert local.run(local.hall.open, None).roster.game == (
        "fengsheng" if broken == "last_setups" else "shenling"
    )
    phone = local.wire()
    assert phone.http.get(f"/j/{local.code}").status_code == 200
    phone.sit(local.code, "Cy").tap("menu", "evening.title")
    assert ("Ann" if broken == "last_setups" else "companion check") in phone.text
