import html
import re
import socket
from urllib.parse import urlsplit

import pytest

from companion.house.file import MAX_BYTES, from_toml
from companion.house.model import House
from tests.support.house_example import EXAMPLE

RULING = '[[rulings]]\ngame = "fengsheng"\ntitle = "惩罚"\ntext = "请喝奶茶"\n'.encode()


def upload(local, phone, data, name="house.toml"):
    return phone.http.post(f"/t/{local.code}/house", files={"file": (name, data)})


@pytest.fixture
def host(local):
    host = local.host()
    upload(local, host, RULING).raise_for_status()
    return host


def test_the_page_warns_and_leads_back(local, host):
    page = host.http.get(f"/t/{local.code.lower()}/house").text
    for part in 'type="file"', "替换现有的全部", f'href="/t/{local.code}"', "本桌裁定 1 条":
        assert part in page


def test_an_import_replaces_the_rules_and_sums_them_up(local, host):
    (reader,) = local.seat(1)
    reader.tap("menu", "house.title").see("请喝奶茶")
    answer = upload(local, host, EXAMPLE.replace("\n", "\r\n").encode("utf-8-sig"))
    assert "已导入" in answer.text and "老枪的任务：集齐蓝色情报（2 张）" in answer.text
    assert local.table.house == from_toml(EXAMPLE.encode())
    assert "请喝奶茶" not in reader.see("神殿先挨打").text


def undo_form(page):
    return {"to": re.search(r'name="to" value="(\w+)"', page.text)[1]}


def test_an_import_at_a_second_table_says_that_both_change_and_is_undone_from_either(local, host):
    (reader,) = local.seat(1)
    assert "一起变" not in host.http.get(f"/t/{local.code}/house").text
    code = host.http.post("/tables", data={"game": "fengsheng"}).url.path[-5:]
    local.wire().http.post("/tables", data={"game": "fengsheng"})  # another club's
    assert f"：{local.code} 桌也会一起变" in host.http.get(f"/t/{code}/house").text
    for _ in range(2):
        done = host.http.post(f"/t/{code}/house", files={"file": ("a.toml", EXAMPLE.encode())})
    assert f">{local.code} 桌也一起变了" in done.text and local.table.house == from_toml(EXAMPLE.encode())
    reader.see(f"{code} 桌换掉了共用的本桌规定")

    form = undo_form(host.http.get(f"/t/{local.code}/house"))
    assert reader.http.post(f"/t/{local.code}/house/undo", data=form).status_code == 403
    for at in (local.code, local.code, code):
        undone = host.http.post(f"/t/{at}/house/undo", data=form)
        assert "已换回" in undone.text
        assert local.table.house == local.hall.tables[code].house == from_toml(RULING)
    host.http.post(f"/t/{code}/house/undo", data=undo_form(undone))
    assert local.hall.store.house("main") == from_toml(EXAMPLE.encode())


def test_an_undo_from_a_stale_page_changes_nothing(local, host):
    form = undo_form(host.http.get(f"/t/{local.code}/house"))
    upload(local, host, EXAMPLE.encode())
    answer = host.http.post(f"/t/{local.code}/house/undo", data=form)
    assert answer.status_code == 400 and "又被换过" in answer.text
    assert local.table.house == from_toml(EXAMPLE.encode())


@pytest.mark.parametrize(
    "path", ["/t/{}/house", "/t/{}/house/undo", "/j/{}", "/j/{}/back", "/tables", "/c/token"]
)
@pytest.mark.parametrize(
    ("kind", "start"),
    [
        ("multipart/form-data; boundary=b", '--b\r\nContent-Disposition: form-data; name="file"\r\n\r\n[['),
        ("application/x-www-form-urlencoded", "name=B"),
    ],
    ids=["file", "fields"],
)
def test_a_connection_that_drops_in_a_form_is_met_with_silence(local, host, caplog, path, kind, start):
    site = urlsplit(local.direct)
    head = f"POST {path.format(local.code)} HTTP/1.1\r\nHost: {site.netloc}\r\nContent-Type: {kind}\r\n"
    head += f"Cookie: seat={host.http.cookies['seat']}\r\nContent-Length: 900\r\nExpect: 100-continue\r\n\r\n"
    with socket.create_connection((site.hostname, site.port), timeout=10) as phone:
        phone.sendall(head.encode())
        assert b" 100 " in phone.recv(100)  # the server is reading the form
        phone.sendall(start.encode())
    for _ in range(3):
        assert host.http.get("/alive").status_code == 200
    assert not caplog.text and local.table.house == from_toml(RULING) and not local.table.roster.seats


def test_an_export_is_one_file_that_imports_as_it_was(local, host):
    upload(local, host, EXAMPLE.encode())
    (player,) = local.seat(1)
    file, house = player.http.get(f"/t/{local.code}/house.toml"), local.table.house
    assert file.headers["content-disposition"] == 'attachment; filename="house-rules.toml"'
    upload(local, host, b"format = 1")
    assert local.table.house == House()
    upload(local, host, file.content)
    assert local.table.house == house


@pytest.mark.parametrize(
    ("data", "status", "message"),
    [
        (
            EXAMPLE.replace('"blue"', '"bleu"').encode(),
            400,
            "missions 第 1 项（老枪） › condition：没有「bleu」",
        ),
        (RULING + b"title = x", 400, "house.toml：第 5 行"),
        (RULING.decode().encode("gbk"), 400, "不是 UTF-8"),
        (b"", 400, "文件里没有内容"),
        (b"#" * (MAX_BYTES + 1), 400, "超过了 1 MB"),
        (b"#" * (MAX_BYTES + 60_000), 413, "最多 1 MB"),
    ],
    ids=["keyword", "syntax", "encoding", "empty", "large", "larger"],
)
def test_a_bad_file_is_told_where_and_why_and_changes_nothing(local, host, data, status, message):
    answer = upload(local, host, data)
    assert answer.status_code == status and message in html.unescape(answer.text)
    assert local.table.house == from_toml(RULING)


def test_a_form_with_no_file_asks_for_one(local, host):
    for answer in upload(local, host, b"", name=""), host.http.post(f"/t/{local.code}/house"):
        assert answer.status_code == 400 and "请先选一个文件" in answer.text


def test_names_stay_text(local, host):
    added = '[[fengsheng.added]]\nname = "<i>{x}"\ngender = "man"\ncondition = "red"'
    assert "&lt;i&gt;{x}" in upload(local, host, added.encode()).text
    assert "&lt;i&gt;.toml" in upload(local, host, b"?", name="<i>.toml").text


def test_only_a_host_imports(local, host):
    player, stranger, watcher = *local.seat(1), local.wire(), local.wire()
    watcher.http.post(f"/j/{local.code}/back")
    for phone in player, stranger, watcher:
        for answer in phone.http.get(f"/t/{local.code}/house"), upload(local, phone, b"format = 1"):
            assert answer.status_code == 403 and "只有房主" in answer.text and "<form" not in answer.text
    assert local.table.house == from_toml(RULING)


@pytest.mark.parametrize("path", ["house", "house.toml"])
def test_an_unknown_table_has_no_rules(local, path):
    assert local.wire().http.get(f"/t/NOPE0/{path}").status_code == 404
