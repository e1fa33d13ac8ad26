"""What a route does besides tapping. Each step is a function of the screen."""

from contextlib import suppress

from companion import jobs, seating
from companion.access import backups
from companion.house.file import from_toml
from companion.house.model import HouseRuling
from companion.solo.home import Home
from companion.storage.damage import Unreadable
from companion.ui import demo
from companion.ui.doubts import Doubt
from companion.ui.evening import backup
from companion.ui.evening.standings import past, selection
from companion.ui.forms.house import RULINGS_LISTED
from rules.core.model import Actor, Refusal, note
from tests.support.one_device import wordy_house
from tests.support.rounds import last_god
from tests.support.scenes import HOST


def _named(name, step):
    step.__name__ = name
    return step


def typing(text):
    def step(screen):
        field = next(each for each in screen.controls() if each["_c"] == "TextField")
        screen.fire(field, "change", text)

    return _named("typing", step)


def opening(layer):
    """For a page that only a long history leads to."""
    return _named("opening", lambda screen: screen.ui.open(layer))


def playing(command, by):
    return _named("playing", lambda screen: screen.club.table.play(Actor(seat=by), command))


def on_table(change, *args, by=HOST):
    return _named(change.__name__, lambda screen: change(screen.club.table, by, *args))


def remembering(**memory):
    return _named("remembering", lambda screen: screen.ui.memory.update(memory))


def hold(screen):
    screen.ui.holding = True


def toast(screen):
    screen.ui.say(screen.ui.t("note.moved_on"), "intercept")


def doubt(screen):
    t = screen.ui.t
    screen.ui.ask_if_meant(Doubt("late", None, t("fs.pending.confirm_death"), t("doubt.unanswered")), list)


def still_counting(screen):
    screen.club.patches.setattr(selection, "board", lambda ui: None)


def still_reading(screen):
    """Long work is begun, and never ends."""
    screen.club.patches.setattr("companion.ui.evening.past_games.STEPS_READ_AT_ONCE", 0)
    screen.club.patches.setattr(jobs, "in_slices", _never)


async def _never(job):
    job.close()


def short_pages(screen):
    screen.club.patches.setattr("companion.games.intel.screens.timeline.PAGE_BEATS", 1)


def empty_table(screen):
    table = screen.club.table
    for seat in table.roster.names:
        seating.remove(table, HOST, seat)


def not_yet_looked(screen):
    screen.club.patches.setattr("companion.games.intel.screens.new_card._has_had_screen", lambda *_: False)


def first_game(screen):
    table = screen.club.table
    table.change(table.roster.but(options={}), HOST)


def more_games(screen):
    table = screen.club.table
    for seat in table.roster.players[3:]:
        table.to_lobby(HOST, table.roster.round)
        seating.sit_out(table, HOST, seat, True)
    for _ in range(2):
        last_god(table, "s1")


def older_games(screen):
    screen.ui.open(past.OlderGames([screen.club.table.roster.round]))


def damage(screen):
    table = screen.club.table
    round_id = table.roster.round
    table.to_lobby(HOST, round_id)
    with table.store.db as db:
        db.execute("UPDATE rounds SET game = 'chess'")
    with suppress(Refusal, Unreadable):
        jobs.finished(screen.ui.sight.archive.recap(round_id))


def house_rules(screen):
    rulings = [
        HouseRuling(game="fengsheng", title=f"截获 {number}", text="Once a turn.")
        for number in range(RULINGS_LISTED + 1)
    ]
    screen.club.table.change_house(HOST, wordy_house(20).but(rulings=tuple(rulings)))


def own_card(screen):
    added = '[[diezhan.added_cards]]\nname = "密报"\ntext = "出牌阶段，看牌堆顶的两张牌。"'
    screen.club.table.change_house(HOST, from_toml(added.encode()))


def another_host_edits(screen):
    screen.ui.layers[-1].seen = "an earlier version"


async def restoring(screen):
    data = await backups.of_club(screen.ui.access)
    screen.ui.open(backup.RestorePage(await backups.opened(screen.ui.access, data, 2**20)))


def first_screen(screen):
    screen.ui.addresses.one_device = True
    screen.ui.base = Home(screen.club, {"in_safari": True, "update": True})


def demo_offer(screen):
    demo.begin_alone(screen.ui)


def demo_end(screen):
    demo.end(screen.own)


def demo_beat(number):
    def step(screen):
        demo.playing.begin(screen.own)
        for _ in range(number):
            screen.own.memory[demo.playing.DEMO]._go_on()

    return _named(f"demo {number}", step)


def borrowed_by_another(screen):
    table = screen.club.table
    table.change(table.roster.with_exposure("s3", note("exposed.shared")), Actor(seat="s2"))


def lapse(screen):
    screen.ui.access.lapse()
