"""The page to print, as HTML. tests/browser/test_taking_home.py prints it and scans it."""

import logging

import pytest

from companion.house.model import House
from companion.house.rulings import add_ruling
from companion.ui.learning.wifi import typed_network
from companion.ui.people.invite import qr_svg
from rules.core.model import Refusal
from tests.support.one_device import one_device
from tests.support.rounds import HOST

PASSWORD = "correct-horse-9"


def page(phone):
    return [signal["show_page"]["html"] for signal in phone.sync().signals if "show_page" in signal][-1]


@pytest.mark.parametrize(
    ("name", "password", "code"),
    [
        ("cafe", "12345678", "WIFI:S:cafe;T:WPA;P:12345678;;"),
        (" 咖啡馆 5G ", "", "WIFI:S:咖啡馆 5G;T:nopass;;"),
        ('a;b,c:"d"', r" e\f;g:h ", r"WIFI:S:a\;b\,c\:\"d\";T:WPA;P: e\\f\;g\:h ;;"),
    ],
)
def test_a_network_is_escaped_as_the_format_requires(name, password, code):
    assert typed_network(name, password).code == code


@pytest.mark.parametrize(
    ("name", "password", "fault"),
    [
        (" ", PASSWORD, "wifi.no_name"),
        ("网" * 11, "", "wifi.long_name"),
        ("cafe", "1234567", "wifi.password_length"),
        ("cafe", "x" * 65, "wifi.password_length"),
    ],
)
def test_a_network_that_cant_exist_is_refused(name, password, fault):
    with pytest.raises(Refusal) as refused:
        typed_network(name, password)
    assert refused.value.note.code == fault


def test_the_password_is_only_in_the_code(local, tmp_path, caplog):
    caplog.set_level(logging.INFO)
    [other] = local.seat(1)
    host = local.host().tap("how", "print").type(PASSWORD, "密码").tap("make-page")
    assert "还没填 Wi-Fi 名称" in host.text
    html = page(host.type("<i>Café", "名称").tap("make-page"))
    assert qr_svg(f"WIFI:S:<i>Café;T:WPA;P:{PASSWORD};;") in html
    assert qr_svg(local.addresses.link(f"/j/{local.code}")) in html
    assert "&lt;i&gt;Café" in html and "<i>" not in html
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("companion.sqlite3*"))
    elsewhere = (
        stored + b"".join(other.sync().frames) + (html + caplog.text + host.tap("print").text).encode()
    )
    assert stored and PASSWORD.encode() not in elsewhere


def test_with_no_network_typed_or_for_a_guest_there_is_one_code(local):
    [guest] = local.seat(1)
    for html in page(guest.tap("how", "print")), page(local.host().tap("how", "print", "make-page")):
        assert html.count("<figure>") == 1 and local.code in html


def test_one_device_prints_the_sheet_with_no_code(local, monkeypatch):
    html = page(one_device(local, monkeypatch).tap("how", "print"))
    assert "<figure>" not in html and "真伪莫辨" in html and "情报怎么传" in html


def test_a_ruling_keeps_its_line_breaks_and_they_count_towards_the_sheet(local):
    house = add_ruling(House(), "fengsheng", "顺序", "先烧毁。\n再结算。")
    local.run(local.hall.set_house, local.table, HOST, add_ruling(house, "fengsheng", "长", "行\n" * 80))
    html = page(local.seat(1)[0].tap("how", "print"))
    assert "<dd>先烧毁。\n再结算。" in html and "dd,td{white-space:pre-line}" in html and "另有 1 条" in html


def test_rulings_are_printed_as_text_while_they_fit(local):
    house = add_ruling(House(), "shenling", "别的游戏", "不印")
    for number in range(20):
        house = add_ruling(house, "fengsheng", f"<b>第{number}条", "字" * 300)
    local.run(local.hall.set_house, local.table, HOST, house)
    html = page(local.seat(1)[0].tap("how", "print"))
    printed = html.count("&lt;b&gt;第")
    assert 0 < printed < 20 and f"另有 {20 - printed} 条" in html and "别的游戏" not in html
