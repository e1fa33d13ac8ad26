"""Six phones and a table screen: one game tracked in a tap or two a turn, and one that was only dealt."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from companion.tables.recent_commands import UNSEEN_SECONDS
from tests.support.browser import LAPTOP
from tests.support.games import COLOUR, deal
from tests.support.labels import Label

NAMES = ["喆堃", "陳曉東", "小美😀", "老王", "Alexandra", "阿杰"]
CHARACTERS = ["老鬼", "福尔摩斯", "六姐", "闪灵", "情报处长", "柒佰"]


def keep(screen, name):
    """Set PICTURES to a folder to look at the screens."""
    if folder := os.environ.get("PICTURES"):
        screen.picture(Path(folder) / f"{name}.png")


def test_six_phones_play_two_games_through_a_server_kill(server, phone):
    table, phones = phone(LAPTOP).open(server.host_link), [phone() for _ in NAMES]
    for each, name in zip(phones, NAMES, strict=True):
        each.knock(server.join_link, name)
    for each in phones:
        each.ready()
    deal(table, phones, CHARACTERS)
    identities = {each: each.identity() for each in phones}
    winner = next(each for each in phones[2:] + phones[:2] if identities[each] in COLOUR)
    colour, side = COLOUR[identities[winner]], identities[winner]
    scorer, sleuth = [each for each in phones if each is not winner][:2]
    other = next(each for each in reversed(phones) if each is not winner)

    def turn(sender, to, intel):
        scorer.see("自己传的" if scorer is phones[sender] else f"{NAMES[sender]} 传的")
        if sender == 1:
            to.page.wait_for_timeout(UNSEEN_SECONDS * 1000)  # or it is asked who sent it
            to.tap(Label("fs.take.says", intel=intel))
        else:
            scorer.tap_seat(to.name).tap(Label("fs.sender.says.sent", name=NAMES[sender], intel=intel))

    turn(0, winner, colour)
    turn(1, other, "black")
    turn(2, winner, colour)
    sleuth.tap("fs.skills", "notebook.open", Label("notebook.mark", name=winner.name, identity=side))
    keep(sleuth, "1-notebook")

    server.kill()
    expect(table.page.get_by_text("正在重连")).to_be_visible()
    server.start()
    for each in (table, *phones):
        expect(each.page.get_by_text("正在重连")).to_be_hidden()
    table.see(f"轮到 {NAMES[3]}")
    keep(table, "table")
    keep(winner, "2-board")
    winner.tap(re.compile("往来|谁给了谁什么")).see(f"{NAMES[1]} 给 {other.name} 黑情报")
    keep(winner, "3-history")
    winner.tap("back")
    scorer.tap_seat(winner.name)
    keep(scorer, "4-sheet")
    scorer.tap(Label("fs.sender.says.sent", name=NAMES[3], intel=colour))
    winner.see("请核对真牌")
    keep(winner, "5-confirm")
    winner.tap("fs.pending.confirm", exact=True)
    table.tap("fs.open_all").see("胜利")
    sleuth.tap("evening.recap")
    keep(sleuth, "6-recap")

    table.tap("evening.again")
    for each, character in zip(phones, CHARACTERS, strict=True):
        each.tap("fs.choose.title", character)
    table.see("6 / 6").tap("fs.choose.deal")
    identities = {each: each.identity() for each in phones}
    claimant, ally = (each for each in phones if identities[each] == "bureau")
    claimant.tap("fs.skills", "fs.claim", "fs.claim_yes")
    ally.tap("fs.claim_stands")
    table.tap("fs.open_all")
    expect(table.seat(ally.name)).to_have_accessible_name(re.compile("军情处、胜"))
