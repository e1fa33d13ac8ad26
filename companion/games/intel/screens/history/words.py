"""A delivery in words. Whatever isn't known is said to be unknown."""

from collections.abc import Iterable, Mapping

from companion.text import Text
from rules.core.model import SeatId
from rules.intel.state import Delivery

Names = Mapping[SeatId, str]


def sender(t: Text, delivery: Delivery, names: Names) -> str:
    return names[delivery.sender] if delivery.sender else t("fs.history.unknown")


def turn(t: Text, delivery: Delivery) -> str:
    return t("fs.history.turn", number=delivery.turn) if delivery.turn else t("fs.history.no_turn")


def remarks(t: Text, delivery: Delivery) -> list[str]:
    facts = {
        "placed": delivery.how == "placed",
        "moved": delivery.how == "moved",
        "fatal": delivery.fatal,
        "gone": delivery.gone,
    }
    return [t(f"fs.history.{fact}") for fact, holds in facts.items() if holds]


def sentence(t: Text, delivery: Delivery, names: Names) -> str:
    what = t(
        "fs.history.gave" if delivery.sender else "fs.history.got",
        sender=sender(t, delivery, names),
        name=names[delivery.to],
        intel=t.term(delivery.intel),
    )
    return t("fs.history.line", turn=turn(t, delivery), what=t.listing([what, *remarks(t, delivery)]))


def story(t: Text, deliveries: Iterable[Delivery], card: Delivery, names: Names) -> str:
    """A line for how one intel first came, and one for each move."""
    return "\n".join(sentence(t, each, names) for each in deliveries if (each.origin or each.id) == card.id)
