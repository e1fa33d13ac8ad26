"""With no table, a page keeps its own unfinished question."""

import pytest


def left(phone):
    return [each["draft"] for each in phone.sync().signals if "draft" in each][-1]


@pytest.mark.parametrize(("game", "card"), [("fengsheng", "试探"), ("zailin", "试探"), ("diezhan", "澄清")])
def test_a_question_with_no_table_comes_back_after_a_reload(local, game, card):
    phone = local.wire().open("/ask").tap(game)
    blank = phone.text
    asked = phone.tap("A", card, "B").text
    draft = left(phone)
    phone.enter("/ask").signal("draft", draft)
    assert phone.sync().text == asked != blank


@pytest.mark.parametrize(
    "draft", ["", "{", '{"kind": "ruling", "data": {}}', '{"kind": "intel.ask_without_game", "data": 1}']
)
def test_a_draft_that_cant_be_read_leaves_the_page_blank(local, draft):
    phone = local.wire().open("/ask")
    blank = phone.text
    phone.signal("draft", draft)
    assert phone.sync().text == blank
