"""Signals that our own page would never send. The `local` fixture fails a test that logs a fault."""

import json

import pytest

NAMES = [
    "touch",
    "size",
    "zone",
    "nudge",
    "still_down",
    "flat",
    "cover",
    "file",
    "draft",
    "back",
    "unheard of",
]
HUGE = 10**400
VALUES = [
    *(None, True, HUGE, -1, "", "x" * 5000, {}, [], [HUGE] * 2, [HUGE] * 3, [1, 2, float("nan")], ["a"] * 3),
    *("__init__/x", "a/" * 2000 + "a", "../../etc/passwd", "Asia", "Asia/Nowhere", "\0"),
    dict.fromkeys(("width", "height", "at", "data", "name", "way"), HUGE),
]


@pytest.mark.parametrize("name", NAMES)
def test_a_signal_with_a_senseless_value_changes_nothing(local, name):
    (phone,) = local.seat(1)
    for value in VALUES:
        phone.signal(name, value)
    assert "大字" in phone.tap("menu").text


@pytest.mark.parametrize(
    "text",
    [
        '["touch", [' + "9" * 5000 + ", 1, 1]]",
        '["nudge", {"way": ' + "[" * 900 + "]" * 900 + "}]",
        json.dumps(["file", {"name": "\ud800"}]),
        '[["touch"], 1]',
        '"ab"',
    ],
    ids=["endless number", "deep", "half a character", "no name", "no pair"],
)
def test_what_is_no_signal_is_refused(local, text):
    (phone,) = local.seat(1)
    phone.socket.send(text)
    with pytest.raises(ConnectionRefusedError):
        phone.sync()
