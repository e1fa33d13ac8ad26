"""再临 and 谍战篇 on the record's screens."""

import itertools
import re
from datetime import datetime

import pytest

from companion import seating
from companion.text import Text, catalogue
from rules.core.model import Actor
from rules.intel import commands as c
from tests.support.later_boxes import HOST, IN_ORDER, dealt, give, play, start
from tests.support.local import NAMES, Local
from tests.support.one_device import one_device
from tests.support.scenes import Clock

pytestmark = pytest.mark.slow
FIRST_BOX_ONLY = re.compile("打酱油|军情处|Drifter|潜伏角色|风度|三张手牌|卧底")


def state(local):
    return local.table.history.state


def held(phone):
    text = phone.hold().text
    phone.hold(False)
    return text


def simple_page(local, phone):
    return phone.http.post(f"/t/{local.code}/simple/secret").text


def test_every_rewording_stands_for_a_sentence_and_needs_no_other_arguments():
    reworded = {key: words for key, words in catalogue().items() if "@" in key}
    assert len(reworded) > 50
    for key, words in reworded.items():
        fields = set(re.findall(r"{\w+}", "".join(catalogue()[key.partition("@")[0]])))
        assert set(re.findall(r"{\w+}", "".join(words))) <= fields, key


@pytest.mark.parametrize(
    ("game", "characters", "third"),
    [
        ("zailin", "old_gun holmes viper thief beauty", "特工"),
        ("diezhan", "old_han aurora xiaojiu wang_kui hihara", "神秘人"),
    ],
)
def test_each_box_has_its_own_words_from_the_deal_to_the_scores(local, monkeypatch, game, characters, third):
    host, *_, last = dealt(local, monkeypatch, game, characters)
    seen = [held(last), simple_page(local, last)]
    assert all(third in each for each in seen)
    for taps in (
        ["fs.setup.title"],
        ["skills", "claim"],
        ["skills", "fs.identity.here"],
        ["skills", "notebook", "about-s1", "probe", "discard"],
        ["skills", "notebook", "notebook-more"],
        ["seat-s5", "fs.record.more", "out"],
    ):
        seen.append(last.tap(*taps).text)
        last.enter(last.route)
    last.tap("skills", "claim", "fs.claim_yes")
    seen.append(host.text)
    host.tap("fs.claim_stands", "fs.open_all").see(f"{third}胜利")
    seen += [host.tap("evening.recap").text, last.tap("scores").text]
    assert third in seen[-1] and third in seen[-2]
    found = {word for text in seen for word in FIRST_BOX_ONLY.findall(text)}
    assert found == ({"三张手牌"} if game == "diezhan" else set())


@pytest.mark.parametrize("status", ["out", "leave", "forfeit"])
@pytest.mark.parametrize(
    ("game", "characters"),
    [("zailin", "old_gun holmes viper thief beauty"), ("diezhan", "old_han aurora xiaojiu wang_kui hihara")],
)
def test_a_recap_draws_every_way_out(local, monkeypatch, game, characters, status):
    host, *_ = dealt(local, monkeypatch, game, characters)
    play(local, c.SetStatus(seat="s2", status=status))
    for pending in state(local).pending:
        play(local, c.Confirm(pending=pending.id, killers={"s2": ()}, turn="s1"), by=Actor(seat="s2"))
    play(local, c.EndByHand(winners=("s1",)))
    fate = Text("zh")(f"fs.recap.{state(local).player('s2').status}", name=NAMES[1])
    assert state(local).player("s2").status != "alive" and fate in host.tap("evening.recap").text


def test_a_first_box_game_keeps_its_own_names_at_another_boxs_table(local, monkeypatch):
    host, *_ = phones = dealt(local, monkeypatch, "fengsheng", "old_gun holmes dai_li", sends="any")
    play(local, c.EndByHand(winners=("s3",)))
    local.run(local.table.to_lobby, HOST, local.table.roster.round)
    dealt(local, monkeypatch, "diezhan", "old_han aurora xiaojiu", phones=phones)
    assert "打酱油的" in host.tap("menu", "evening.title").text and "神秘人" not in host.text
    assert "打酱油的" in host.tap(re.compile("风声再临 ·")).text and "神秘人" not in host.text


def test_expansions_bring_their_characters_and_their_two_colour_card(local):
    host, [phone, *_] = local.host(), local.seat(4)
    host.tap("lobby.settings", "boxes.which", "box_diezhan", "old_villa").see(
        "两个阵营同赢", "搅局者、清道夫"
    )
    host.tap("done", "lobby.start")
    assert "哑炮" in phone.tap("choose").text and "池镜海" not in phone.text and "不一样" not in phone.text
    host.tap("deal", "fs.choose.deal_anyway")
    assert phone.enter(phone.route).tap("seat-s2", "fs.record.two_colour").find("red_blue")


def test_three_players_of_zailin_are_told_of_the_left_over_card_and_their_odds_count_it(local, monkeypatch):
    phone, *_ = dealt(local, monkeypatch, "zailin", "old_gun holmes thief")
    phone.tap("skills", "notebook", "about-s2").see("潜伏 0、军情 1/3、特工 2/3")


def test_what_a_seat_is_shown_is_its_own_and_counts_in_its_odds(local, monkeypatch):
    one, two, three, *_ = dealt(local, monkeypatch, "zailin", "old_gun holmes thief director viper")
    three.tap("skills", "show-to", "s2", "fs.show.yes")
    assert "陳曉東 看了 小美😀 的身份" in one.text and "军情" not in one.text + two.text
    assert "军情" in two.tap("look").text and two.tap("cover").find("look") is None
    two.tap("skills", "notebook", "about-s3").see("军情 1、")
    one.tap("skills", "notebook", "about-s3").see("军情 1/2")


@pytest.mark.parametrize("taps", [["draw"], ["real", "beauty"]])
def test_perfume_reads_her_spare_mission_under_her_thumb(local, monkeypatch, taps):
    perfume, other, *_ = dealt(local, monkeypatch, "zailin", "perfume old_gun thief")
    perfume.tap("opening", *taps)
    assert "绝密任务（大美女的）" in held(perfume) and "大美女" in simple_page(local, perfume)
    assert "大美女" not in other.text + perfume.text and other.find("notice") is None


def test_a_skill_turns_its_state_character_and_shows_the_identity_that_it_says(local, monkeypatch):
    beret, other, _ = dealt(local, monkeypatch, "zailin", "beret old_gun thief")
    beret.tap("skills", "lone_rider", "fs.use")
    assert "贝雷帽" in other.text and "潜伏" not in other.text
    beret.tap("skills", "narrow_escape", "fs.use")
    assert (state(local).player("s1").face_up, state(local).player("s1").revealed) == (False, True)


def test_a_dead_old_ghost_alone_is_asked_and_stays_hidden(local, monkeypatch):
    host, ghost, other, *_ = dealt(local, monkeypatch, "zailin", "old_gun old_ghost thief holmes viper")
    give(local, "s2", "black", "black", "black")
    assert "请先选出是谁造成的" in other.tap("fs.pending.confirm").text
    other.tap("s1", "s3", "s1", "fs.pending.confirm").see("等 陳曉東 决定")
    assert state(local).exits[0].killers == ("s3",) and host.find("keep") is None
    ghost.tap("keep")
    assert "潜伏" not in other.see("有人因此完成任务吗").text


def test_carry_on_survives_a_sleep_and_the_odds_follow_the_card(local, monkeypatch):
    heir, other, _, _, dead = dealt(
        local, monkeypatch, "diezhan", "gu_xiaomeng old_han aurora xiaojiu hihara"
    )
    give(local, "s5", "black", "black", "black")
    dead.tap("fs.pending.confirm", "no-rescue")
    heir.tap("skills", "fs.turn_up", "ok", "look").see("篡夺者")
    heir.enter(heir.route).tap("look", "take")
    assert "篡夺者" in held(heir) and "没有身份" in held(dead) and not re.search("篡夺者|神秘人", other.text)
    heir.tap("skills", "notebook", "about-s2").see("潜伏战线 1/3、特工机关 2/3、神秘人 0")
    other.tap("skills", "notebook", "about-s1").see("神秘人 1/4")


def test_a_dying_successor_takes_a_new_character_and_is_saved(local, monkeypatch):
    host, own, _ = dealt(
        local, monkeypatch, "diezhan", "old_han sp_duanmu_jing aurora", expansions=("iron_house",)
    )
    give(local, "s2", "red", "black", "black", "black")
    own.tap("fs.pending.confirm", "skills", "successor", "fs.use", "han_mei")
    host.tap("fs.pending.confirm")
    assert (state(local).dying, state(local).player("s2").intel) == ((), ("red",))
    assert state(local).player("s2").character == "han_mei" and "韩梅" not in host.text


def test_one_screen_serves_a_whole_table_through_a_death_and_a_legacy(local, monkeypatch):
    phone = one_device(local, monkeypatch)
    local.run(seating.add_names, local.table, HOST, "甲 乙 丙 丁")
    monkeypatch.setattr("companion.tables.table.fresh_draws", lambda: IN_ORDER)
    start(local, "diezhan")
    for character in ("gu_xiaomeng", "old_han", "aurora", "hihara"):
        phone.tap("i-am", character).hold().hold(False).tap("pass-on")
    assert "两方都赢" in phone.tap("fs.setup.title").text
    phone.tap("done", *["seat-s3", "black"] * 3, "fs.pending.confirm", "no-rescue")
    phone.tap("seat-s1", "fs.record.more", "fs.turn_up", "ok", "notice", "people.lend")
    assert "篡夺者" not in phone.text
    phone.tap("fs.skills", "carry_on", "fs.use").see("篡夺者").tap("leave")
    assert not state(local).legacies and state(local).player("s1").identity == "underground"


# The traffic test. Seat 1 listens, alive, and so does seat 2, which dies; the others' secrets change.
WORLDS = {
    "zailin": [
        (IN_ORDER, "old_gun holmes old_ghost viper perfume beauty"),
        ((0, 1, 5, 4, 3, 2, *range(127, 5, -1)), "old_gun holmes old_ghost emei_peak perfume beauty"),
    ],
    "diezhan": [
        (IN_ORDER, "old_han aurora han_mei xiaojiu li_xing wang_kui"),
        ((0, 1, 5, 4, 3, 2, *range(127, 5, -1)), "old_han aurora gu_xiaomeng shang_yu lian_yuan wang_kui"),
    ],
}


def overhear(app, monkeypatch, game, draws, characters):
    clock = Clock(monkeypatch)
    phones = dealt(app, monkeypatch, game, characters, draws)
    listeners = [*phones[:2], app.host()]
    for each in listeners:
        each.signals.clear()
        del each.enter(each.route).frames[:-1]

    def hear():
        """One frame for each change, and no tap in doubt, however fast the machine is."""
        for each in listeners:
            each.sync()
        clock.wait(60)

    def step(phone, *taps):
        for tap in taps:
            phone.tap_once(tap)
            hear()

    hear()
    _, _, third, fourth, fifth, sixth = phones
    for victim in ("s3", "s2"):
        for _ in range(3):
            give(app, victim, "black")
            hear()
        step(
            sixth,
            *["s1"] * (game == "zailin"),
            "fs.pending.confirm",
            *["pass-rescue"] * (len(state(app).living) * (game == "diezhan")),
        )
        if game == "zailin" and victim == "s3":
            step(third, "keep")
            step(fifth, "opening", "draw")
            step(phones[0], "fs.pending.confirm")
    step(fourth, "skills", "show-to", "s5", "fs.show.yes")
    step(fifth, "look", "cover")
    step(
        sixth,
        "seat-s4",
        "red",
        "seat-s4",
        "blue",
        "seat-s6",
        "fs.record.more",
        "leave" if game == "zailin" else "out",
        "ok",
    )
    step(phones[0], "fs.pending.confirm")
    assert [each.seat for each in state(app).living] == ["s1", "s4", "s5"]
    for each in phones[:2]:
        step(each, "skills", "notebook", "cover", "log")
    pages = [simple_page(app, each) for each in phones[:2]]
    for _ in range(3):
        give(app, "s1", "red")
        hear()
    pending = state(app).pending[0].id
    play(app, c.Confirm(pending=pending, turn=state(app).turn), by=Actor(seat="s1"))
    hear()
    frames, signals = [each.frames for each in listeners], [each.signals for each in listeners]
    return [each.identity for each in state(app).players], frames, signals, pages


@pytest.mark.parametrize("game", WORLDS)
def test_traffic_is_the_same_whatever_the_others_hold_the_dead_included(
    runtime, tmp_path, monkeypatch, unthrottled, game
):
    monkeypatch.setattr(
        "companion.web.network.Addresses.link",
        lambda self, path: f"http://127.0.0.1{'' if path else f':{self.port}'}{path}",
    )
    monkeypatch.setattr("companion.ui.ui.TOAST_SECONDS", 1e4)
    monkeypatch.setattr("companion.ui.ui.Ui.local_time", lambda self, at: datetime(2000, 1, 1))
    runs = []
    for number, world in enumerate(WORLDS[game]):
        letters = itertools.cycle("SAME2")
        monkeypatch.setattr("secrets.choice", lambda _, letters=letters: next(letters))
        (folder := tmp_path / str(number)).mkdir()
        app = Local(folder, runtime)
        try:
            runs.append(overhear(app, monkeypatch, game, *world))
        finally:
            app.stop()
    (identities, *heard), (other_identities, *other_heard) = runs
    assert identities[:2] == other_identities[:2] and identities[2] != other_identities[2]
    assert all(len(frames) > 15 for frames in heard[0]) and heard == other_heard
    played = [{cue["kind"] for each in signals for cue in each.get("cues", ())} for signals in heard[1]]
    assert played[0] | played[1] == {"glow"} and {"fly", "light", "death", "declare"} <= played[2]
