"""Help for the table: what to do with the real cards, what to look up, and the game's part of the menu."""

import flet as ft

from companion.games.fengsheng.screens import ending, options
from companion.games.fengsheng.screens.common import explain, public_of
from companion.ui import kit, theme
from companion.ui.ui import Panel, Ui
from rules.fengsheng.view import View

PHASE_ENTRIES = {
    "play": ["probe", "response"],
    "send": ["sending", "intercept", "lock", "unwanted-intel"],
    "play_again": ["burn", "response"],
}


def setup(ui: Ui) -> Panel:
    t, public = ui.t, public_of(ui)
    characters = {"own": "own", "none": "none"}.get(public.options.characters, "offered")
    steps = [
        t("fs.setup.identities", split=options.split_label(t, public.split)),
        t(f"fs.setup.characters_{characters}"),
        t("fs.setup.hands"),
        t("fs.setup.deck"),
        t("fs.setup.first", name=ui.name(public.turn)) if public.turn_shown == 1 else t("fs.setup.direction"),
        t("fs.setup.record"),
    ]
    body = [
        kit.row(
            kit.title(str(number), 18, theme.GOLD, width=18),
            kit.text(step, 14.5, expand=True),
            vertical_alignment=ft.CrossAxisAlignment.START,
        )
        for number, step in enumerate(steps, 1)
    ]
    footer = kit.row(
        kit.button(t("lobby.how"), explain(ui, "how-to-play"), expand=True),
        kit.button(t("done"), ui.close, tone="primary", expand=True),
    )
    return Panel(t("fs.setup.title"), body, footer=[footer])


def suggestions(view: View | None) -> list[str]:
    """From the public view alone: a neighbour may see them."""
    if view is None or view.public.stage == "choosing":
        return ["how-to-play", "identity-split", "victory", "editions"]
    public = view.public
    in_the_air = [play.card for play in reversed(public.stack) if play.card]
    face_up = [seat.character.id for seat in public.seats if seat.character and seat.status == "alive"]
    general = PHASE_ENTRIES.get(public.phase, ["response", "death"])
    return list(dict.fromkeys([*in_the_air, f"phase-{public.phase}", *general, *face_up]))


def menu(ui: Ui) -> list[ft.Control]:
    t, public = ui.t, public_of(ui)
    can_end = ui.sight.actor.host and public.stage != "choosing"
    return kit.present(
        [
            kit.item(t("fs.setup.title"), lambda: ui.replace(setup), icon=ft.Icons.CHECKLIST),
            can_end and kit.item(t("fs.by_hand"), lambda: ui.open(ending.ByHand()), icon=ft.Icons.GAVEL),
        ]
    )
