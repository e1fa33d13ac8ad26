"""Unfinished work outlives a sleep, Back and a restart, and belongs to one browser."""

import pytest

from companion.access import drafts
from companion.text import Text
from rules.core.model import Actor, Refusal
from tests.support.games import deal
from tests.support.local import NAMES
from tests.support.wire import Wire, walk

ZH = Text("zh")
HALF = "写到一半"
FORMS = {
    "ruling": ["write_fengsheng"],
    "skill": ["cards", "flash", "snipe"],
    "mission": ["cards", "old_gun", "mission"],
    "character": ["cards", "add"],
    "new skill": ["cards", "add", "fs.editor.add_skill"],
    "new mission": ["cards", "add", "mission"],
}


@pytest.fixture(autouse=True)
def no_timer(monkeypatch):
    monkeypatch.setattr(drafts, "TYPING_SECONDS", 3600)


def typed(phone):
    return [each.get("value", "") for each in walk(phone.sync().page) if each["_c"] == "TextField"]


def writing(host, form):
    return host.tap("menu", "house.title", *FORMS[form])


def swipe_back(phone):
    while not phone.find("menu"):
        phone.signal("back")
    return phone


def on_disk(local):
    return local.run(lambda: [row[0] for row in local.hall.store.db.execute("SELECT draft FROM drafts")])


@pytest.mark.parametrize("form", FORMS)
def test_a_half_written_form_outlives_a_sleep_and_back(local, form):
    host, other = writing(local.host(), form).type(HALF), local.host()
    assert typed(host.enter(host.route))[0] == HALF
    assert typed(swipe_back(host).enter(host.route)) == []
    assert HALF not in typed(writing(other.enter(other.route), form))
    assert typed(writing(host, form))[0] == HALF


def test_a_draft_ends_when_it_is_saved_or_discarded(local):
    host = writing(local.host(), "ruling").type("迟到", "标题").tap("back").see(ZH("drafts.kept"))
    host.tap("write_fengsheng").see(ZH("drafts.resumed")).type("发牌", "正文").tap("save")
    assert [(each.title, each.text) for each in local.table.house.rulings] == [("迟到", "发牌")]
    assert typed(host.tap("write_fengsheng")) == ["", ""]
    host.tap("back", "迟到").type("改了", "正文").tap("back", "迟到", "discard")
    assert typed(host.tap("迟到")) == ["迟到", "发牌"]
    assert on_disk(local) == []


def test_a_character_comes_back_whole_and_is_saved(local):
    host = (
        writing(local.host(), "character").type("报童").tap("woman", "mission", "condition", "intel", "extra")
    )
    host.tap("back", "fs.editor.add_skill").type("号外", "技能名").type("看牌", "技能描述").tap("automatic")
    host.enter(host.route).tap("save", "mission", "save", "save")
    new = local.table.house.box("fengsheng").characters[-1]
    assert (new.name.zh, new.genders, new.mission.count) == ("报童", ("woman",), 4)
    assert [(skill.name.zh, skill.kind) for skill in new.skills] == [("号外", "automatic")]


def test_typing_reaches_the_disk_in_one_write_and_no_other_screen(local):
    host, (player,) = writing(local.host(), "ruling"), local.seat(1)
    frames, writes = len(player.sync().frames), local.hall.store.db.total_changes
    for length in range(1, len(HALF) + 1):
        host.type(HALF[:length])
    assert on_disk(local) == []
    local.run(drafts._time_to_save, local.table)
    assert HALF in on_disk(local)[0] and local.hall.store.db.total_changes == writes + 1
    assert len(player.sync().frames) == frames


def test_a_draft_that_the_disk_refuses_still_outlives_a_sleep(local, monkeypatch):
    def refuse(*_):
        raise Refusal("save_failed")

    monkeypatch.setattr(local.hall.store, "put_draft", refuse)
    host = writing(local.host(), "ruling").type(HALF).tap("back")
    assert typed(writing(host.enter(host.route), "ruling"))[0] == HALF


@pytest.mark.parametrize(
    "stored", ["{", '{"x": {"kind": "unheard of", "data": 1}}', '{"x": {"kind": "ruling", "data": {}}}']
)
def test_a_draft_that_cannot_be_read_stops_nothing(local, stored):
    host = local.host()
    (device,) = local.table.roster.members

    def spoil():
        with local.hall.store.saving():
            local.hall.store.put_draft(local.code, device, stored)

    local.run(spoil)
    assert host.enter(host.route).find("menu")


def test_one_browser_keeps_only_its_newest_drafts_and_only_those_that_fit(local):
    def keep(key, text):
        local.run(drafts.keep, local.table, "device", key, drafts.Kept(kind="ruling", data=text))

    for number in range(drafts.MAX_DRAFTS + 1):
        keep(str(number), "短")
    keep("huge", "长" * drafts.MAX_BYTES)
    assert list(local.run(drafts.drafts_of, local.table, "device")) == [*map(str, range(2, 11))]


def test_a_question_that_was_closed_is_offered_again_until_its_game_ends(local):
    host, players = local.host(), local.seat(3)
    deal(host, players, ["老枪"] * 3)
    _, asker, third = players
    swipe_back(asker.tap("ask", third.name, "intercept"))
    assert "· 截获" not in asker.tap("ask").text
    asker.tap("resume").see(f"情报归{third.name}").hang_up()
    local.run(local.table.to_lobby, host_actor := Actor(host=True), local.table.roster.round)
    local.run(local.table.start, host_actor, None)
    assert "截获" not in asker.enter(asker.route).text


def test_a_borrower_neither_sees_the_lenders_draft_nor_leaves_one(local):
    host, (lender, other) = local.host(), local.seat(2)
    host.tap("people.title", "people.add").type("小明").tap(
        "ok", "back", "lobby.settings", "fs.options.characters_none", "fs.options.sends_any", "done", "start"
    )
    lender.tap("ask", other.name, "burn", other.name)
    second_tab = local.wire()
    second_tab.http.cookies = lender.http.cookies
    swipe_back(second_tab.open(lender.route)).tap_seat("小明")
    lender.tap(other.name, "burn", "小明")
    kept = on_disk(local)
    assert '"is_open":true' in kept[0]
    second_tab.tap("lend-s3").see("现在是 小明 在看")
    for tab in (lender, second_tab):
        assert "烧毁" not in tab.text + tab.enter(tab.route).text
    assert on_disk(local) == kept


@pytest.mark.slow
def test_a_question_and_a_ruling_outlive_a_killed_server(server):
    host = Wire(server.direct).open(server.host_path)
    _, asker, third = players = [Wire(server.direct).sit(server.code, name) for name in NAMES[:3]]
    deal(host, players, ["老枪"] * 3)
    writing(host, "skill").type(HALF).tap("back")
    asker.tap("ask", third.name, "more", "fs.pad.character", "柒佰", "lock", asker.name, "fs.ask.then")
    before = asker.tap(third.name, "intercept").see("敏锐", f"情报归{third.name}").text
    server.kill()
    server.start()
    assert asker.enter(asker.route).text == before
    assert typed(writing(host.enter(host.route), "skill")) == [HALF]
    asker.tap("fs.ask.apply").see("按住看身份")
    for each in (host, *players):
        each.close()
