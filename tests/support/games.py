"""Shortcuts through a game of 风声再临, for phones of either kind."""

COLOUR = {"underground": "红", "bureau": "蓝"}


def deal(host, players, characters):
    """From a new table's lobby to the first turn, which is the first player's."""
    host.tap("游戏设置", players[0].name, "完成", "开始游戏", "几份都行")
    for player, character in zip(players, characters, strict=True):
        # The list is already open on the phone that started the game.
        (player if player is host else player.tap("选角色")).tap(character)
    host.see(f"{len(players)} / {len(players)}").tap("发身份").see("身份已发")


def record(phone, name, *colours):
    for colour in colours:
        phone.tap_seat(name).tap(f"得到{colour}情报")
