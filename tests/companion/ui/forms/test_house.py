import pytest

from companion.house.model import House, HouseRuling
from rules.core.model import Actor
from rules.fengsheng.edition import Fengsheng
from tests.support.games import deal
from tests.support.wire import Wire, walk

pytestmark = pytest.mark.slow

PRINTED = House().box("fengsheng")


def rules_page(phone):
    return phone.tap("menu", "house.title")


def write(phone, title, text, game="fengsheng"):
    return phone.tap(f"write_{game}").type(title, "标题").type(text, "正文").tap("save")


@pytest.fixture
def host(local):
    return rules_page(local.host())


def character(local, id):
    return local.table.house.box("fengsheng").character(id)


def test_a_ruling_is_written_changed_and_deleted_in_view_of_everyone(local, host):
    reader = rules_page(*local.seat(1))
    write(host, " 神殿先挨打 ", "先扣神殿。\n再扣神灵。", "shenling")
    assert local.table.house.rulings == (
        HouseRuling(game="shenling", title="神殿先挨打", text="先扣神殿。\n再扣神灵。"),
    )
    reader.see("先扣神殿。\n再扣神灵。")
    host.tap("神殿先挨打").type("<b>{都扣}</b>", "正文").tap("save")
    reader.see("神殿先挨打", "<b>{都扣}</b>")
    host.tap("神殿先挨打", "delete", "cancel", "delete", "house.delete").see("写一条裁定")
    assert local.table.house == House() and "神殿先挨打" not in reader.text


@pytest.mark.parametrize(
    ("title", "message"),
    [
        ("", "标题不能为空"),
        ("长" * 61, "标题最多 60 个字"),
        ("惩罚", "「惩罚」重复了"),
        ("a\x1b[2J", "U+001B"),
    ],
)
def test_a_bad_ruling_is_told_why_and_keeps_its_text(local, host, title, message):
    write(host, "惩罚", "请喝奶茶")
    write(host, title, "写了很久的正文").see(message)
    assert len(local.table.house.rulings) == 1
    host.type("另一条", "标题").tap("save")
    assert local.table.house.rulings[1].text == "写了很久的正文"


def test_many_rulings_are_paged_and_each_can_be_changed(local, host):
    many = tuple(HouseRuling(game="fengsheng", title=f"第{number}条", text="正文") for number in range(41))
    local.run(lambda: local.hall.set_house(local.table, Actor(host=True), House(rulings=many)))

    def listed():
        return [each.title for each in many if each.title in host.text]

    assert listed() == [each.title for each in many[21:]]
    host.see("更早的 21 条裁定").tap("earlier_fengsheng")
    assert listed() == [each.title for each in many[1:21]]
    host.tap("earlier_fengsheng", "ruling 第0条").type("改过", "正文").sync()
    host.enter(host.route).tap("save").see("更早的裁定", "改过")
    host.tap("ruling 第0条", "delete", "house.delete")
    assert local.table.house.rulings == many[1:]
    assert listed() == [each.title for each in many[1:21]] and not host.find("earlier_fengsheng")


def test_two_hosts_lose_none_of_each_others_words(local, host):
    other = rules_page(local.host())
    write(host, "惩罚", "请喝奶茶").tap("惩罚").type("请吃火锅", "正文")
    write(other, "迟到", "发牌").tap("惩罚", "delete", "house.delete")
    host.tap("save").see("已经删掉", "请吃火锅").tap("keep_mine")
    assert [each.text for each in local.table.house.rulings] == ["发牌", "请吃火锅"]


@pytest.mark.parametrize(("choice", "stays"), [("keep_mine", "我写的"), ("keep_theirs", "他写的")])
@pytest.mark.parametrize(
    ("path", "field"),
    [
        (["惩罚"], "正文"),
        (["cards", "flash", "snipe"], "技能描述"),
        (["cards", "thief", "mission"], "任务描述"),
        (["cards", "报童"], "角色名"),
    ],
)
def test_the_second_host_to_save_chooses_which_stays(local, host, path, field, choice, stays):
    write(host, "惩罚", "请喝奶茶").tap("cards", "add").type("报童")
    host.tap("mission", "condition", "red", "save", "save", "back")
    host.tap(*path).type("我写的", field).sync()
    rules_page(local.host()).tap(*path).type("他写的", field).tap("save")
    host.enter(host.route).tap("save").see("留哪一份", "他写的", "我写的").tap(choice)
    stored = local.table.house.model_dump_json()
    assert [each for each in ("我写的", "他写的") if each in stored] == [stays]
    assert not host.find("save")


@pytest.mark.parametrize("language", ["zh", "en", "zh-Hant"])
def test_a_missions_printed_words_follow_its_condition(local, language):
    local.host(language=language).tap(
        "menu", "house.title", "cards", "old_gun", "mission", "condition", "blue", "save"
    )
    assert character(local, "old_gun").mission.text == (
        "集齐 3 张或更多蓝色情报。",
        "Collect 3 or more blue intel.",
    )


def test_a_skills_kind_has_one_name_in_the_editor_and_the_lookup(host):
    host.tap("cards", "flash").see("狙击（宣言）").tap("lookup").type("闪灵").see("狙击（宣言）")


def test_a_player_reads_everything_and_is_offered_no_edit(local, host):
    write(host, "惩罚", "请喝奶茶").tap("cards", "old_gun", "mission").type("先到两张。").tap("save")
    reader = rules_page(*local.seat(1)).see("请喝奶茶", "老枪的任务：手动宣告", "只有房主可以修改")
    assert [each for each in ("写一条裁定", "惩罚", "从文件导入") if reader.find(each)] == []
    assert reader.tap("cards").find("add") is None
    reader.tap("old_gun").see("先到两张。", "下一次发身份起生效")
    assert {button["key"] for button in reader.buttons()} == {"back", "qr", "lookup"}


@pytest.mark.parametrize(
    ("path", "last"),
    [
        (["write_fengsheng"], ["save"]),
        (["惩罚"], ["delete", "house.delete"]),
        (["cards", "old_gun", "mission"], ["save"]),
        (["cards", "flash", "snipe"], ["save"]),
        (["cards", "add", "mission", "condition", "red", "save"], ["save"]),
    ],
)
def test_the_server_refuses_a_form_left_open_by_a_former_host(local, path, last):
    (player,) = local.seat(1)
    host_link = f"/h/{local.code}/{local.table.roster.host_key}"
    local.host()
    write(rules_page(player.open(host_link)), "惩罚", "请喝奶茶").tap(*path)
    for field in [each for each in walk(player.page) if each["_c"] == "TextField"]:
        player.event(field, "change", "新的")
    second_tab = local.wire()
    second_tab.http.cookies = player.http.cookies
    second_tab.open(f"/t/{local.code}")
    while not second_tab.find("menu"):
        second_tab.tap("back")
    second_tab.tap("menu", "menu.step_down", "ok")
    before = local.table.house
    player.tap(*last).see("只有房主可以这样做")
    assert local.table.house == before


def test_a_skill_is_reworded_or_given_a_new_effect(local, host):
    (printed,) = PRINTED.character("flash").skills
    host.tap("cards", "flash", "snipe").type("").tap("save").see("技能描述不能为空")
    host.type("烧两张。").tap("save").see("烧两张。", "由玩家自行结算", "从下一次发身份起生效")
    assert character(local, "flash").skills[0].effects == ()
    host.tap("snipe", "fs.editor.same_effect", "save")
    (skill,) = character(local, "flash").skills
    assert (skill.text.zh, skill.effects) == ("烧两张。", printed.effects)


def test_the_host_says_what_kind_a_changed_skill_is(local, host):
    host.tap("cards", "flash", "snipe").see("宣言，已选").type("烧两张。").tap("save").see("狙击（宣言）")
    host.tap("snipe", "automatic", "save").see("狙击（自动）")
    assert character(local, "flash").skills[0].kind == "automatic"


def test_a_missions_own_words_follow_its_count(local, host):
    host.tap("cards", "old_gun", "mission").type("先拿到三张红的。").tap("condition", "red", "save")
    host.tap("mission", "extra", "extra", "save")
    mission = character(local, "old_gun").mission
    assert (mission.count, mission.text.zh) == (5, "先拿到5张红的。")
    host.tap("mission").type("两张红的或两张蓝的。").tap("condition", "true").see("和判定不一样")
    host.tap("save").see("集齐 5 张或更多真情报。")
    assert character(local, "old_gun").mission == mission


def test_a_mission_takes_any_condition_that_the_engine_knows(local, host):
    host.tap("cards", "old_gun")
    for condition in reversed(Fengsheng.conditions):
        host.tap("mission", "condition", condition, "save")
        assert character(local, "old_gun").mission.condition == condition
    assert local.table.house == House()


def test_a_count_stays_in_range_and_rewrites_the_text(local, host):
    host.tap("cards", "old_gun", "mission", *["fewer"] * 4, "extra").see("集齐 2 张或更多红色情报。").tap(
        "save"
    )
    mission = character(local, "old_gun").mission
    assert (mission.condition, mission.count, mission.text.zh) == ("red", 2, "集齐 2 张或更多红色情报。")


def test_new_words_are_claimed_by_hand_until_a_condition_is_chosen(local, host):
    host.tap("cards", "old_gun", "mission").type("长" * 301).tap("save").see("任务描述最多 300 个字")
    host.type("拿到蓝的。").see("应用读不懂文字").tap("save")
    assert character(local, "old_gun").mission.condition == "by_hand"
    host.tap("mission", "condition", "blue").type("拿到三张蓝的。").tap("save")
    mission = character(local, "old_gun").mission
    assert (mission.condition, mission.text.zh) == ("blue", "拿到三张蓝的。")


@pytest.mark.parametrize("language", ["zh", "en", "zh-Hant"])
def test_saving_a_form_untouched_changes_nothing(local, language):
    host = local.host(language=language).tap("menu", "house.title", "cards")
    for id in "sixth_sister", "perfume", "thief":
        host.tap(id, "mission", "save", PRINTED.character(id).skills[0].id, "save", "back")
    assert local.table.house == House()


def test_a_character_is_left_out_put_back_and_reset(local, host):
    host.tap("cards", "old_gun", "mission", "fewer", "save", "leave_out").see("不使用")
    assert "old_gun" not in [each.id for each in local.table.house.box("fengsheng").characters]
    host.tap("put_back")
    assert character(local, "old_gun").mission.count == 2
    host.tap("reset", "ok")
    assert local.table.house == House()


def test_a_character_is_added_changed_and_removed(local, host):
    reader = rules_page(*local.seat(1)).tap("cards")
    host.tap("cards", "add").type("老枪").tap("woman", "fs.editor.face_down")
    host.tap("fs.editor.add_skill").type("号外", "技能名").tap("save").see("技能描述不能为空")
    host.type("看三张牌。", "技能描述").tap("save").see("请选择技能类型")
    host.tap("declared", "save", "mission", "save").see("任务描述不能为空")
    host.tap("condition", "intel", "extra", "save", "save").see("已经有角色叫「老枪」")
    host.type("报童").tap("save")
    new = local.table.house.box("fengsheng").characters[-1]
    assert (new.name.zh, new.genders, new.face_down) == ("报童", ("woman",), True)
    assert (new.mission.condition, new.mission.count, new.skills[0].text.zh) == ("intel", 4, "看三张牌。")
    reader.tap("报童").see("号外（宣言）", "看三张牌。", "集齐任意情报（4 张）")

    host.tap("报童").type("报贩").tap("号外", "delete", "save")
    new = local.table.house.box("fengsheng").characters[-1]
    assert (new.name.zh, new.skills, new.mission.count) == ("报贩", (), 4)
    reader.see("报贩")
    host.tap("报贩", "delete", "house.delete").see("添加角色")
    assert local.table.house == House()


def test_an_edit_waits_for_the_next_deal(local):
    host, players = local.host(), local.seat(3)
    deal(host, players, ["老枪"] * 3)
    rules_page(host).tap("cards", "old_gun", "mission").type("新的任务。").tap("save")
    assert "新的任务。" not in players[0].tap("skills").text


def test_the_editor_reads_the_same_whoever_holds_what(local):
    players = local.seat(3)
    for each in players:
        each.open(f"/h/{local.code}/{local.table.roster.host_key}")
    deal(players[0], players, ["老枪", "老鬼", "闪灵"])
    seen = set()
    for each in players:
        listing = rules_page(each.enter(each.route)).tap("cards").text
        seen.add((listing, each.tap("old_gun").text, each.tap("mission").text))
    assert len(seen) == 1


def test_the_file_is_a_tap_away(local, host):
    host.tap("house.export", "house.import")
    assert any("house-rules.toml" in str(each) for each in host.signals)
    assert [each["go"] for each in host.signals if "go" in each] == [f"/t/{local.code}/house"]


@pytest.mark.slow
def test_edits_outlast_a_restart_and_the_table_itself(server):
    host = Wire(server.direct).open(server.host_path)
    write(rules_page(host), "惩罚", "请喝奶茶").tap("cards", "old_gun", "mission", "fewer", "save")
    kept, first_code = ("请喝奶茶", "老枪的任务：集齐红色情报（2 张）"), server.code
    server.kill()
    server.start()
    rules_page(host.open(server.host_path)).see(*kept).tap("back", "menu.close")
    with pytest.raises(ConnectionRefusedError):
        host.tap("ok").see("the table closes")
    server.kill()
    server.start()
    assert server.code != first_code
    rules_page(host.open(server.host_path)).see(*kept).close()
