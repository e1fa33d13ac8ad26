"""What only the page can do for a form: keep it clear of the keyboard, and keep it with no table."""

from playwright.sync_api import expect

from tests.support.labels import Label

ABOVE_KEYBOARD = 340
IS_IN_VIEW = """([save, bottom]) => {
  const [field, button] = [document.activeElement, save].map((each) => each.getBoundingClientRect());
  return button.bottom <= bottom && field.bottom <= button.top - 10;
}"""


def test_a_long_rulings_last_line_and_save_stay_above_the_keyboard(server, phone):
    lines = "\n".join(f"第{number}行" for number in range(15))
    me = phone((360, 640)).open(server.host_link).tap("menu.title", "house.title", "house.write")
    me.type("题", "标题").type(lines, "正文")
    me.page.set_viewport_size({"width": 360, "height": ABOVE_KEYBOARD})
    me.page.wait_for_function(IS_IN_VIEW, arg=[me.button("house.save").element_handle(), ABOVE_KEYBOARD])
    me.page.keyboard.insert_text("末")
    expect(me.page.get_by_role("textbox").last).to_have_value(f"{lines}末")


def test_a_question_outlasts_a_reload_and_the_way_a_phone_lies_outlasts_its_tab(server, phone):
    me = phone().open(f"{server.host_link.partition('/h/')[0]}/ask")
    me.not_see("不是 A 的回合").tap("A", "试探", "B", exact=True)
    me.see("不是 A 的回合").page.reload()
    me.ready().see("不是 A 的回合")

    me.open(server.host_link).tap("term.shenling", Label("lobby.players", count="3"), "lobby.start")
    me.tap("menu.title").tap("sl.flat", "menu.title")
    turned_off = me.see("平放").button("sl.flat").aria_snapshot()
    me.page.close()
    me.page = me.context.new_page()
    me.open(server.host_link).tap("menu.title")
    assert me.see("平放").button("sl.flat").aria_snapshot() == turned_off
