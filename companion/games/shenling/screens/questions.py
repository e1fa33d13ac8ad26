"""What the game waits for: a god at 0, a god at the winning energy, and the set-up list."""

from companion.games.shenling.screens import help
from companion.games.shenling.screens.common import view_of
from companion.ui import kit, theme
from companion.ui.ui import Panel, Ui
from rules.shenling.commands import ChangeEnergy, ConfirmOut, ConfirmWin
from rules.shenling.view import SeatView


def waiting(ui: Ui) -> Panel | None:
    view = view_of(ui)
    # Deaths come first, as one blow may both fell a god and lift another.
    asked = [each for each in view.seats if each.falling] + [each for each in view.seats if each.ascending]
    subject = asked and (asked[0].seat, asked[0].falling)
    yes, no = ui.aim("confirm", tuple(subject)), ui.aim("take-back", tuple(subject))
    setup = help.unasked_setup(ui)
    if not ui.sight.acts:
        return None
    return _confirmation(ui, asked[0], yes, no) if asked else setup


def _confirmation(ui: Ui, seat: SeatView, yes: str, no: str) -> Panel:
    t, kind = ui.t, "falling" if seat.falling else "ascending"
    command = ConfirmOut(seat=seat.seat) if seat.falling else ConfirmWin(seat=seat.seat)
    safe = 1 if seat.falling else view_of(ui).options.race_energy - 1
    back = ChangeEnergy(seat=seat.seat, counter="god", by=safe - seat.god)
    answers = kit.row(
        kit.button(
            t("sl.ask.back", energy=safe),
            lambda: ui.send(back, insist=True),
            key=no,
            size=theme.LABEL,
            expand=True,
        ),
        kit.button(
            t(f"sl.ask.{kind}_yes"),
            lambda: ui.send(command),
            tone="primary",
            key=yes,
            size=theme.LABEL,
            expand=True,
        ),
    )
    detail = t(f"sl.ask.{kind}_detail", name=ui.name(seat.seat), energy=seat.god)
    return Panel(
        t(f"sl.ask.{kind}"),
        [kit.close_set(detail, theme.SMALL)],
        footer=[answers],
    )
