"""A box's sheet of cards and its diagrams, from its card data as this table has it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from companion.games.intel.screens.shared.pieces import public_of
from companion.text import Text, catalogue
from companion.ui.lesson import CardLine, Lesson, Route, Stage
from companion.ui.ui import Ui
from rules.intel.box import Box, Card, Phase, Usage
from rules.intel.state import Options


@dataclass(frozen=True)
class Teacher:
    """A box's own words are under `teach.GAME` in the catalogues."""

    game: str
    # By the name of each: which way it goes, and whether it is face up.
    routes: ClassVar[dict[str, tuple[Any, bool]]] = {
        "cipher": ("right", False),
        "text": ("right", True),
        "direct": ("across", False),
    }

    def cards(self, box: Box, options: Options) -> Sequence[Card]:
        return (*box.with_packs(options.expansions).cards, *box.own_cards)

    def usage(self, box: Box, options: Options, card: Card) -> Usage:
        return card.usage

    def prompt(self, t: Text, phase: Phase, options: Options) -> str:
        return t.of(phase.prompt)

    def _when(self, t: Text, usage: Usage) -> str:
        limits = [
            usage.turn in ("own", "others") and f"teach.in_turn.{usage.turn}",
            f"teach.moment.{usage.moment or 'any'}",
            usage.by_sender is False and "teach.not_by_sender",
        ]
        return t("teach.comma").join(t(key) for key in limits if key)

    def _whom(self, t: Text, card: str, usage: Usage) -> str:
        """The data says which player is named. The catalogue adds what else a card falls on."""
        if (aim := f"teach.{self.game}.whom.{card}") in catalogue():
            return t(aim)
        whom = t(f"teach.target.{usage.target or 'none'}")
        return t("teach.not_at_sender", whom=whom) if usage.at_sender is False else whom

    def _line(self, t: Text, card: Card, usage: Usage) -> CardLine:
        name, gist = t.of(card.name), f"teach.{self.game}.gist.{card.id}"
        if card.source == "table":
            # A table's words may change when and on whom as well.
            entry = card.id if gist in catalogue() else None
            return CardLine(name, t("teach.own"), "", " ".join(t.of(card.text).split()), entry, own=True)
        return CardLine(name, self._when(t, usage), self._whom(t, card.id, usage), t(gist), card.id)

    def teach(self, t: Text, box: Box, options: Options) -> Lesson:
        return Lesson(
            cards=tuple(
                self._line(t, each, self.usage(box, options, each)) for each in self.cards(box, options)
            ),
            stages=tuple(
                Stage(each.id, t.of(each.name), self.prompt(t, each, options)) for each in box.phases
            ),
            next_turn=t("teach.next_right"),
            travel_tab=t("teach.intel"),
            travel_title=t("teach.intel_title"),
            travel_note=t(f"teach.{self.game}.travel"),
            routes=tuple(
                Route(t(f"teach.route.{name}"), t(f"teach.route.{name}_detail"), way, face_up)
                for name, (way, face_up) in self.routes.items()
            ),
        )

    def __call__(self, ui: Ui) -> Lesson:
        """A game in play keeps the cards that it was dealt with."""
        if ui.sight.in_play:
            return self.teach(ui.t, public_of(ui).box, public_of(ui).options)
        return self.teach(ui.t, ui.house.box(self.game), ui.sight.options)
