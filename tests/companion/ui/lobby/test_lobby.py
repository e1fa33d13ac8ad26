import pytest

from companion import seating
from companion.games.registry import PACKS
from companion.ui import theme
from companion.ui.player_colours import player_colours
from tests.support.parlour import HOST
from tests.support.visitors import ZH
from tests.support.wire import walk


def test_a_swap_ends_when_its_player_sits_out(local):
    host, (first, *_) = local.host(), local.seat(4)
    prompt = ZH("lobby.swap_with", name=first.name)
    host.tap("s1", "people.move").see(prompt)
    first.tap("s1", "sit_out")
    assert prompt not in host.text
    assert host.tap("s3").find("make_first")
    assert list(local.table.roster.names) == ["s1", "s2", "s3", "s4"]
    first.tap("people.come_back")
    assert prompt not in host.tap("close").text
    host.tap("s1", "people.move", "s3")
    assert list(local.table.roster.names) == ["s3", "s2", "s1", "s4"]


def test_the_question_about_sends_comes_once_whatever_other_option_was_changed(local):
    host, _ = local.host(), local.seat(3)
    host.tap("lobby.settings", "fs.options.characters_none", "extra", "fewer", "done", "start").see(
        ZH("fs.options.sends_detail")
    )
    assert not local.table.in_play
    host.tap("fs.options.sends_one")
    assert local.table.history.state.options.sends == "one"
    host.tap("menu", "menu.abandon", "ok", "lobby.settings", "fs.options.lure_self", "done", "start")
    assert local.table.in_play


def test_choosing_the_sends_in_the_options_answers_the_question(local):
    host, _ = local.host(), local.seat(3)
    host.tap("lobby.settings", "fs.options.sends_any", "fs.options.characters_none", "done", "start")
    assert local.table.in_play


def test_a_pin_is_set_in_the_lobby(local):
    [phone] = local.seat(1)
    local.run(seating.add_phoneless, local.table, HOST, "小明")
    phone.tap("s2", "pin").type("2468").tap("ok").see(ZH("note.pin_set", who="小明"))
    assert local.table.roster.seat("s2").pin == "2468" and not phone.find("pin")


@pytest.mark.parametrize("size", [(360, 640), (568, 320), (1280, 720)])
def test_a_host_picks_any_box_in_the_lobby_itself(local, size):
    host, [guest] = local.host(size=size), local.seat(1)
    for game in reversed(PACKS):
        host.tap(f"game-{game}")
        assert local.table.roster.game == game and not guest.find(f"game-{game}")


@pytest.mark.parametrize("size", [(360, 640), (1280, 720)])
def test_an_empty_table_says_what_the_app_does_until_somebody_comes(local, size):
    host = local.host(size=size).see(ZH("demo.pitch"))
    assert host.find("demo") and host.find("names") and ZH("invite.qr") in host.text
    local.seat(1)
    assert not host.find("demo") and ZH("demo.pitch") not in host.text


def test_the_table_screen_shows_the_code_and_each_name_in_its_colour(local):
    host, _ = local.host(), local.seat(9)
    texts = {each.get("value"): each for each in walk(host.sync().page) if each["_c"] == "Text"}
    colours = player_colours(local.table.roster.names)
    assert any(each.get("value") == local.code and each["size"] == theme.DISPLAY for each in walk(host.page))
    for seat, name in local.table.roster.names.items():
        assert texts[name]["color"] == colours[seat].bright and texts[name]["size"] >= theme.BODY


def test_start_at_an_empty_table_asks_for_names_and_goes_on(local):
    host = local.host().tap("game-zailin", "start").type("甲 乙 丙").tap("ok")
    assert local.table.in_play and host.find("i-am")


def test_a_host_who_was_asleep_is_asked_and_can_object(local):
    host, (one, two, _) = local.host(), local.seat(3)
    host.hang_up()
    one.see(ZH("new_host.away")).tap("new-host", "stand")
    two.see(ZH("note.host_sought", who=one.name)).tap("agree")
    one.see(ZH("new_host.seconded", name=one.name, minutes=2))
    host.enter(host.route).see(ZH("note.host_sought", who=one.name)).tap("oppose")
    assert one.see(ZH("note.host_opposed", who=one.name)).find("stand")
