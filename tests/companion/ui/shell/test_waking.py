"""What a screen shows when nobody has been looking at it."""

import gc

from companion.flet_bridge.tree import Mounted
from tests.support.games import deal, record
from tests.support.labels import Label
from tests.support.visitors import ZH, ask_for, dealt
from tests.support.wire import words


def lent(local):
    host, (lender, other) = local.host(), local.seat(2)
    host.tap("people.title", "people.add").type("小明").tap(
        "ok", "back", "lobby.settings", "fs.options.characters_none", "fs.options.sends_any", "done", "start"
    )
    return lender.tap_seat("小明").tap("lend-s3").see("现在是 小明 在看"), other


def test_a_lent_phone_that_sleeps_asks_to_be_handed_back(local):
    lender, _ = lent(local)
    lender.signal("cover", True)
    for screen in (lender.sync().text, lender.enter(lender.route).text):
        assert f"请把手机还给 {lender.name}" in screen and "按住看身份" not in screen
    lender.tap(Label("loan.mine", name=lender.name)).see("按住看身份")


def test_a_phone_hears_once_what_was_announced_while_it_slept(local):
    lender, sleeper = lent(local)
    sleeper.sync().hang_up()
    lender.tap("loan.give_back").tap_seat("小明").tap("lend-s3", "loan.give_back", "take-red")
    announced = ZH("note.borrowed", who="小明")
    assert announced in sleeper.enter(sleeper.route).text
    assert announced not in sleeper.enter(sleeper.route).text


def test_a_death_is_announced_at_once_and_never_after_it_is_undone(local):
    host, (victim, sleeper, *others) = local.host(), local.seat(5)
    deal(host, [victim, sleeper, *others], ["福尔摩斯"] * 5)
    sleeper.sync().hang_up()
    record(others[0], victim.name, *["black"] * 3)
    host.tap("fs.pending.confirm_death")
    died = ZH("note.fs.killed", who=victim.name, whom=others[0].name)
    for each in (host, victim, *others):
        assert died in each.text.splitlines()
    host.tap("undo", "log.undo_anyway")
    assert died not in sleeper.enter(sleeper.route).text.splitlines()


def asking(local):
    host, (asker, second, third) = local.host(), local.seat(3)
    deal(host, [asker, second, third], ["老鬼"] * 3)
    return asker.tap("ask", second.name, "intercept"), second, third


def test_a_half_entered_question_outlives_a_sleep_until_it_is_closed(local):
    asker, second, third = asking(local)
    asker.enter(asker.route).see(f"情报归{second.name}")
    assert "截获" not in second.enter(second.route).text
    asker.tap(third.name, "counter").enter(asker.route).see("被识破")
    asker.tap(third.name, "more", "fs.pad.character", "柒佰", "back")
    assert "被识破" not in asker.enter(asker.route).text


def test_a_question_that_the_game_has_left_behind_offers_to_catch_up(local):
    asker, second, _ = asking(local)
    asker.hang_up()
    second.tap("turn", "end-unsent")
    asker.enter(asker.route).see("牌局已经变了").tap("carry_over").see(
        f"{second.name} 的回合", "是情报的传出者"
    )


def test_a_face_down_skill_that_is_being_aimed_covers_itself(local):
    phones = local.seat(3)
    deal(local.host(), phones, ["闪灵", "老鬼", "老枪"])
    phones[1].tap("seat-s2", "red").tap("resume", "menu", "guide")
    phones[0].tap("skills", "snipe", "fs.use").see("对谁用狙击").signal("cover", True)
    assert "狙击" not in phones[0].text


def test_the_character_picker_looks_the_same_whichever_was_chosen(local):
    phones = local.seat(3)
    local.host().tap("start", "fs.options.sends_any")

    def look(phone, character):
        phone.tap("choose", character, "fs.choose.again")
        return [(words(button), button["style"]) for button in phone.buttons()]

    assert look(phones[0], "老鬼") == look(phones[1], "闪灵")


def test_a_newcomer_who_asked_for_the_wrong_seat_can_still_sit_down(local):
    local.seat(1)
    newcomer, _ = ask_for(local, "s1")
    assert 'name="name"' in newcomer.http.get(f"/j/{local.code}").text
    newcomer.sit(local.code, "新人")
    assert local.table.roster.requests == ()


def test_a_closed_screen_frees_its_controls_without_the_collector(local):
    _, (phone, *_) = dealt(local, 3)

    def nodes():
        return sum(type(each) is Mounted for each in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before = nodes()
        for _ in range(20):
            phone.enter(phone.route).sync()
        assert nodes() < 1.5 * before
    finally:
        gc.enable()
