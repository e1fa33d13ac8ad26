"""Card data and states as formats 1 and 2 stored them, in today's shape."""

from companion.games.intel.house_rules.editable import EditableCards
from companion.packs.pack import Json
from rules.core.model import Words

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
    usages = {card["id"]: card["usage"] for card in today["cards"]}
    return old | {
        "cards": [card | {"usage": usages[card["id"]]} for card in old["cards"]],
        "missions": [each | {"condition": each["id"]} for each in old.get("missions", ())],
        "characters": [
            each | {"skills": [_skill(editable, skills, skill) for skill in each["skills"]]}
            for each in old["characters"]
        ],
    }


def _change(old: Json) -> Json:
    return {"effect" if name == "chore" else name: value for name, value in old.items()}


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
    return rest | {"effect": effect}


def state(old: Json) -> Json:
    new = {RENAMED.get(name, name): value for name, value in old.items()}
    new.pop("stepped", None)
    if new.get("carried"):
        new["carried"].pop("guessed", None)
    new["pending"] = [_pending(each) for each in new.get("pending", ())]
    new["open_effects"] = [_open_effect(each) for each in new.pop("chores", ())]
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
