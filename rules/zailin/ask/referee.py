"""This box's rules, as Ask, Guide and the judge meet them."""

import functools
from typing import get_args

from rules.core.model import Note, SeatId
from rules.intel.ask import question
from rules.intel.ask.judging import judge
from rules.intel.ask.receipt import Receipt
from rules.intel.ask.referee import Choice, OtherPlay, Referee
from rules.intel.box import COLOURS, BaseBox, Intel
from rules.intel.referee.model import Cue, Play, card_names
from rules.zailin.ask.receipt import receipt_of
from rules.zailin.game import Zailin
from rules.zailin.model.box import CardId
from rules.zailin.model.state import State
from rules.zailin.referee import usage, windows

# The cards that pile-ups are made of. Ask has room for no more keys.
ARGUED = ("probe", "lock", "divert", "swap", "discord", "intercept", "lure", "burn", "counter")


def _moment(state: State, play: Play) -> str | None:
    return usage.usage_of(state.box, play).moment


class ZailinReferee(Referee[State]):
    game = Zailin()
    methods = ("cipher", "text", "direct")
    intel = (*COLOURS, "red_blue")
    says_accept = True
    reverses = True
    order_entry = "priority"
    seen = (*Referee.seen, "announced", "spent", "may_send")

    def priority(self, state: State) -> list[SeatId]:
        return windows.priority(state)

    def priority_note(self, state: State) -> Note | None:
        return windows.priority_note(state)

    def window_term(self, state: State) -> str:
        return "window_answer" if state.stack else f"window_{windows.window(state)}"

    def is_timely(self, state: State, play: Play) -> bool:
        return usage.is_timely(state, play)

    def playable(self, state: State, *seats: SeatId) -> list[str]:
        """A 秘密下达 can be entered in the play phase only because it implies an announcement."""
        return [card for card in super().playable(state, *seats) if card != "order" or state.announced]

    def needs_target(self, state: State, play: Play) -> bool:
        return usage.needs_target(state.box, play)

    def choices(self, state: State, play: Play) -> list[Choice]:
        if play.option:
            return []
        if play.card == "swap" and self.is_timely(state, play):
            return [Choice(way, play.but(option=way)) for way in ("counter_clockwise", "clockwise")]
        if decisions := usage.decisions(state.box, play):
            return [Choice(each, play.but(option=each)) for each in decisions]
        kinds = usage.burnable(state, play.but(target=play.target or usage.implied_target(state, play)))
        return [Choice(kind, play.but(option=kind)) for kind in kinds] if len(kinds) > 1 else []

    def target_hint(self, state: State, play: Play) -> str | None:
        burns = usage.effect_of(state.box, play) in ("burn", "burn_any")
        return "zl.hint.padlock" if burns else "zl.hint.new_target" if play.card == "discord" else None

    def usual_player(self, state: State, play: Play) -> SeatId | None:
        return usage.usual_player(state, play)

    def keys(self, box: BaseBox) -> list[str]:
        return list(ARGUED)

    def guide_keys(self, box: BaseBox) -> list[str]:
        return list(get_args(CardId))

    def other_plays(self, state: State, by: SeatId) -> list[OtherPlay]:
        found = [OtherPlay(Play(by=by, card=card)) for card in card_names(state.box) if card not in ARGUED]
        known = state.character_of(state.player(by))
        borrows = known and any(each.power == "borrow_skill" for each in known.skills)
        for character in [known] if known and not borrows else state.box.characters:
            for skill in character.skills:
                if skill.is_declared and not (borrows and skill.turns):
                    found.append(OtherPlay(Play(by=by, skill=skill.id), skill))
                for real, card in skill.stands_in if character is known else ():
                    found.append(OtherPlay(Play(by=by, card=card, stand_in=real), skill))
        return [*found, *super().other_plays(state, by)]

    def set_off(self, before: State, after: State) -> list[Cue]:
        """Most skills here are set off as a card is played, so these are the whole stack's."""
        return list(after.cues)

    def receipt_of(self, state: State, intel: Intel) -> Receipt | None:
        return receipt_of(functools.partial(judge, self), state, intel)

    def needs_intel(self, state: State, play: Play) -> bool:
        return _moment(state, play) in ("arrival", "acceptance", "travelling")

    def precedes_intel(self, state: State, play: Play) -> bool:
        return _moment(state, play) in ("play", "announce", "before_acceptance")

    def follows_acceptance(self, state: State, play: Play) -> bool:
        return _moment(state, play) == "acceptance"

    def takes_intel(self, state: State, play: Play) -> bool:
        return usage.effect_of(state.box, play) in ("intercept", "take")

    def target_needs(self, state: State, play: Play) -> str | None:
        if play.target is None and _moment(state, play) == "acceptance":
            return None
        return {"burn": "black", "burn_any": "intel", "burn_own": "black"}.get(
            usage.effect_of(state.box, play) or ""
        )

    def answers_newest(self, state: State, play: Play) -> bool:
        return _moment(state, play) == "answer"


REFEREE = ZailinReferee()


class Question(question.Question):
    referee = REFEREE

    scene: State
