"""The lookup entries that suit the moment, from the public view alone: a neighbour may see them."""

from collections.abc import Sequence

from rules.intel.view import RecordView


def suggestions(general: Sequence[str], view: RecordView | None) -> list[str]:
    if view is None or view.public.stage == "choosing":
        return ["how-to-play", "identity-split", "victory", "editions"]
    public = view.public
    face_up = [seat.character.id for seat in public.seats if seat.character and seat.status == "alive"]
    return list(dict.fromkeys([*general, f"phase-{public.phase}", *face_up]))
