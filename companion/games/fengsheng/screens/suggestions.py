"""The lookup entries that suit the moment."""

from rules.fengsheng.view import View

PHASE_ENTRIES = {
    "play": ["probe", "response"],
    "send": ["sending", "intercept", "lock", "unwanted-intel"],
    "play_again": ["burn", "response"],
}


def suggestions(view: View | None) -> list[str]:
    """From the public view alone: a neighbour may see them."""
    if view is None or view.public.stage == "choosing":
        return ["how-to-play", "identity-split", "victory", "editions"]
    public = view.public
    in_the_air = [play.card for play in reversed(public.stack) if play.card]
    face_up = [seat.character.id for seat in public.seats if seat.character and seat.status == "alive"]
    general = PHASE_ENTRIES.get(public.phase, ["response", "death"])
    return list(dict.fromkeys([*in_the_air, f"phase-{public.phase}", *general, *face_up]))
