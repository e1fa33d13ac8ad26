import pytest

from companion.tables import evening, replay
from companion.tables.table import Table
from rules.core.model import Refusal
from rules.intel import commands as c
from rules.intel.tracking.corrections import CorrectIntel
from tests.support import rounds, stories
from tests.support.local import NAMES
from tests.support.rounds import HOST
from tests.support.wire import walk

OPENING = "身份全部亮开"


@pytest.fixture(autouse=True)
def slow_clock(monkeypatch):
    """A replay stands still, and any two taps count as made together."""
    monkeypatch.setattr(replay, "FRAME_SECONDS", 600)
    monkeypatch.setattr(replay, "TOGETHER_SECONDS", 600)


@pytest.fixture
def phones(local):
    return local.seat(5)


@pytest.fixture
def sides(local, phones):
    names = local.table.roster.names
    seats = local.run(stories.spy_story, local.table, "fengsheng")
    return {identity: [names[each] for each in theirs] for identity, theirs in seats.items()}


def start(wire):
    return wire.tap("evening.recap", "replay").see(OPENING)


def is_watching(wire):
    return wire.find("replay-next") is not None


def cues(wire):
    return [[cue["kind"] for cue in each["cues"]] for each in wire.sync().signals if each.get("cues")]


def test_everyone_watches_each_turn_and_then_the_win(local, phones, sides):
    (spy, victim, *_), (winner, *_) = sides["underground"], sides["bureau"]
    screen, written = local.host(), local.table.store.db.total_changes
    start(phones[1]).tap("replay-next")
    for wire in (screen, *phones):
        wire.see(f"{victim} 传给 {spy} 一张红情报", "潜伏战线", "军情处")
    phones[1].tap(*["replay-next"] * 5)
    screen.see(f"{victim} 死于 {spy} 之手")
    phones[1].tap(*["replay-next"] * 5)
    for wire in (screen, *phones):
        wire.see("军情处胜利", f"{winner} 集齐了三张蓝色情报", "从头播放")
    screen.tap("replay-end")
    assert not any(map(is_watching, (screen, *phones)))
    assert local.table.store.db.total_changes == written


def test_two_people_who_tap_together_move_it_one_turn_and_pause_it_once(local, phones, sides):
    start(phones[0])
    for key, after in (("replay-play", (0, False)), ("replay-next", (1, False))):
        buttons = [(each, each.find(key)) for each in phones[:2]]
        for wire, button in buttons:
            wire.tap_once(button)
            assert not wire.is_doubted
        assert local.table.replay.position[1:] == after


def test_people_who_tap_one_after_the_other_each_move_it(local, phones, sides, monkeypatch):
    monkeypatch.setattr(replay, "TOGETHER_SECONDS", 0)
    start(phones[0]).tap("replay-next")
    phones[1].tap("replay-next")
    assert local.table.replay.frame == 2
    phones[2].tap(*["replay-previous"] * 3)
    assert local.table.replay.frame == 0


def test_it_plays_to_the_win_by_itself_and_stops_there(local, phones, sides, monkeypatch):
    monkeypatch.setattr(replay, "FRAME_SECONDS", 0.01)
    phones[0].tap("evening.recap", "replay")
    phones[1].see("从头播放")
    assert not local.table.replay.position.is_playing
    monkeypatch.setattr(replay, "FRAME_SECONDS", 600)
    phones[1].tap("replay-play").see(OPENING, "暂停")


def test_a_late_or_reloaded_screen_joins_where_it_is_with_no_motion(local, phones, sides):
    start(phones[0]).tap("replay-next", "replay-next")
    line = f"{sides['bureau'][1]} 传给 {sides['bureau'][0]} 一张蓝情报"
    phones[1].enter(phones[1].route).see(line)
    screen = local.host().see(line)
    assert not cues(screen)
    phones[0].tap("replay-next")
    assert cues(screen) == [["plan", "fly"]]
    phones[0].tap("replay-previous")
    assert len(cues(screen)) == 1 and not cues(phones[1])


def test_a_phone_can_leave_and_come_back_while_the_rest_watch_on(local, phones, sides):
    start(phones[0])
    phones[1].tap("back")
    phones[0].tap("replay-next")
    assert not is_watching(phones[1]) and is_watching(phones[2])
    phones[1].tap("evening.recap", "replay.rejoin").see("传给")


def test_it_waits_under_a_page_that_is_being_typed_in(local, phones, sides):
    def field():
        return next(each["_i"] for each in walk(phones[1].sync().page) if each["_c"] == "TextField")

    phones[1].tap("lookup").type("锁定")
    typing_in = field()
    start(phones[0]).tap("replay-next")
    assert field() == typing_in and not is_watching(phones[1])
    phones[1].tap("back").see("传给")


@pytest.mark.parametrize(
    "move",
    [
        lambda table: table.undo_or_redo(HOST, table.history.undo),
        lambda table: table.start(HOST, table.roster.round),
        lambda table: table.to_lobby(HOST, table.roster.round),
    ],
    ids=["undo", "again", "lobby"],
)
def test_it_ends_when_the_table_moves_on(local, phones, sides, move):
    start(phones[0])
    running = local.table.replay
    local.run(move, local.table)
    assert local.table.replay is None and not running.position.is_playing
    assert not any(map(is_watching, phones))


def test_nothing_of_it_is_offered_or_sent_until_everything_is_opened(local, phones, sides):
    table, finished = local.table, local.table.roster.round
    _, recap = local.run(evening.recap, table, finished)
    stale = phones[0].tap("evening.recap").find("replay")
    local.run(table.undo_or_redo, HOST, table.history.undo)
    assert table.history.state.stage == "declared"
    screen = local.host()
    phones[0].tap_once(stale)
    for attempt in (
        lambda: table.start_replay(HOST, finished, recap, 9),
        lambda: evening.recap(table, finished),
    ):
        with pytest.raises(Refusal):
            local.run(attempt)
    assert table.replay is None
    assert not any(wire.find("replay") or is_watching(wire) for wire in (screen, *phones))
    assert not any(word.encode() in b"".join(screen.frames) for word in (OPENING, "回放"))


def test_it_follows_corrected_intel_and_a_corrected_result(local, phones):
    table = local.table

    def play():
        rounds.dealt(table)
        table.play(HOST, c.RecordIntel(seat="s2", intel="red", sender="s1"))
        card = table.history.state.deliveries[0]
        table.play(HOST, CorrectIntel(was=card, now=card.but(to="s3", intel="blue")))
        table.play(HOST, c.EndByHand(winners=("s1",)))
        evening.correct(table, HOST, table.roster.round, {"s4"}, False)

    local.run(play)
    phones[0].tap("recap", "replay", "replay-next").see(f"{NAMES[0]} 传给 {NAMES[2]} 一张蓝情报")
    assert "红情报" not in phones[0].text
    phones[0].tap("replay-next").see("已更正", f"赢家：{NAMES[3]}")


def test_an_earlier_game_is_replayed_on_one_screen_alone(local, phones, sides):
    earlier = local.table.roster.round
    local.run(Table.to_lobby, local.table, HOST, earlier)
    phones[0].tap("menu", "evening.title", f"game-{earlier}", "replay").see(OPENING)
    phones[0].tap("replay-next").see("传给")
    assert local.table.replay is None and not is_watching(phones[1])
    phones[0].tap("replay-end").see("谁是谁")


@pytest.mark.parametrize("leave", [lambda wire: wire.tap("back"), lambda wire: wire.signal("back", None)])
def test_a_screens_own_replay_stops_when_it_is_left(local, phones, sides, monkeypatch, leave):
    earlier, played, play = local.table.roster.round, [], replay.Replay.play
    monkeypatch.setattr(replay.Replay, "play", lambda own: (played.append(own), play(own)))
    local.run(Table.to_lobby, local.table, HOST, earlier)
    phones[0].tap("menu", "evening.title", f"game-{earlier}", "replay").see(OPENING)
    assert played[0].position.is_playing
    leave(phones[0])
    phones[0].see("谁是谁")
    assert not played[0].position.is_playing


@pytest.mark.parametrize("game", ["zailin", "diezhan"])
def test_the_later_boxes_replay_on_every_shape_of_screen(local, phones, game):
    local.run(stories.spy_story, local.table, game)
    screens = [local.host(size=size) for size in ((1280, 720), (768, 1024), (568, 320))]
    start(phones[0])
    for _ in range(local.table.replay.length - 2):
        phones[0].tap("replay-next")
        assert all("回合 · " in each.text for each in screens)
    phones[0].tap("replay-next")
    assert all(each.see("集齐了三张蓝色情报") for each in screens)
