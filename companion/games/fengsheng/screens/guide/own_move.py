"""The seat whose move it is gets its own answers, in the place that is kept for questions.

The dock's buttons have just been changed by the last player's step, so a quick tap there is asked about.
"""

import functools

from companion.games.fengsheng.screens.guide import live
from companion.games.fengsheng.screens.guide.common import public_of
from companion.ui import kit
from companion.ui.ui import Action, Panel, Ui
from rules.fengsheng.model import commands as c


def question(ui: Ui) -> Panel | None:
    t, public, me = ui.t, public_of(ui), ui.sight.me
    if me is None or not public.guided or public.stage != "playing" or public.pending:
        return None
    moment, flight = public.moment, public.flight

    def asking(**answers: Action) -> Panel:
        tones: tuple[kit.Tone, ...] = ("plain", "primary")
        buttons = [
            kit.button(
                t(f"fs.guide.own.{name}"), action, tone=tone, key=ui.aim(f"own-{name}", moment), expand=True
            )
            for (name, action), tone in zip(answers.items(), tones, strict=True)
        ]
        # With no title there is no card, which would cover the seat's own intel just as it decides.
        return Panel("", [], footer=[kit.row(*buttons)], reminds=True)

    if public.stack and public.priority[:1] == (me,):
        passing = {"pass": lambda: ui.send(c.Pass(seat=me, moment=moment))}
        return asking(play=lambda: ui.open(live.PlaySheet(ui)), **passing)
    if not public.stack and flight and flight.at == me:
        return asking(
            decline=lambda: live.attempt(ui, c.Decline(moment=moment)),
            accept=lambda: ui.open(functools.partial(live.accepting, moment)),
        )
    if not public.stack and not flight and public.turn == me and public.sends:
        return asking(
            play=lambda: ui.open(live.PlaySheet(ui)),
            end=lambda: live.attempt(ui, c.EndTurn(turn_number=public.turn_number)),
        )
    return None
