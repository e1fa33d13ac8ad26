"""Play an evening of both games in Chromium, and save a picture of each screen for a person to look at."""

import argparse
import re
import tempfile
from pathlib import Path

from PIL import Image, ImageOps

from companion.games.fengsheng.pack import PACK
from companion.text import LANGUAGES, Text
from companion.ui import theme
from scripts import demo_film
from tests.support.browser import LAPTOP, Phone, chromium
from tests.support.games import record
from tests.support.labels import Label
from tests.support.local import NAMES
from tests.support.server import Server
from tests.support.wire import Wire

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
SHOWN_ADDRESS = "http://192.168.1.20:8650"  # only printed; every connection is to loopback
CHARACTERS = ["老鬼", "六姐", "福尔摩斯", "柒佰", "闪灵", "刀锋", "戴笠", "译电员", "情报处长"]
INTEL = ["red", "blue black", "black", "red blue", "black black", "", "blue", "red red", "blue blue black"]
PHONE_ROWS = {  # the manual's pictures, and the screens that stand side by side in each
    "phones": ["lobby", "game", "identity", "ask-ruling"],
    "start": ["lobby", "options", "players"],
    "playing": ["characters", "game", "seat", "skills"],
    "shenling": ["shenling-options", "shenling", "shenling-recap"],
    "arguments": ["lookup-answer", "ask-ruling", "guide-stack"],
    "club": ["recap", "recap-timeline", "scores"],
    "house-rules": ["house-rules", "card", "mission"],
}


class Tour:
    """One real phone, which is also a host, and the table screen. The other eight have no browser."""

    def __init__(self, browser, server, folder, size, language, large):
        self.t, self.folder, self.server, self.taken = Text(language), folder, server, 0
        self.origin = f"http://table.test:{server.port}"
        settings = {"locale": language, "device_scale_factor": 2}
        self.me, self.laptop = Phone(browser, size, **settings), Phone(browser, LAPTOP, locale=language)
        self.me.context.add_cookies([{"name": "large", "value": str(int(large)), "url": self.origin}])
        self.host = Wire(server.direct).open(server.host_path)
        self.others = []

    def save(self, name, laptop=False):
        self.taken += 1
        self.me.picture(self.folder / f"{self.taken:02}-{name}.png")
        if laptop:
            self.laptop.picture(self.folder / f"table-{self.taken:02}-{name}.png")

    def tap(self, *keys):
        self.me.tap(*keys)

    def glance(self, name, *keys, leave="back"):
        self.tap(*keys)
        self.save(name)
        self.tap(leave)

    def card(self, card):
        return self.t.of(PACK.printed_box().card(card).name)

    def character(self, chinese):
        return next(self.t.of(each.name) for each in PACK.printed_box().characters if each.name.zh == chinese)

    def arrive(self):
        code = self.server.code
        self.laptop.open(self.origin + self.server.host_path)
        for name, path in (("home", "/"), ("door", f"/j/{code}")):
            self.me.page.goto(self.origin + path)
            self.save(name, laptop=name == "door")
        self.me.knock(f"{self.origin}/j/{code}", NAMES[0])
        self.me.page.goto(f"{self.origin}/t/{code}/simple")
        self.save("simple-page")
        self.me.open(self.origin + self.server.host_path)
        self.others = [Wire(self.server.direct).sit(code, name) for name in NAMES[1:]]
        self.me.see(NAMES[-1]).page.wait_for_load_state("networkidle")
        self.save("lobby", laptop=True)
        self.me.tap(NAMES[4])
        self.glance("lobby-seat", leave="close")
        self.glance("options", "lobby.settings")
        self.glance("players", "people.title")
        self.glance("invite", "invite.title")

    def deal(self):
        self.host.tap("lobby.settings", NAMES[0], "done", "lobby.start", "fs.options.sends_any")
        for player, character in zip(self.others, CHARACTERS[1:], strict=True):
            player.tap("fs.choose.title", character)
        self.save("choosing", laptop=True)
        self.tap("fs.choose.title")
        self.save("characters")
        self.me.tap(self.character(CHARACTERS[0]))
        self.host.see("9 / 9").tap("fs.choose.deal")
        self.glance("set-up", "fs.setup.title", leave="done")

    def track(self):
        for name, colours in zip(NAMES, INTEL, strict=True):
            record(self.host, name, *colours.split())
        self.save("game", laptop=True)
        record(self.host, NAMES[0], "blue")
        self.me.tap(Label("fs.take.says", intel="blue"))
        self.glance("one-more", leave="echo.same")
        self.host.tap("phase-play")
        self.me.press("fs.hold")
        self.save("identity")
        self.me.release()
        self.glance("skills", "fs.skills", leave="fs.cover")
        self.me.tap_seat(NAMES[3])
        self.save("seat")
        self.glance("another-sender", "fs.sender.not", leave="close")
        self.glance("phases", "fs.turn_title", leave="close")

    def referee(self):
        self.tap("fs.ask.open")
        self.save("ask")
        plays = [(NAMES[4], "intercept"), (NAMES[5], "counter"), (NAMES[7], "counter")]
        for name, card in plays:
            self.me.tap(name, self.card(card), exact=True)
        self.save("ask-ruling")
        self.tap("fs.ask.share")
        self.save("shared-ruling", laptop=True)
        self.tap("fs.ask.drop", "back", "menu.title", "fs.guide.on")
        self.host.tap("fs.guide.send", "term.cipher")
        self.save("guide-intel")
        for name, card in plays:
            self.host.tap("play", name, card)
        self.save("guide-stack", laptop=True)
        self.glance("guide-play", "fs.guide.play", leave="close")
        self.host.tap("nobody").see("接收").tap("accept", "blue", "fs.guide.off")

    def look_up(self):
        self.tap("lookup.title")
        self.save("lookup")
        self.me.type("锁了还能被截吗" if self.t.language != "en" else "can locked intel be intercepted")
        self.glance("lookup-answer", leave="lookup.to_game")
        self.tap("menu.title")
        self.save("menu")
        self.glance("log", "log.title")
        self.tap("house.title")
        self.save("house-rules")
        self.tap("house.cards")
        self.me.tap(self.character("老枪"))
        self.save("card")
        self.glance("mission", "fs.editor.mission")
        self.tap("back", "back", "back", "back")

    def finish(self):
        identities = {each.name: each.identity() for each in self.others}
        victim = next(name for name in NAMES[1:] if identities[name] == "bureau")
        winner = next(name for name in NAMES[1:] if identities[name] == "underground")
        recorder = next(each for each in self.others if each.name not in (victim, winner))
        while "请核对真牌" not in self.host.text:
            record(recorder, victim, "black")
        self.save("fatal-card", laptop=True)
        self.host.tap("fs.pending.confirm_death")
        while "请核对真牌" not in self.host.text:
            record(recorder, winner, "red")
        self.save("question", laptop=True)
        self.host.tap("fs.pending.confirm")
        self.save("declared")
        self.host.tap("fs.open_all")
        self.save("victory", laptop=True)
        self.tap("evening.recap")
        self.save("recap")
        self.me.page.mouse.move(150, 200)
        self.me.page.mouse.wheel(0, 9000)
        self.glance("recap-timeline")

    def second_game(self):
        self.host.tap("evening.lobby")
        for player in self.others[5:]:
            player.tap(player.name, "sit_out")
        self.host.tap("lobby.settings", "term.shenling", "term.sl.track_cost", "done")
        self.glance("shenling-options", "lobby.settings")
        self.host.tap("lobby.start")
        self.save("shenling-set-up")
        self.host.tap("play", *["s2-god-down"] * 4, *["s3-temple-down"] * 2, "end", *["cost+1"] * 3)
        self.save("shenling", laptop=True)
        self.host.tap(*["s4-god-down"] * 15)
        self.save("shenling-question", laptop=True)
        self.host.tap("take-back")
        self.glance("shenling-recruit", "sl.cost.recruit", leave="close")
        self.host.tap("menu", "sl.by_hand.title", NAMES[1], "sl.by_hand.yes")
        self.save("shenling-victory")
        self.glance("shenling-recap", "evening.recap")
        self.glance("scores", "evening.scores")

    def play(self):
        for leg in (self.arrive, self.deal, self.track, self.referee, self.look_up, self.finish):
            leg()
        self.second_game()


def side_by_side(screens):
    phones = [ImageOps.expand(ImageOps.expand(each, 3, theme.RULE), 20, theme.DESK) for each in screens]
    width, height = phones[0].size
    row = Image.new("RGB", (width * len(phones), height))
    for place, phone in enumerate(phones):
        row.paste(phone, (place * width, 0))
    return row


def manual_pictures(folder):
    def saved(pattern):
        return Image.open(next(folder.glob(pattern))).convert("RGB")

    pictures = {
        name: side_by_side(saved(f"??-{each}.png") for each in screens)
        for name, screens in PHONE_ROWS.items()
    }
    pictures["table"] = saved("table-??-game.png")
    IMAGES.mkdir(exist_ok=True)
    for name, picture in pictures.items():
        picture.thumbnail((2000, 866))
        picture.quantize(method=Image.Quantize.FASTOCTREE).save(IMAGES / f"{name}.png", optimize=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", default="360x640", help="the phone's, in pixels")
    parser.add_argument("--lang", default="zh", choices=LANGUAGES)
    parser.add_argument("--large", action="store_true", help="with large text")
    parser.add_argument("--readme", action="store_true", help="also remake docs/images")
    parser.add_argument("--film", action="store_true", help="remake only the README's moving picture")
    parser.add_argument("--long-names", action="store_true", help="with names of the greatest length")
    args = parser.parse_args()
    if args.long_names:
        NAMES[1:7] = [
            "一二三四五六七八九十百千",
            "Maximilianne",
            "欧阳娜娜的表姐",
            "王小明和李小红",
            "Wolfgang Amm",
            "司马相如字长卿",
        ]
    args.folder.mkdir(parents=True, exist_ok=True)
    size = tuple(map(int, re.findall(r"\d+", args.size)))
    with chromium() as browser:
        if not args.film:
            with tempfile.TemporaryDirectory() as data, Server(data, SHOWN_ADDRESS) as server:
                Tour(browser, server, args.folder, size, args.lang, args.large).play()
            if args.readme:
                manual_pictures(args.folder)
        if args.readme or args.film:
            demo_film.save(demo_film.frames(browser, args.lang), IMAGES / "demo.webp")


if __name__ == "__main__":
    main()
