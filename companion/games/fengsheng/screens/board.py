"""The game as a whole: the ring, what lies in its middle, and the buttons under the thumb."""

import functools

import flet as ft

from companion.games.fengsheng.screens import ask, choosing, ending, guide, help, notices, seat, secrets, turn
from companion.games.fengsheng.screens.common import public_of, secret_of
from companion.ui import evening, kit, people, ring, stage
from companion.ui.events import part
from companion.ui.ui import Panel, Ui
from rules.fengsheng.model.commands import SetGuide
from rules.fengsheng.view import Public
from rules.intel.commands import EndTurn


def draw(ui: Ui, width: float, height: float) -> ft.Control:
    return stage.draw(ui, width, height, functools.partial(_ring, ui), _dock(ui, public_of(ui)))


def _is_refereed(public: Public) -> bool:
    return public.guided or bool(public.stack)


def _ring(ui: Ui, width: float, height: float) -> ft.Control:
    public, shape = public_of(ui), ring.Ring(width, height, seat.WIDTH, seat.HEIGHT)
    lit = {"playing": {public.turn}, "declared": {each.seat for each in public.declarations}}.get(
        public.stage, {win.seat for win in public.wins}
    )
    seats = []
    for seat_id in ring.from_my_chair([each.seat for each in public.seats], ui.sight.me):
        each = public.seat(seat_id)
        marks = seat.badges(ui, public, each)
        seats.append(
            seat.face(ui.t, each, ui.name(seat_id), marks, seat_id in lit, public.stage == "choosing")
        )
    return ring.draw(shape, seats, _middle(ui, public, shape.middle[1]))


def _middle(ui: Ui, public: Public, height: float) -> ft.Control:
    if public.stage == "choosing":
        return choosing.middle(ui, public)
    if public.stage != "playing":
        return ending.middle(ui, public)
    notice = notices.summary(ui, public)
    if _is_refereed(public) and (public.stack or public.flight or public.resolved):
        return kit.column(guide.middle(ui, public, height - 50 * bool(notice)), notice, gap=4)
    below = guide.playable(ui, public) if public.guided else turn.next_phase(ui, public)
    return kit.column(turn.whose(ui, public), (height > 230 or not notice) and below, notice, gap=4)


def _dock(ui: Ui, public: Public) -> list[ft.Control]:
    if public.stage == "over":
        return evening.after_game_dock(ui)
    sight = ui.sight
    nudged = sight.me in public.nudged
    lendable = tuple(chair.seat for chair in sight.chairs if chair.can_borrow and sight.acts)
    tools = _tools(ui, secret_of(ui) is not None, public.stage, nudged, lendable, ui.is_wide)
    if (secret := secret_of(ui)) and public.stage == "playing" and choosing.may_choose(public, secret):
        return [tools, kit.row(choosing.choose_button(ui))]
    if not sight.acts:
        return [tools, stage.notice(ui.t("fs.watching"))]
    if public.stage == "choosing":
        return [tools, choosing.actions(ui, public)]
    if public.stage == "declared":
        return [tools, ending.actions(ui)]
    if _is_refereed(public):
        return [tools, guide.actions(ui, public)]
    return [tools, _track_actions(ui, ui.name(public.turn), public.turn_number)]


@part
def _tools(
    ui: Ui, playing: bool, stage_name: str, nudged: bool, lendable: tuple[str, ...], wide: bool
) -> ft.Control:
    """The same for every player, whatever they hold."""
    t, dealt = ui.t, stage_name != "choosing"
    small = functools.partial(kit.button, expand=2, size=13.5)

    def lending(ui: Ui) -> Panel:
        return Panel(
            t("fs.lend"), kit.present(people.lend_item(ui, ui.sight.chair(seat)) for seat in lendable)
        )

    others = [
        playing
        and small(
            t("fs.skills"),
            lambda: ui.open(secrets.Dossier()),
            tone="primary" if nudged else "plain",
            key="skills",
        ),
        playing
        and dealt
        and small(t("fs.claim"), lambda: ui.open(ending.claim_sheet(ui, ui.sight.me or "")), key="claim"),
        bool(lendable)
        and not (playing and dealt)
        and small(t("fs.lend"), lambda: ui.open(lending), key="lend"),
        not (playing and dealt) and small(t("fs.setup.title"), lambda: ui.open(help.setup), key="setup"),
        stage_name == "playing" and small(t("fs.ask.open"), lambda: ui.open(ask.opened(ui, None)), key="ask"),
    ]
    return stage.keys([playing and dealt and secrets.hold_button(ui, expand=3)], others, wide)


@part
def _guide_button(ui: Ui) -> ft.Control:
    return kit.button(
        ui.t("fs.guide.on"), lambda: ui.send(SetGuide(on=True)), size=13.5, expand=3, key="guide"
    )


@part
def _track_actions(ui: Ui, name: str, turn_number: int) -> ft.Control:
    t, command = ui.t, EndTurn(turn_number=turn_number)
    return kit.row(
        _guide_button(ui),
        kit.button(
            t("fs.end_turn_of", name=name),
            lambda: ui.send(command),
            tone="primary",
            size=16,
            room=13,
            expand=6,
            key=ui.aim("end", turn_number),
        ),
        gap=6,
    )
