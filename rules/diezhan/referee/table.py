"""The referee's rule for each command."""

import functools

from rules.core.game import Command
from rules.core.model import Refusal
from rules.diezhan import settling
from rules.diezhan.model.referee import Bribed, Discard
from rules.diezhan.model.state import NoRescue, State
from rules.diezhan.referee import plays, travel
from rules.intel.builder import StepBuilder
from rules.intel.commands import Record, SetTurn
from rules.intel.game import Rule
from rules.intel.referee import commands as c
from rules.intel.referee.game import adopting
from rules.intel.referee.timing import set_guide
from rules.intel.turns import set_turn


class EndRescues(Command):
    """For a what-if: whatever rescue rounds are open end with nothing more played."""


def _require_what_if(state: State) -> None:
    if not state.open_book:
        raise Refusal("fs.stack_empty")


def _end_rescues(builder: StepBuilder[State], command: EndRescues) -> None:
    _require_what_if(builder.state)
    if builder.state.rescuing:
        settling.no_rescue(builder, NoRescue())


REFEREED: dict[type[Command], Rule] = {
    Record: travel.record,
    SetTurn: set_turn,
    c.SetGuide: set_guide,
    c.Declare: plays.declare,
    c.Pass: travel.pass_priority,
    c.Resolve: lambda builder, command: _require_what_if(builder.state),  # everything has resolved already
    c.Send: travel.send,
    c.PutIntel: travel.put_intel,
    c.Decline: travel.decline,
    c.SayAccept: travel.say_accept,
    c.Accept: travel.receive,
    c.Place: travel.place,
    Bribed: travel.bribed,
    Discard: travel.discard,
    EndRescues: _end_rescues,
}
REFEREED[c.Adopt] = adopting(REFEREED, functools.partial(plays.declare, on_word=True))
