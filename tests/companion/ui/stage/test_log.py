from companion import seating
from tests.support.scenes import HOST, SCENES, Stage


def test_a_reason_in_an_older_games_line_opens_that_games_entry(local, monkeypatch):
    stage = Stage(local, monkeypatch).set(*SCENES["a finished game"])
    local.run(local.table.to_lobby, HOST, local.table.roster.round)
    local.run(seating.pick_game, local.table, HOST, "shenling")
    text = stage.one.tap("log", "fs.wins_declared").text
    assert "军情处" in text and "最后" in text and "能量" not in text
