"""The game as a whole: the ring, what lies in its middle, and the buttons under the thumb."""

import functools

import flet as ft

from companion.games.intel.screens import seat, turn
from companion.games.intel.screens.history import on_ring
from companion.games.intel.screens.shared.parts import BoxParts, parts_of
from companion.games.intel.screens.shared.pieces import notice_button, public_of, secret_of, tool_button
from companion.games.intel.screens.sheets import choosing, ending, questions, secrets, setup, skills
from companion.text import Text
from companion.ui import evening, kit, people, ring, stage
from companion.ui.doubts import harmless
from companion.ui.events import part, shared
from companion.ui.ui import CURRENT, Panel, Ui
from rules.intel.commands import EndTurn
from rules.intel.view import Public


def draw(ui: Ui, width: float, height: float) -> ft.Control:
    return stage.draw(ui, width, height, functools.partial(_ring, ui), _dock(ui, public_of(ui)))


def _ring(ui: Ui, width: float, height: float) -> ft.Control:
    public, shape = public_of(ui), ring.Ring(width, height, seat.WIDTH, seat.HEIGHT)
    faces = seat.faces(ui.t, parts_of(ui), ui.sight.names, public)
    seats = [faces[each] for each in ring.from_my_chair(list(faces), ui.sight.me)]
    return ring.draw(shape, seats, _middle(ui, public, shape.middle[1]), *on_ring.marks(ui, shape))


def _middle(ui: Ui, public: Public, height: float) -> ft.Control:
    if public.stage == "choosing":
        return choosing.middle(ui, public)
    if public.stage != "playing":
        return ending.middle(ui, public)
    parts, notice = parts_of(ui), _notice(ui, public)
    if middle := parts.middle(ui, height - 50 * bool(notice)):
        return kit.column(middle, notice, gap=4)
    own = parts.under_turn(ui)
    whose = turn.whose(ui, public, phased=bool(public.known_phase) or own is not None)
    below = own or turn.next_phase(ui, public)
    return kit.column(whose, (height > 230 or not notice) and below, notice, gap=4)


def _notice(ui: Ui, public: Public) -> ft.Control | None:
    """The most pressing one."""
    if public.pending:
        pending = public.pending[0]
        label = ui.t("pending", what=ui.sentence(pending.what))
        return notice_button(ui, label, functools.partial(questions.pending_panel, pending.id))
    if public.claims:
        label = ui.t("note.fs.claimed", who=ui.name(public.claims[0]))
        return notice_button(ui, label, functools.partial(questions.claim_panel, public.claims[0]))
    is_new = public.turn_shown == 1 and not (public.known_phase or public.ending)
    if public.open_effects:
        return skills.summary(ui)
    return parts_of(ui).notice(ui) or (_setup(ui.t) if is_new else None)


@shared
def _setup(t: Text) -> ft.Control:
    return kit.button(
        t("fs.setup.title"), harmless(lambda: CURRENT.get().open(setup.sheet)), tone="dim", size=13
    )


def _dock(ui: Ui, public: Public) -> list[ft.Control]:
    if public.stage == "over":
        return evening.after_game_dock(ui)
    sight, parts = ui.sight, parts_of(ui)
    lendable = tuple(chair.seat for chair in sight.chairs if chair.can_borrow and sight.acts)
    tools = _tools(
        ui, parts, secret_of(ui) is not None, public.stage, parts.is_nudged(ui), lendable, ui.is_wide
    )
    if (secret := secret_of(ui)) and public.stage == "playing" and choosing.may_choose(public, secret):
        return [tools, kit.row(choosing.choose_button(ui))]
    if not sight.acts:
        return [tools, stage.notice(ui.t("fs.watching"))]
    if public.stage == "choosing":
        return [tools, choosing.actions(ui, public)]
    if public.stage == "declared":
        return [tools, ending.actions(ui)]
    end_turn = _end_turn(ui, ui.name(public.turn), public.turn_number, False)
    return [tools, parts.actions(ui) or kit.row(parts.side_button(ui), end_turn, gap=6)]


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
    """The same for every player, whatever they hold."""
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
        playing
        and dealt
        and tool_button(
            t("fs.claim"), harmless(lambda: ui.open(ending.claim_sheet(ui, ui.sight.me or ""))), key="claim"
        ),
        bool(lendable)
        and not (playing and dealt)
        and tool_button(t("fs.lend"), harmless(lambda: ui.open(lending)), key="lend"),
        not (playing and dealt)
        and tool_button(t("fs.setup.title"), harmless(lambda: ui.open(setup.sheet)), key="setup"),
        *(parts.tools(ui) if stage_name == "playing" else []),
    ]
    return stage.keys([playing and dealt and secrets.hold_button(ui, expand=3)], others, wide)


@part
def _end_turn(ui: Ui, name: str, turn_number: int, stepping: bool) -> ft.Control:
    """It stands out only for a table that steps through phases. Otherwise the next intel ends a turn."""
    label, command = ui.t("fs.end_turn_of", name=name), EndTurn(turn_number=turn_number)
    key = ui.aim("end", turn_number)
    tone: kit.Tone = "primary" if stepping else "plain"
    return kit.button(label, lambda: ui.send(command), tone=tone, size=16, room=13, expand=6, key=key)
