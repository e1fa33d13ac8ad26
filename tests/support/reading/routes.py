"""A way to each screen: a scene, whose screen it is, and what they then do."""

from functools import partial
from typing import NamedTuple

from companion import seating
from companion.games.intel.screens.demo import script
from companion.games.intel.screens.sheets import moving, senders, skills
from companion.games.zailin.screens import guide as zailin_guide
from companion.ui.evening.standings import dates, merging
from companion.ui.lobby import settings
from companion.ui.people import players
from rules.core.model import Actor
from rules.intel import commands as c
from rules.intel.play import Play
from rules.intel.tracking.corrections import AddForgotten
from tests.support.reading import steps as do
from tests.support.reading.visit import DEVICES
from tests.support.scenes import SCENES
from tests.support.wire import TO_TABLE


class Route(NamedTuple):
    scene: str
    who: str  # one of `visit.DEVICES`, "alone" on a table's one device, or "nobody" at no table
    steps: tuple  # each a button to tap, or a function of the screen

    def __str__(self):
        steps = (getattr(step, "__name__", step) for step in self.steps)
        return f"{self.scene}: {' > '.join([self.who, *steps])}"

    def follow(self, club, language):
        scene = MORE_SCENES.get(self.scene) or SCENES[self.scene][:2]
        screen = club.set(*scene, has_phones=self.who != "alone").screen(self.who, language)
        if self.who in DEVICES and self.who != "newly dealt" and screen.find(TO_TABLE):
            screen.tap(TO_TABLE)
        for step in self.steps:
            if callable(step):
                (screen.sync() if screen.ui.at_table or screen.ui.base else screen).do(step, screen)
            else:
                screen.tap(step)
        return screen.sync()


def routes(scene, who, *ways):
    """A way is a step or a list of them. In a string, each word is a button."""

    def steps(way):
        if isinstance(way, list):
            return tuple(step for each in way for step in steps(each))
        return tuple(way.split()) if isinstance(way, str) else (way,)

    return [Route(scene, who, steps(way)) for way in ways]


def _own_win(state):
    colour = {"underground": "red", "bureau": "blue"}[state.players[0].identity]
    return [c.RecordIntel(seat="s1", intel=colour)] * 3


def _confirm(state):
    return [c.Confirm(pending=state.pending[0].id, killers={"s4": ()})]


ARGUMENT = do.typing("老王截获，阿杰识破，Bo又识破")
SENT = c.RecordIntel(seat="s4", intel="red")
MISSED = AddForgotten(seat="s4", intel="red", turn=2, sender="s2")
# Each is a game, the steps that lead to it, and the first seats' characters.
MORE_SCENES = {
    "dealt": ("fengsheng", [], []),
    "再临 dealt": ("zailin", [], ["perfume", "masked_man", "beauty"]),
    "谍战篇 dealt": ("diezhan", [], []),
    "再临 guide": ("zailin", SCENES["travelling intel"][1], []),
    "谍战篇 guide": ("diezhan", SCENES["guide"][1], []),
    "再临 cues": (
        "zailin",
        [c.TurnCharacter(seat="s2", face_up=True), *SCENES["skills set off"][1][:2]],
        ["holmes", "blade", "old_gun"],
    ),
    "再临 death": (
        "zailin",
        [*[c.RecordIntel(seat="s4", intel="black")] * 3, _confirm],
        ["old_gun", "holmes", "beauty", "dai_li"],
    ),
    "再临 lobby": ("zailin", None, []),
    "谍战篇 lobby": ("diezhan", None, []),
    "神灵战歌 lobby": ("shenling", None, []),
    "再临 choosing": ("zailin", ["undealt"], []),
    "谍战篇 choosing": ("diezhan", ["undealt"], []),
    "a partner": ("fengsheng", [_own_win, _confirm], ["qibai", "sixth_sister"]),
}
ROUTES = [
    *(Route(name, "host", tuple(opened)) for name, (_, _, opened) in SCENES.items()),
    *(Route(name, "table", ()) for name, (_, _, opened) in SCENES.items() if not opened),
    # Before a game
    *routes(
        "lobby",
        "nobody",
        do.demo_offer,
        [do.demo_offer, do.demo_end],
        [do.first_screen],
        [do.first_screen, "ask"],
        [do.first_screen, "more"],
    ),
    *routes(
        "lobby",
        "nobody",
        [do.first_screen, "ask ask-fengsheng"],
        [do.first_screen, "ask ask-diezhan receive"],
    ),
    *routes(
        "lobby",
        "host",
        "s1",
        "s1 free",
        "s1 sit_out sitting-out",
        do.opening(partial(players._swap_sheet, "s1")),
    ),
    *routes(
        "lobby",
        "host",
        "lobby.settings",
        "lobby.settings memory",
        "people.title",
        "qr",
        "start",
        [do.first_game, "start"],
        "how",
        "how print",
    ),
    *routes("谍战篇 lobby", "host", "menu house.title cards game_cards"),
    *routes("lobby", "host", "how tab-cards", "how tab-turn", "how tab-travel"),
    *(
        Route(lobby, "host", ("how", tab))
        for lobby in ("再临 lobby", "谍战篇 lobby", "神灵战歌 lobby")
        for tab in ("tab-cards", "tab-turn")
    ),
    *(Route("lobby", who, (do.empty_table,)) for who in ("table", "alone")),
    *routes("choosing", "host", ["fs.choose.again", do.typing("xiao")]),
    *routes("lobby", "host", do.opening(settings._boxes)),
    *routes("谍战篇 lobby", "host", [do.own_card, "how tab-cards card-密报"]),
    *routes("再临 lobby", "host", "", "lobby.settings", "how"),
    *routes("谍战篇 lobby", "host", "", "lobby.settings", "how"),
    *routes("神灵战歌 lobby", "host", "", "lobby.settings", "how"),
    *routes("lobby", "guest", "", "new-host"),
    *routes("lobby", "fourth", do.on_table(seating.stand_for_host, by=Actor(seat="s3", device="phone3"))),
    *routes("lobby", "alone", "", "names", "s1", "s1 pin"),
    *routes(
        "choosing",
        "host",
        "seat-s1",
        "fs.choose.again",
        "fs.choose.again old_jin",
        "fs.choose.again read-skills",
    ),
    *routes("再临 choosing", "host", "fs.choose.again"),
    *routes("谍战篇 choosing", "host", "fs.choose.again"),
    # The menu, the lookup and house rules
    *routes(
        "lobby",
        "host",
        "menu",
        "menu reminders",
        "menu menu.carry",
        "menu menu.carry me",
        "menu menu.host_link",
    ),
    *routes("lobby", "host", "menu backup.title", "menu backup.title backup.save", do.restoring),
    *routes(
        "lobby",
        "host",
        "lookup",
        ["lookup", do.typing("锁了还能被截吗")],
        ["lookup", do.typing("锁了还能被截吗"), "best sources"],
    ),
    *routes(
        "lobby", "host", "menu house.title", "menu house.title write_fengsheng", "menu house.title cards"
    ),
    *routes(
        "lobby",
        "host",
        "menu house.title cards add",
        "menu house.title cards old_gun",
    ),
    *routes(
        "lobby", "host", "menu house.title cards add mission", "menu house.title cards add mission condition"
    ),
    *routes(
        "lobby",
        "host",
        [do.house_rules, "menu house.title earlier_fengsheng"],
        [do.house_rules, "menu house.title", "截获", do.typing("Twice"), do.another_host_edits, "save"],
    ),
    *routes("lobby", "guest", [do.house_rules, "menu house.title cards 话痨"]),
    *routes("lobby", "alone", "menu house.title house.import"),
    # One device going round
    *routes(
        "dealt",
        "alone",
        "",
        "other",
        "i-am",
        "i-am read",
        "i-am take-away",
        "leave-pass",
        "leave-pass fs.lend",
    ),
    *routes("dealt", "alone", "leave-pass seat-s1 lend-s1", ["leave-pass seat-s1 lend-s1", do.lapse]),
    *routes(
        "dealt",
        "alone",
        [
            "leave-pass",
            do.on_table(seating.set_pin, "s1", "2468"),
            do.on_table(seating.clear_pin, "s1"),
            "pin-clearing",
        ],
    ),
    *routes(
        "再临 dealt", "alone", ["leave-pass", do.playing(c.DrawSpare(seat="s1"), by="s1"), do.not_yet_looked]
    ),
    # A game of 风声
    *routes("dealt", "newly dealt", "", do.hold),
    *routes("再临 dealt", "newly dealt", "", do.hold),
    *routes("谍战篇 dealt", "newly dealt", "", do.hold),
    *routes("dealt", "host", "", do.hold, "fs.setup.title"),
    *routes("再临 dealt", "host", "", do.hold, "opening", "opening real", "notice"),
    *routes("再临 dealt", "second", "opening"),
    *routes("谍战篇 dealt", "host", "", do.hold),
    *routes("a request for a seat", "host", "substitute-request", "lookup"),
    *routes("a turn", "host", "history", "menu", "menu fs.by_hand", do.toast, do.doubt, ["menu", do.doubt]),
    *routes("a turn", "host", do.on_table(seating.set_timer, 180)),
    *routes(
        "a turn",
        "host",
        "skills",
        "skills notebook",
        "skills notebook about-s2",
        "skills notebook about-s2 probe",
        "skills notebook notebook-more",
    ),
    *routes(
        "a turn",
        "host",
        "seat-s4 used",
        do.opening(partial(moving._others, "s5")),
        "seat-s4 forgotten",
        "seat-s4 fs.record.two_colour",
        "seat-s4 black",
    ),
    *routes("a turn", "host", "seat-s4 fs.record.more", "seat-s4 fs.record.more fs.recast"),
    *routes("a turn", "host", "seat-s4 character", "seat-s4 character put_up lookup.screen.everyone"),
    *routes("a turn", "host", do.opening(partial(skills.aiming, Play(by="s1", skill="collude")))),
    *routes(
        "a turn",
        "host",
        do.opening(partial(senders._which, "s4", "", {"again": SENT, "next": SENT}, [MISSED])),
    ),
    *routes("a turn", "guest", do.borrowed_by_another),
    *routes("burning by hand", "host", "seat-s4 delivery-1 delete fill-gap"),
    *routes("a card that could win", "guest", "", "notice"),
    *routes("a card that could win", "host", "lookup"),
    *routes("a declared win", "host", "ending"),
    *routes("a partner", "host", ""),
    *routes("a dead 老鬼", "host", "seat-s1", "skills show-to"),
    *routes(
        "再临 dealt",
        "guest",
        do.playing(c.ShowTo(seat="s2", to="s3"), by="s2"),
        [do.playing(c.ShowTo(seat="s2", to="s3"), by="s2"), "look"],
    ),
    *routes("再临 death", "host", "notice"),
    *routes("a legacy", "host", "look"),
    # Ask and Guide
    *routes(
        "a turn",
        "host",
        "ask",
        "ask situation",
        "ask receive",
        ["ask", ARGUMENT, "receive"],
        "ask more",
        "ask s3 more",
        "ask s3 more fs.pad.character",
        "ask s2 lock",
    ),
    *routes(
        "a turn",
        "host",
        ["ask", ARGUMENT],
        ["ask", ARGUMENT, "keypad"],
        ["ask", ARGUMENT, "play1"],
        ["ask", ARGUMENT, "fs.ask.share"],
    ),
    *routes("再临 dealt", "guest", "ask"),
    *routes("谍战篇 dealt", "guest", "ask", "ask situation"),
    *routes("guide", "host", "priority", "send", "send term.direct", "play intercept"),
    *routes("a stack", "host", "priority", "play s4 more"),
    *routes("a stack", "fourth", ""),
    *routes("再临 guide", "guest", "", "play"),
    *routes("再临 cues", "guest", "", do.opening(zailin_guide._triggered)),
    *routes("谍战篇 guide", "guest", "", "play"),
    # 神灵战歌
    *routes(
        "setting up",
        "host",
        "play",
        "play seat-s1",
        "play turn-s2",
        "play turn",
        "play purse",
        "menu",
        "menu sl.by_hand.title",
    ),
    *routes("counting", "alone", "", ["seat-s1 rename", do.typing("Anne"), "ok"]),
    *routes("the last god", "host", "recap"),
    # Afterwards
    *routes(
        "a finished game",
        "host",
        "recap",
        "recap club.correct.title",
        "recap replay",
        "recap replay replay-next replay-next",
        [do.short_pages, "recap from-the-start"],
        [do.still_reading, "recap"],
    ),
    *routes(
        "a finished game",
        "host",
        "scores",
        "scores person-Alexandra",
        "scores all-characters",
        "scores export",
        "scores merge",
        do.opening(partial(merging._which_stays, None, "Alexandra", "Bo")),
    ),
    *routes(
        "a finished game",
        "host",
        *(["scores", page, do.still_counting] for page in ("person-Alexandra", "all-characters", "export")),
    ),
    *routes(
        "a finished game",
        "host",
        ["scores export", do.remembering(exporting=True)],
        do.opening(dates.page),
        [do.more_games, do.older_games],
    ),
    *routes(
        "a finished game",
        "host",
        [do.more_games, "scores which-game"],
        do.damage,
        [do.damage, "set-aside-look"],
    ),
    *routes("a finished game", "stage", *(f"recap tab{number}" for number in range(1, 5))),
    *routes("the last god", "stage", "recap"),
    *routes("a finished game", "stage", *("recap replay" + " replay-next" * steps for steps in range(1, 6))),
    *routes("a turn", "host", [do.on_table(seating.set_timer, 180), "menu fs.by_hand"]),
    # The demo
    *routes("lobby", "table", *map(do.demo_beat, range(len(script("fengsheng").beats)))),
    *routes(
        "lobby",
        "table",
        [do.demo_beat(5), "demo-take-over demo-look"],
        [do.demo_beat(5), "demo-take-over menu"],
    ),
]
