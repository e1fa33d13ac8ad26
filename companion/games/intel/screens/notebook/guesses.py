"""The recap's part about the marks, for the players who agree to show theirs."""

import functools

import flet as ft

from companion.storage.records import PastGame
from companion.tables import notebooks
from companion.ui import kit, theme
from companion.ui.people.players import lend
from companion.ui.ui import Ui
from rules.core.model import SeatId
from rules.intel.box import Identity
from rules.intel.notebook.guessing import Guesser, ranking
from rules.intel.view import Public


def agreement(ui: Ui, round_id: int) -> ft.Control | None:
    """None for someone who marked nobody."""
    showing = ui.sight.past_notebooks.of(round_id)
    if not showing.own:
        return None
    return kit.tick(
        ui.t("notebook.guesses.show"),
        showing.is_own_shown,
        lambda shown: ui.act(notebooks.show, round_id, shown),
        detail=ui.t("notebook.guesses.show_detail"),
        key="show-marks",
    )


def _guesser(ui: Ui, game: PastGame, guesser: Guesser) -> ft.Control:
    t, name = ui.t, guesser.name

    def listed(key: str, marks: dict[SeatId, Identity]) -> str:
        each = [
            t("notebook.guesses.one", name=game.names[seat], identity=t.term(marks[seat])) for seat in marks
        ]
        return t(f"notebook.guesses.{key}", marks=t.listing(each)) if each else ""

    score = t("notebook.guesses.score", right=len(guesser.right), wrong=len(guesser.wrong))
    best = t("notebook.guesses.best") if guesser.is_best else ""
    right, wrong = listed("right", guesser.right), listed("wrong", guesser.wrong)
    card = kit.card(
        kit.row(
            kit.close_set(name, expand=True),
            best and kit.tag(best, theme.GOLD, theme.SMALL),
            kit.text(score, theme.LABEL),
        ),
        right and kit.text(right, theme.LABEL),
        wrong and kit.hint(wrong),
        edge=theme.GOLD if best else None,
    )
    return kit.spoken(t.listing([each for each in (name, best, score, right, wrong) if each]), card)


def section(ui: Ui, game: PastGame, end: Public) -> list[ft.Control]:
    if end.options.notebook == "off":
        return []
    t, sight = ui.t, ui.sight
    guessers = ranking(end, sight.past_notebooks.of(game.id).shown)
    # Everyone with no phone is offered one, since only they may know whether they marked anybody.
    lending = [
        kit.item(
            t("notebook.guesses.lend", name=chair.name),
            functools.partial(lend, ui, chair),
            icon=ft.Icons.SMARTPHONE,
            key=f"lend-{chair.seat}",
        )
        for chair in sight.chairs
        if chair.can_borrow and sight.acts and not sight.borrowed and sight.round == game.id
    ]
    return kit.present(
        [
            kit.heading(t("notebook.guesses.title")),
            kit.hint(t("notebook.guesses.how" if guessers else "notebook.guesses.nobody")),
            agreement(ui, game.id),
            *(_guesser(ui, game, each) for each in guessers),
            *lending,
        ]
    )
