"""The table's options, set in the lobby."""

import functools

import flet as ft

from companion import seating
from companion.games.intel import options
from companion.ui import kit, lobby
from companion.ui.ui import Ui
from rules.diezhan.model.box import Box, PackId
from rules.diezhan.model.state import Options
from rules.diezhan.victory import ALLIED_TABLE


def _expansion(ui: Ui, box: Box, pack: PackId) -> ft.Control:
    def change(on: bool, now: Options) -> Options:
        others = [each for each in now.expansions if each != pack]
        return now.but(expansions=tuple(sorted([*others, pack] if on else others)))

    t = ui.t
    missions = t.listing([t.of(each.name) for each in box.missions if each.pack == pack])
    characters = sum(each.pack == pack for each in box.characters)
    return kit.tick(
        t.of(box.packs[pack]),
        pack in ui.sight.options.expansions,
        lambda on: ui.act(seating.step_option, functools.partial(change, on)),
        detail=t("dz.options.pack", count=characters, missions=missions),
        key=pack,
    )


def draw(ui: Ui) -> list[ft.Control]:
    t, box = ui.t, ui.house.box(ui.sight.game)
    alliance = sum(not chair.sitting_out for chair in ui.sight.chairs) == ALLIED_TABLE and kit.tick(
        t("dz.options.alliance"),
        ui.sight.options.alliance,
        lambda on: lobby.change_options(ui, alliance=on),
        detail=t("dz.options.alliance_detail"),
        key="alliance",
    )
    return kit.present(
        [
            *options.characters(ui),
            kit.heading(t("dz.options.expansions")),
            *(_expansion(ui, box, pack) for pack in box.packs if pack != "base"),
            *options.split(ui),
            alliance,
            options.memory(ui),
            *options.choice(ui, "rescue_from", ("dying", "turn")),
        ]
    )
