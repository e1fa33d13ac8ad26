"""Card data and states as formats 1 and 2 stored them, in today's shape."""

from companion.games.intel.house_rules.editable import EditableCards
from companion.packs.pack import Json
from rules.core.model import Actor, SeatId, Words
from rules.core.turn_count import count_of
from rules.intel.box import Box
from rules.intel.edition import Edition
from rules.intel.state import State
from rules.intel.step import StepBuilder
from rules.intel.tracking import turns

# All that a skill which a table had written could have
PLAYED_BY_HAND = {"id", "name", "text", "kind", "turns", "flip", "automatic", "after_role"}
RENAMED = {"open_book": "what_if", "cues": "triggered"}
VERBS = {"place": "place", "remove": "burn", "take": "move"}
NAMING_SKILLS = {"enemies": "nemesis", "employers": "contract"}


def _skill(editable: EditableCards, printed: dict[str, Json], old: Json) -> Json:
    """It keeps its words. How the app applies it is today's, unless the table had switched that off."""
    words = {name: old[name] for name in ("id", "name", "text", "disputed") if name in old}
    given = {
        name for name, value in old.items() if (any(value.values()) if isinstance(value, dict) else value)
    }
    known, (zh, en) = printed.get(old["id"]), old["text"]
    kind = (
        old.get("kind")
        or old.get("turns")
        or next((each for each in ("flip", "automatic") if old.get(each)), "")
    )
    if known and (given - PLAYED_BY_HAND or zh != en):
        return known | words
    by_hand = editable.skill(
        old["id"], Words(*old["name"]), Words(zh, en), kind if kind in editable.kinds else ""
    )
    return by_hand.model_dump(mode="json")


def box(editable: EditableCards, old: Json) -> Json:
    today = editable.printed().model_dump(mode="json")
    skills = {skill["id"]: skill for each in today["characters"] for skill in each["skills"]}
    rules = {card["id"]: {name: card[name] for name in ("usage", "effects")} for card in today["cards"]}
    return old | {
        "cards": [card | rules[card["id"]] for card in old["cards"]],
        "missions": [each | {"condition": each["id"]} for each in old.get("missions", ())],
        "characters": [
            each | {"skills": [_skill(editable, skills, skill) for skill in each["skills"]]}
            for each in old["characters"]
        ],
    }


def _change(old: Json) -> Json:
    """Or a delivery. A sender whom the screen named is no longer marked as a guess."""
    return {"effect" if name == "chore" else name: value for name, value in old.items() if name != "guessed"}


def _pending(old: Json) -> Json:
    rest = {name: value for name, value in old.items() if name != "entry"}
    return rest | {"change": _change(old["entry"]), "then": [_change(each) for each in old.get("then", ())]}


def _open_effect(old: Json) -> Json:
    errand, rest = old["errand"], {name: value for name, value in old.items() if name != "errand"}
    effect = {
        "do": VERBS[errand["do"]],
        "at": errand["at"],
        "intel": errand["colours"],
        "count": errand["count"],
    }
    if old["skill"] is None and effect["do"] == "place":
        return rest | {"card": "scatter", "effect": effect | {"at": "each"}}
    return rest | {"card": None if old["skill"] else "burn", "effect": effect}


def state(old: Json) -> Json:
    new = {RENAMED.get(name, name): value for name, value in old.items()}
    new.pop("stepped", None)
    new["carried"] = new.get("carried") and _change(new["carried"])
    new["deliveries"] = [_change(each) for each in new.get("deliveries", ())]
    new["pending"] = [_pending(each) for each in new.get("pending", ())]
    new["open_effects"] = [_open_effect(each) for each in new.pop("chores", ())]
    new["this_turn"] = dict(new.get("this_turn", {}))
    if bribe := new["this_turn"].pop("bribe", None):
        new["serial"] = new.get("serial", 0) + 1
        opened = {
            "id": new["serial"],
            "by": bribe["by"],
            "skill": None,
            "card": "bribe",
            "seats": [bribe["target"]],
        }
        new["open_effects"].append(opened | {"effect": {"do": "place", "cap": "third_to_hand"}})
    new["partner"] = next(iter(new.pop("chosen", ())), None)
    new["named"] = [
        {"seat": seat, "skill": skill, "target": target}
        for field, skill in NAMING_SKILLS.items()
        for seat, target in new.pop(field, {}).items()
    ]
    spent = new.pop("spent", ())
    new["window_spent" if isinstance(spent, bool) else "used_skills"] = spent
    return new


def draft(old: Json) -> Json:
    """A question in Ask holds a state."""
    if old["kind"] != "fengsheng.ask":
        return old
    return old | {"data": old["data"] | {"scene": state(old["data"]["scene"])}}


class MarkerCatchingUp:
    """For the states of an unfinished game, in order. Their marker stayed on a player who had sent."""

    def __init__(self, edition: Edition, box: Json) -> None:
        self.state_type, self.box = edition.state_type, Box.model_validate(box)
        self.players: list[SeatId] = []  # of each counted turn so far
        self.before: State | None = None
        self.has_grown = False  # more intel lies on the table than when this turn began

    def _has_sent(self, now: State) -> bool:
        """Format 1 kept no senders, so there any new intel is taken to be the turn's."""
        before, self.before = self.before, now
        if before is None or before.turn_number != now.turn_number:
            self.has_grown = False
        elif sum(len(each.intel) for each in now.players) > sum(len(each.intel) for each in before.players):
            self.has_grown = True
        if not now.deliveries:
            return self.has_grown
        sent = ("sent", now.turn, count_of(now).number)
        return any((each.how, each.sender, each.turn) == sent for each in now.deliveries)

    def _past(self, now: State) -> tuple[SeatId, ...]:
        """Only while every turn from the first has been counted."""
        number = now.turn_count.number if now.turn_count else 0
        if not 0 < number <= len(self.players) + 1:
            return ()
        self.players[number - 1 :] = [now.turn]
        return tuple(self.players[:-1][-turns.MAX_PAST :])

    def __call__(self, stored: Json) -> Json:
        now = self.state_type.model_validate(stored | {"box": self.box})
        has_sent, builder = self._has_sent(now), StepBuilder(now, Actor(host=True))
        builder.state = now.but(past_turns=self._past(now), sends=max(now.sends, has_sent))
        # A table that used Guide, or stepped through the phases, ended its turns itself.
        if not now.guided and now.phase == self.box.phases[0].id:
            pending = (
                each.but(change=each.change.but(ends_turn=each.change.way == "sent")) for each in now.pending
            )
            builder.set(pending=tuple(pending), ending=has_sent or not now.player(now.turn).alive)
            turns.move_on_if_due(builder, builder.state)
        return builder.state.model_dump(mode="json", exclude={"box"})
