"""How many printed skills the referee applies, and why it leaves each of the others to the table.

A skill is applied if using it, or having it, changes the game's state or what is legal: it has verbs, a
cost that turns a card over or shows an identity, a handler, or it changes, stands in for or guards
against a card. Announcing that a skill has been set off, or checking its own timing, doesn't count.
"""

import pytest

from companion.games.registry import PACKS

HANDS = "it only draws, discards, shows or passes hand cards, which the app never sees"
BY_HAND = {
    "diezhan": {
        HANDS: """博爱 腹黑 知音 惊梦 新思潮 明饵 视死 交际 羁绊 诱导 惑心 从容应对 自证清白 探虚辨实
            寸步不让 鱼死网破 憨厚老实""",
        "it only looks at the pending intel": "观海",
        "the app never knows a card's arrow, so every direction is allowed already": "联络",
        "it may swap the pending intel unseen, and leaves it where it is": "金口一开",
        "it swaps an intel for a card of just the same colours, so the record stands": "猴子窃信",
    },
    "zailin": {HANDS: "声东击西 精明 算计 先机后置 核燃机体 联动 英雄本色 线索 窃于无形 搜取 以爱宣名"},
    "fengsheng": {
        HANDS: "拷问 精明 攻守兼备 联动 英雄 嗜血 运筹帷幄 真相 隔墙有耳 阴谋 阳谋",
        "it lets its owner lie, which needs their identity and the card": "城府",
        "it may swap the travelling intel unseen, and leaves it where it is": "偷龙转凤",
        "its character's two genders say it": "乔装",
    },
}


def is_applied(skill):
    return any(
        (skill.effects, skill.costs, skill.handler, skill.changes, skill.stands_in, skill.shields_from)
    )


@pytest.mark.parametrize(
    ("game", "applied", "printed"), [("diezhan", 66, 87), ("zailin", 39, 50), ("fengsheng", 36, 50)]
)
def test_every_skill_is_applied_or_has_a_reason(game, applied, printed):
    skills = [skill for each in PACKS[game].printed_box().characters for skill in each.skills]
    left = sorted(each.name.zh for each in skills if not is_applied(each))
    assert left == sorted(" ".join(BY_HAND[game].values()).split())
    assert (len(skills) - len(left), len(skills)) == (applied, printed)
