"""What the door says of a misread code, a full server and an unreadable table."""

from tests.support.visitors import ZH, complaint


def test_a_misread_code_finds_its_table(local, monkeypatch):
    monkeypatch.setattr("companion.tables.hall.random_code", lambda: "SBQJZ")
    local.run(local.hall.open, None)
    assert local.wire().http.get("/join", params={"code": "58 o1-2。"}).url.path == "/j/SBQJZ"


def test_a_newcomer_is_told_that_the_server_is_full(local, monkeypatch):
    monkeypatch.setattr("companion.storage.store.GUEST_MEGABYTES", 0)
    status, message = complaint(local.wire().http.post("/tables", data={"game": "fengsheng"}))
    assert status == 400 and "服务器满了" in message and "删" not in message


def test_an_unreadable_table_is_refused_with_its_cause(local):
    host = local.host()
    with local.hall.store.db as db:
        db.execute("UPDATE rooms SET room = json_set(room, '$.game', 'chess')")
    local.hall.tables.clear()
    assert complaint(host.http.get(f"/t/{local.code}")) == (400, ZH("note.other_version"))
