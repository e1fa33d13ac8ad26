"""The 87-card 风声再临 as the app meets it."""

import functools

from rules.core.game import Command
from rules.core.model import SeatId
from rules.intel.by_hand.model import DrawSpare
from rules.intel.by_hand.table import BY_HAND_PLAYING, BoxRule
from rules.intel.commands import Record, Reveal
from rules.intel.game import RECORD_RULES
from rules.intel.referee import commands as c
from rules.intel.referee.game import RefereedGame, adopting
from rules.intel.referee.steps import place
from rules.intel.referee.timing import set_guide_and_sends
from rules.zailin import openings, settling
from rules.zailin.builder import ZailinBuilder
from rules.zailin.model.box import Box
from rules.zailin.model.state import Announce, KeepHidden, NameSeat, Options, State
from rules.zailin.referee import stack, travel
from rules.zailin.view import View, view

PLAYING: dict[type[Command], BoxRule] = {
    **BY_HAND_PLAYING,
    Reveal: settling.reveal,
    KeepHidden: settling.keep_hidden,
    NameSeat: openings.name_seat,
    DrawSpare: openings.draw_spare,
    Record: stack.record,
    Announce: travel.announce,
    c.SetGuide: set_guide_and_sends,
    c.Place: place,
    c.Send: travel.send,
    c.PutIntel: travel.put_intel,
    c.Decline: travel.decline,
    c.SayAccept: travel.say_accept,
    c.Accept: travel.receive,
    c.Declare: stack.declare,
    c.Pass: stack.pass_priority,
    c.Resolve: stack.resolve,
}
PLAYING[c.Adopt] = adopting(PLAYING, functools.partial(stack.declare, on_word=True))


class Zailin(RefereedGame[Box, Options, State]):
    id = "zailin"
    seats = range(2, 9)
    offered = 3
    box_type = Box
    options_type = Options
    state_type = State
    builder_type = ZailinBuilder
    rules = {**RECORD_RULES, "playing": PLAYING}

    def view(self, state: State, viewer: SeatId | None) -> View:
        return view(state, viewer)
