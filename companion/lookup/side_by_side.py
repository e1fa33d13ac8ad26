"""The answer to a question about two cards or characters: the ruling on both, or else their texts."""

from collections.abc import Mapping, Sequence

from companion.lookup.ranking import CERTAIN, SURE, Hit
from companion.lookup.subjects import Subject, is_raised
from companion.packs.entry import Entry
from companion.text import Text
from rules.core.model import Words

LAST_RESORT = "golden-rule"  # each box's entry on effects that meet
JOIN = "+"  # between the ids of the parts, so that a link to the answer can make it again
MAX_SUBJECTS = 3
DECIDES = 0.6  # a general rule that scores less is beside the point
RULING_DECIDES = 0.8  # and so is a ruling on one of the subjects, with less than this share of the best score


def in_place_of_best(hits: Sequence[Hit], by_id: Mapping[str, Entry]) -> Entry | None:
    """None if the question names fewer than two things, or the best hit answers it."""
    best = hits[0]
    named = [each for each in best.named if each.is_certain or each.is_among([best.entry.id])]
    if len(named) < 2 or _is_answer(best, named) or LAST_RESORT not in by_id:
        return None
    rules = [hit for hit in hits if hit.entry.game == best.entry.game and _applies(hit.entry, named, by_id)]
    if on_both := next((hit.entry for hit in rules if _brings_together(hit.entry, named)), None):
        return on_both
    named.sort(key=lambda each: (not each.is_among([best.entry.id]), not each.card.is_character))
    cards = [best.entry if each.is_among([best.entry.id]) else each.card for each in named[:MAX_SUBJECTS]]
    near = (
        rule for score, rule, _ in rules if score >= (best.score * RULING_DECIDES if rule.about else DECIDES)
    )
    return _joined([*cards, next(near, by_id[LAST_RESORT])])


def _is_answer(best: Hit, named: Sequence[Subject]) -> bool:
    if best.entry.is_card:
        return False
    missed = [each for each in named if not each.is_among(best.entry.subjects)]
    if not missed or best.entry.source == "table":
        return True
    # A card is often named in passing, and so is one character in a question about a general rule.
    characters = sum(each.card.is_character for each in named)
    is_close = characters < 2 or not any(each.card.is_character for each in missed)
    return best.score >= (SURE if is_close else CERTAIN)


def _applies(rule: Entry, named: Sequence[Subject], by_id: Mapping[str, Entry]) -> bool:
    """A general rule does, and so does a ruling on one of the subjects that needs nobody unnamed."""
    return is_raised(rule, named, by_id) if rule.about else not rule.is_card


def _brings_together(rule: Entry, named: Sequence[Subject]) -> bool:
    missed = [each for each in named if not each.is_among(rule.subjects)]
    return len(named) - len(missed) > 1 and not any(each.card.is_character for each in missed)


def from_id(id: str, by_id: Mapping[str, Entry]) -> Entry | None:
    ids = id.split(JOIN)
    is_whole = 2 < len(ids) <= MAX_SUBJECTS + 1 and all(each in by_id for each in ids)
    return _joined([by_id[each] for each in ids]) if is_whole else None


def _joined(parts: Sequence[Entry]) -> Entry:
    *cards, rule = parts
    languages = Text("zh"), Text("en")

    def title(t: Text) -> str:
        return t("lookup.no_ruling.title", names=t.listing([t.of(each.title) for each in cards]))

    def text(t: Text) -> str:
        texts = (t("lookup.no_ruling.card", name=each.title, text=each.text) for each in cards)
        return "\n\n".join([t("lookup.no_ruling.rule", name=rule.title, text=rule.text), *texts])

    ids = tuple(each.id for each in parts)
    return Entry(
        id=JOIN.join(ids),
        game=rule.game,
        title=Words(*map(title, languages)),
        text=Words(*map(text, languages)),
        source="reading",
        links=ids,
        parts=ids,
    )
