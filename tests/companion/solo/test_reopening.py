def test_a_finished_game_reopens_on_its_result_and_can_be_undone(tab, storage):
    page = tab().tap("fengsheng", "names").type("甲 乙 丙").tap("ok", "start", "fs.options.sends_any")
    for character in ("holmes", "old_ghost", "flash"):
        page.tap("i-am", character).identity()
        page.tap("pass-on")
    winner = next(each.seat for each in page.state.players if each.identity == "underground")
    page.tap(*[f"seat-{winner}", "red"] * 3, "fs.pending.confirm", "fs.open_all")
    assert page.table.history.finished and not storage.is_playing

    page = tab().see("潜伏战线胜利")
    page.tap("undo", "log.undo_anyway")
    assert not page.table.history.finished
