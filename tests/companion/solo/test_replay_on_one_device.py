def test_one_device_replays_its_game(tab):
    page = tab().tap("fengsheng", "names").type("甲 乙 丙").tap("ok", "start", "fs.options.sends_any")
    for character in ("holmes", "old_ghost", "flash"):
        page.tap("i-am", character).identity()
        page.tap("pass-on")
    winner = next(each.seat for each in page.state.players if each.identity == "underground")
    page.tap(*[f"seat-{winner}", "red"] * 3, "fs.pending.confirm", "fs.open_all")
    page.tap("evening.recap", "replay", "replay-next").see("一张红情报")
    page.tap(*["replay-next"] * 3).see("潜伏战线胜利")
    page.tap("replay-end").see("谁是谁")
    assert page.table.replay is None
