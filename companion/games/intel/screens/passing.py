"""One player's turn with the screen: name a character, hold to look, and pass it on."""

import functools
from dataclasses import replace

import flet as ft

from companion.games.intel.screens import first_look, new_card
from companion.games.intel.screens.shared import character_list
from companion.games.intel.screens.shared.pieces import public_of, secret_of
from companion.games.intel.screens.sheets import choosing, pass_progress, secrets
from companion.ui import kit, theme
from companion.ui.passing import gate
from companion.ui.passing.take_away import TakeAway
from companion.ui.people import exposures
from companion.ui.ui import Layer, Panel, Ui
from rules.intel.commands import KeepCharacter, PassOn
from rules.intel.view import Secret


def page(ui: Ui) -> Panel | None:
    """In place of the board: the first look on one's own phone, or this screen going round."""
    by_itself = _is_only_screen(ui) and not gate.has_been_left(ui) and pass_progress.is_due(ui)
    if not (ui.sight.passing or by_itself):
        return first_look.page(ui)
    if (secret := secret_of(ui)) is None:
        waiting = pass_progress.waiting(ui)
        public, everyone = public_of(ui), len(pass_progress.phoneless(ui))
        draws_cards = public.options.characters == "own" and not any(seat.ready for seat in public.seats)
        advice = ui.t("fs.pass.draw_first") if draws_cards else ""
        return gate.page(ui, waiting, everyone, advice) if waiting else None
    if secret.character is None and (picker := choosing.picker(ui)):
        return replace(picker, title=ui.t("pass.choose", name=ui.name(secret.seat)), subject="choose")
    return _looking(ui, secret)


def _is_only_screen(ui: Ui) -> bool:
    """Then it starts round by itself. A server's does if nobody has a phone to choose a character on."""
    is_choosing = public_of(ui).stage == "choosing"
    return ui.addresses.one_device or (is_choosing and not any(chair.has_phone for chair in ui.sight.chairs))


def _seal(ui: Ui) -> None:
    if (secret := secret_of(ui)) and secret.identity is None and public_of(ui).stage == "choosing":
        ui.send(KeepCharacter(seat=secret.seat))


def _pass_on(ui: Ui, secret: Secret) -> None:
    ui.finish(PassOn(seat=secret.seat))
    ui.access.lapse()
    ui.look()
    if not pass_progress.waiting(ui) and not ui.sight.own_seat:
        ui.access.take_back()
        ui.toast = None


def _pass_on_button(ui: Ui, secret: Secret) -> ft.Control:
    others = [seat for seat in pass_progress.waiting(ui) if seat != secret.seat]
    label = ui.t("pass.on", name=ui.name(gate.next_up(ui, others))) if others else ui.t("pass.last")
    tone: kit.Tone = "primary" if secret.identity else "dim"
    return kit.button(label, lambda: _pass_on(ui, secret), tone=tone, size=theme.BODY, key="pass-on")


def _looking(ui: Ui, secret: Secret) -> Panel:
    t, may_change = ui.t, choosing.may_choose(public_of(ui), secret)

    def uncover(layer: Layer) -> None:
        _seal(ui)
        ui.open(layer)

    def card_then_on() -> Layer:
        card = TakeAway(t)

        def draw(ui: Ui) -> Panel | None:
            panel, own = card(ui), secret_of(ui)
            return replace(panel, footer=[_pass_on_button(ui, own)]) if panel and own else None

        return draw

    body = [
        ft.Container(height=0 if may_change else 40),
        kit.name(ui.name(secret.seat), theme.HEADLINE, theme.TEXT, theme.NARROWEST - 2 * theme.MARGIN, 2),
        kit.text(t("pass.look"), theme.BODY, centre=True),
        *kit.present([exposures.card(ui)]),
    ]
    if may_change and secret.character:
        # In small print, and only until the look: enough to catch a slip, too little for the next chair.
        chosen = kit.hint(t("pass.chosen", name=secret.character.name), expand=True)
        again = kit.button(
            t("fs.choose.again"), lambda: ui.open(choosing.picker), size=theme.LABEL, key="choose"
        )
        skills = not secret.offered and character_list.details(t, secret.character)  # an offer has shown them
        body += kit.present([kit.card(kit.row(chosen, again)), skills])
    small = functools.partial(kit.button, size=theme.LABEL, expand=True)
    footer = [
        kit.row(
            small(t("pass.read"), lambda: uncover(secrets.Dossier(with_identity=True)), key="read"),
            # A phone keeps one card, and a made-up one mustn't take a real one's place.
            not ui.access.is_demo
            and small(t("pass.take_away"), lambda: uncover(card_then_on()), key="take-away"),
        ),
        kit.row(secrets.hold_button(ui, expand=1, first=lambda: _seal(ui))),
        _pass_on_button(ui, secret),
    ]
    return Panel("", body, footer=footer, page=True, secret=may_change, slow=True, subject="look")


def loan_controls(ui: Ui) -> list[ft.Control]:
    """A borrower may take their card away at any time, as long as it has an identity on it."""
    controls, secret = secrets.loan_controls(ui), ui.sight.view and secret_of(ui)
    if not (secret and secret.identity) or ui.sight.finished or ui.access.is_demo:
        return controls
    return [*new_card.offer(ui, secret.seat), *controls]
