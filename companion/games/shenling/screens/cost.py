"""费 for the turn: the counter in the dock, and the sheets for adding more and for recruiting."""

import functools
from dataclasses import dataclass, field

import flet as ft

from companion.games.shenling.screens.common import GAME, about, signed, view_of
from companion.ui import kit, lookup, theme
from companion.ui.doubts import harmless
from companion.ui.events import part
from companion.ui.ui import Panel, Ui
from rules.shenling.commands import AddCost, Recruit
from rules.shenling.cost import recruit_reminders
from rules.shenling.state import Kind

AMOUNTS = (1, 2, 3, 4, 5, 10, -1, -5)
PRICES = 10  # as many as fit; a dearer card is reached with the last button


def _add(ui: Ui, by: int, turn_number: int, **more: object) -> ft.Control:
    return kit.button(
        signed(by),
        lambda: ui.send(AddCost(by=by, turn_number=turn_number), rapid=True),
        key=f"cost{by:+}",
        says=ui.t("sl.cost.add", amount=signed(by)),
        rapid=True,
        **more,  # type: ignore[arg-type]
    )


@part
def _stepper(ui: Ui, by: int, turn_number: int) -> ft.Control:
    return _add(ui, by, turn_number, width=theme.TOUCH)


def controls(ui: Ui, cost: int, turn_number: int) -> list[ft.Control]:
    t = ui.t
    left = kit.column(
        kit.title(str(cost), theme.TITLE, theme.GOLD, style=ft.TextStyle(height=1)),
        kit.close_set(t.term("sl.cost"), theme.SMALL, theme.FADED),
        gap=0,
        centre=True,
    )
    total = kit.spoken(t("sl.cost.left", amount=cost), left)
    return [
        _stepper(ui, -1, turn_number),
        kit.pressable(
            total,
            harmless(lambda: ui.open(functools.partial(_purse, turn_number))),
            "purse",
            width=44,
            height=theme.TOUCH,
        ),
        _stepper(ui, 1, turn_number),
        kit.button(
            t("sl.cost.recruit"),
            harmless(lambda: ui.open(Recruiting(turn_number))),
            key="recruit",
            size=theme.LABEL,
            expand=True,
        ),
    ]


def _purse(turn_number: int, ui: Ui) -> Panel | None:
    t, view = ui.t, view_of(ui)
    if view.ending or view.turn_number != turn_number:
        return None
    body = [
        kit.row(kit.hint(t("sl.cost.detail"), expand=True), about(ui, t.term("sl.cost"), "cost")),
        kit.grid([_add(ui, by, turn_number, expand=True, size=18) for by in AMOUNTS], 4),
    ]
    recruit = kit.button(
        t("sl.cost.recruit"), harmless(lambda: ui.replace(Recruiting(turn_number))), tone="primary"
    )
    return Panel(t("sl.cost.left", amount=view.cost), body, footer=[recruit])


@dataclass(eq=False)
class Recruiting:
    """The offer lies on the table, so a recruit is only a kind and a price."""

    turn_number: int
    kind: Kind = "warrior"
    cheapest: int = field(default=0, init=False)

    def __call__(self, ui: Ui) -> Panel | None:
        t, view = ui.t, view_of(ui)
        if view.ending or view.cost is None or view.turn_number != self.turn_number:
            return None

        def price(amount: int) -> ft.Control:
            command = Recruit(kind=self.kind, price=amount, turn_number=self.turn_number)
            return kit.button(
                str(amount),
                lambda: ui.finish(command),
                tone="plain" if amount <= (view.cost or 0) else "dim",
                key=f"price-{amount}",
                says=t("sl.cost.pay", amount=amount),
                size=theme.TITLE,
                expand=True,
            )

        following = self.cheapest + PRICES
        has_dearer = view.cost >= following
        turn_over = kit.button(
            t("sl.cost.dearer" if has_dearer else "sl.cost.cheaper"),
            lambda: setattr(self, "cheapest", following if has_dearer else 0),
            tone="dim",
        )
        kinds = [(kind, t(f"sl.cost.{kind}")) for kind in ("warrior", "servant")]
        bought = [
            t("sl.cost.bought", kind=t.term(f"sl.{each.kind}"), amount=each.price) for each in view.recruited
        ]
        body = [
            *(lookup.reason(ui, GAME, each, {}) for each in recruit_reminders(self.kind)),
            bool(bought) and kit.hint(t("sl.cost.so_far", recruits=t.listing(bought))),
            kit.choice(kinds, self.kind, functools.partial(setattr, self, "kind")),
        ]
        keys = [
            kit.heading(t("sl.cost.price")),
            kit.grid([price(amount) for amount in range(self.cheapest, following)], 5),
            (has_dearer or self.cheapest > 0) and turn_over,
        ]
        return Panel(t("sl.cost.recruiting", amount=view.cost), kit.present(body), footer=kit.present(keys))
