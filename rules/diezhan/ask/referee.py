"""This box's rules as Ask, Guide and the judge use them."""

from typing import ClassVar

from rules.core.model import Note, SeatId
from rules.diezhan.ask import receipt
from rules.diezhan.game import Diezhan
from rules.diezhan.model.box import Box, Skill
from rules.diezhan.model.referee import ARROWS, UP
from rules.diezhan.model.state import State
from rules.diezhan.referee import effects, order, skills, usage
from rules.diezhan.referee.table import EndRescues
from rules.intel.ask import question
from rules.intel.ask.receipt import Receipt
from rules.intel.ask.referee import Choice, OtherPlay, Referee
from rules.intel.box import BaseBox, Intel
from rules.intel.referee.model import Play, card_names


def is_declared(skill: Skill) -> bool:
    """Whether it takes a place in the order of play, as against following from something else."""
    has_moment = skill.usage.moment not in (None, "receipt", "death")
    return not skill.automatic and bool(skill.effect or skill.acts_as or (has_moment and not skill.trigger))


class DiezhanReferee(Referee[State]):
    game = Diezhan()
    methods = ARROWS
    aimed_method = UP
    has_stack = False
    says_accept = True
    order_entry = "contest-order"
    seen = (*Referee.seen, "dying", "unsaved", "asking", "this_turn", "spent")
    steps = (*Referee.steps, EndRescues)

    def priority(self, state: State) -> list[SeatId]:
        return order.priority(state)

    def priority_note(self, state: State) -> Note | None:
        return order.priority_note(state)

    def is_timely(self, state: State, play: Play) -> bool:
        acts_as = state.box.skill(play.skill).acts_as if play.skill and not play.card else ()
        return any(
            usage.is_timely(state, each) for each in [play.but(card=card) for card in acts_as] or [play]
        )

    def needs_target(self, state: State, play: Play) -> bool:
        return usage.needs_target(state, play)

    def choices(self, state: State, play: Play) -> list[Choice]:
        names, effect = card_names(state.box), usage.effect_of(state, play)
        acts_as = state.box.skill(play.skill).acts_as if play.skill else ()
        if len(acts_as) > 1 and not play.card:
            return [Choice(names[card], play.but(card=card)) for card in acts_as]
        if play.option or (effect is None and order.window(state) != "contest"):
            return []
        if effect == "ban_card":
            return [Choice(name, play.but(option=card)) for card, name in names.items()]
        options: list[str] = [f"option.{each}" for each in usage.OPTIONS.get(effect, ())]
        if effect == "feint":
            options += effects.kinds_held(state, play.by, "true")
        elif effect == "clarify" and play.target:
            options += effects.kinds_held(state, play.target, "black")
        found = [Choice(each, play.but(option=each.removeprefix("option."))) for each in options]
        return found if len(found) > 1 else []

    def usual_player(self, state: State, play: Play) -> SeatId | None:
        return order.priority(state)[0] if order.window(state) in ("play", "holding") else None

    def keys(self, box: BaseBox) -> list[str]:
        assert isinstance(box, Box)
        return [card.id for card in box.cards if card.pack == "base"]

    def guide_keys(self, box: BaseBox) -> list[str]:
        assert isinstance(box, Box)
        return [card.id for card in box.cards]

    def other_plays(self, state: State, by: SeatId) -> list[OtherPlay]:
        """For a character that isn't known, the hidden skills that change a ruling, whoever it really is."""
        cards = [OtherPlay(Play(by=by, card=card.id)) for card in state.box.cards if card.pack != "base"]
        cards += [OtherPlay(Play(by=by, card=card.id)) for card in state.box.own_cards]
        if state.player(by).character:
            offered = skills.known_skills(state, by)
        else:
            every = (skill for each in state.box.characters for skill in each.skills)
            offered = [each for each in every if each.flip and (each.effect or each.acts_as)]
        own = [OtherPlay(Play(by=by, skill=each.id), each) for each in offered if is_declared(each)]
        timely_first = sorted([*cards, *own], key=lambda each: not self.is_timely(state, each.play))
        return [*timely_first, OtherPlay(Play(by=by))]

    def receipt_of(self, state: State, intel: Intel) -> Receipt | None:
        return receipt.receipt_of(state, intel)

    def needs_intel(self, state: State, play: Play) -> bool:
        return usage.moment_of(state, play) == "holding" or self.follows_acceptance(state, play)

    def precedes_intel(self, state: State, play: Play) -> bool:
        return usage.moment_of(state, play) in ("play", "play_or_rescue", "send")

    def follows_acceptance(self, state: State, play: Play) -> bool:
        return usage.moment_of(state, play) == "contest"

    def takes_intel(self, state: State, play: Play) -> bool:
        return usage.card_of(state, play) == "intercept"

    def target_needs(self, state: State, play: Play) -> str | None:
        return {"clarify": "black", "feint": "intel"}.get(usage.card_of(state, play) or "")


REFEREE = DiezhanReferee()


class Question(question.Question):
    referee: ClassVar[Referee[State]] = REFEREE

    scene: State
