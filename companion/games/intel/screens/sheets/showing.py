"""Showing an identity to one seat, and what a seat has been shown."""

import flet as ft

from companion.games.intel.screens.shared import missions
from companion.games.intel.screens.shared.parts import parts_of
from companion.games.intel.screens.shared.pieces import Remembered, public_of, seat_choice, secret_of
from companion.ui import kit, theme
from companion.ui.ui import Panel, Ui
from rules.core.model import SeatId
from rules.intel.commands import ShowTo
from rules.intel.view import Seen


def own_items(ui: Ui) -> list[ft.Control]:
    """Who has been shown something is in the log, so neither item gives anything away."""
    t, public, secret = ui.t, public_of(ui), secret_of(ui)
    if secret is None or public.stage != "playing" or not parts_of(ui).changes_by_hand:
        return []
    return kit.present(
        [
            bool(secret.seen)
            and kit.item(t("fs.seen.title"), lambda: ui.open(seen_page), icon=ft.Icons.BADGE, key="seen"),
            not public.seat(secret.seat).revealed
            and kit.item(t("fs.show.title"), lambda: ui.open(_to_whom), key="show-to"),
        ]
    )


def _to_whom(ui: Ui) -> Panel | None:
    t, public, me = ui.t, public_of(ui), ui.sight.me
    if me is None or public.stage != "playing":
        return None

    def pick(to: SeatId) -> None:
        question, command = t("fs.show.to", name=ui.name(to)), ShowTo(seat=me, to=to)
        ui.open(kit.confirmation(question, t("fs.show.detail"), t("fs.show.yes"), lambda: ui.finish(command)))

    others = [each for each in public.living if each != me]
    return Panel(t("fs.show.title"), [kit.hint(t("fs.show.when")), seat_choice(ui, others, pick)])


def seen_card(ui: Ui, seen: Seen) -> ft.Control:
    """Of one size, whatever it says."""
    t = ui.t
    words = kit.column(
        kit.close_set(ui.name(seen.seat), theme.LABEL, theme.PAPER_FADED, centre=True),
        kit.title(t.term(seen.identity), theme.TITLE, theme.PAPER_INK, centre=True),
        kit.close_set(
            missions.held_line(t, seen.mission) if seen.mission else t("fs.seen.only_you"),
            theme.SMALL,
            theme.PAPER_INK,
            centre=True,
        ),
        gap=2,
    )
    return kit.card(words, colour=theme.PAPER, height=round(140 * kit.text_scale(ui)))


def seen_page(ui: Ui) -> Panel | None:
    if (secret := secret_of(ui)) is None or not secret.seen:
        return None
    latest = {each.dealt_to: each for each in secret.seen}
    cover = kit.button(ui.t("fs.cover"), ui.close, tone="primary", key="cover")
    cards = [seen_card(ui, each) for each in reversed(latest.values())]
    return Panel(ui.t("fs.seen.title"), cards, footer=[cover], page=True, secret=True)


def looked(ui: Ui) -> Remembered:
    """Whether this screen has opened the last identity that its seat was shown."""
    secret = secret_of(ui)
    return Remembered(ui, "looked", secret and secret.seen)


def question(ui: Ui) -> Panel | None:
    """It never opens by itself: the phone may be lying face up."""
    secret, has_looked = secret_of(ui), looked(ui)
    if secret is None or not secret.seen or not secret.seen[-1].is_new or has_looked.answer:
        return None

    def look() -> None:
        has_looked.pick(True)
        ui.open(seen_page)

    t = ui.t
    says = kit.text(t("fs.seen.new", name=ui.name(secret.seen[-1].seat)), theme.BODY, theme.GOLD)
    keys = kit.row(
        kit.button(t("fs.later"), lambda: has_looked.pick(True), expand=True, key="later"),
        kit.button(t("fs.seen.look"), look, tone="primary", expand=True, key="look"),
    )
    return Panel(t("fs.seen.title"), [says], footer=[keys], reminds=True)
