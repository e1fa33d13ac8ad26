"""The buttons under the thumb. They are the same for every player, whatever they hold."""

import functools

import flet as ft

from companion.games.intel.screens import turn
from companion.games.intel.screens.history import on_ring
from companion.games.intel.screens.shared.parts import BoxParts, parts_of
from companion.games.intel.screens.shared.pieces import intel_button, public_of, secret_of, tool_button
from companion.games.intel.screens.sheets import choosing, ending, secrets, setup
from companion.games.intel.screens.sheets.senders import Senders, record
from companion.text import Text
from companion.ui import evening, kit, motion, people, stage, theme
from companion.ui.doubts import harmless
from companion.ui.events import part, shared
from companion.ui.stage import log
from companion.ui.ui import CURRENT, Panel, Ui
from rules.core.model import SeatId
from rules.intel.box import COLOURS, Intel
from rules.intel.commands import RecordIntel
from rules.intel.view import Public

LABEL_WIDTH = 76


def rows(ui: Ui, public: Public) -> list[ft.Control]:
    if public.stage == "over":
        return evening.after_game_dock(ui)
    return kit.present([_actions(ui, public), _tool_row(ui, public)])


def on_stage(ui: Ui, public: Public) -> list[ft.Control]:
    """Three rows at most. The last holds undo, and the tools too if Guide takes two rows."""
    has_history = public.deliveries is not None and public.stage != "choosing"
    sound = not ui.access.is_demo and motion.sound_switch(ui)  # the demo's is in its caption
    marks = [has_history and on_ring.button(ui), sound, *log.buttons(log.latest(ui))]
    if public.stage == "over":
        above, beside = evening.after_game_dock(ui), None
    else:
        actions = _actions(ui, public) or kit.row(turn.other_turn(ui, public), height=theme.TOUCH)
        above, beside = [kit.column(actions, key="actions")], None
        if public.stage == "playing" and not ui.sight.me and parts_of(ui).actions(ui):
            beside = kit.row(*parts_of(ui).tools(ui))
        else:
            above.append(_tool_row(ui, public))
    return [*above, kit.row(kit.keyed("tools", beside or ft.Container(), expand=True), *marks, gap=0)]


def _tool_row(ui: Ui, public: Public) -> ft.Control:
    sight, parts = ui.sight, parts_of(ui)
    lendable = tuple(chair.seat for chair in sight.chairs if chair.can_borrow and sight.acts)
    is_beside = ui.is_wide and not ui.is_stage
    return _tools(
        ui, parts, secret_of(ui) is not None, public.stage, parts.is_nudged(ui), lendable, is_beside
    )


def _actions(ui: Ui, public: Public) -> ft.Control | None:
    me, secret = ui.sight.me, secret_of(ui)
    if secret and public.stage == "playing" and choosing.may_choose(public, secret):
        return kit.row(choosing.choose_button(ui))
    if not ui.sight.acts:
        return stage.notice(ui.t("fs.watching"))
    if public.stage == "choosing":
        return choosing.actions(ui, public)
    if public.stage == "declared":
        return ending.actions(ui)
    if own := parts_of(ui).actions(ui):
        return own
    if ui.is_stage or not me or me not in public.living:
        return None
    return _taking(ui, me, None if public.sender == me else ui.name(public.sender))


@part
def _taking(ui: Ui, me: SeatId, sender: str | None) -> ft.Control:
    return kit.row(_sender_label(ui.t, sender), _colours(ui, me), gap=6)


@shared
def _sender_label(t: Text, sender: str | None) -> ft.Control:
    @harmless
    def others() -> None:
        ui = CURRENT.get()
        if me := ui.sight.me:
            ui.open(functools.partial(Senders(me).others, COLOURS))

    whose = t("fs.take.from", name=sender) if sender else t("fs.own_turn.sender")
    words = kit.column(
        kit.text(t("fs.take.label"), theme.LABEL, no_wrap=True),
        kit.line(whose, theme.SMALL, theme.FADED, key="preview"),
        gap=0,
    )
    return kit.pressable(words, others, "take-from", width=LABEL_WIDTH, height=theme.TOUCH)


@part
def _colours(ui: Ui, me: SeatId) -> ft.Control:
    """They keep their keys from turn to turn. If another has just entered this card, the table asks."""

    def take(intel: Intel) -> None:
        public = public_of(ui)
        command = RecordIntel(seat=me, intel=intel, sender=public.sender, turn_number=public.turn_number)
        record(ui, command, shown_since=1)

    buttons = [
        intel_button(
            ui,
            intel,
            functools.partial(take, intel),
            says=ui.t("fs.take.says", intel=ui.t.term(intel)),
            height=theme.TOUCH,
            key=f"take-{intel}",
        )
        for intel in COLOURS
    ]
    return kit.row(*buttons, gap=6, expand=True)


@part
def _tools(
    ui: Ui,
    parts: BoxParts,
    playing: bool,
    stage_name: str,
    nudged: bool,
    lendable: tuple[str, ...],
    wide: bool,
) -> ft.Control:
    t, dealt = ui.t, stage_name != "choosing"

    def lending(ui: Ui) -> Panel:
        return Panel(
            t("fs.lend"), kit.present(people.lend_item(ui, ui.sight.chair(seat)) for seat in lendable)
        )

    others = [
        playing
        and tool_button(
            t("fs.skills"),
            harmless(lambda: ui.open(secrets.Dossier())),
            tone="primary" if nudged else "plain",
            key="skills",
        ),
        bool(lendable)
        and not (playing and dealt)
        and tool_button(t("fs.lend"), harmless(lambda: ui.open(lending)), key="lend"),
        not dealt and tool_button(t("fs.setup.title"), harmless(lambda: ui.open(setup.sheet)), key="setup"),
        *(parts.tools(ui) if stage_name == "playing" else []),
    ]
    return stage.keys([playing and dealt and secrets.hold_button(ui, expand=3)], others, wide)
