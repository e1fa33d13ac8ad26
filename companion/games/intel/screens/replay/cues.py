"""What is seen to happen on the tiles as a replay moves on by one turn."""

from collections.abc import Iterator

from companion.games.intel.screens.cues.board import Board
from companion.games.intel.screens.cues.happenings import Passage
from companion.games.intel.screens.table_screen import seating
from companion.ui.motion import Cue
from companion.ui.ui import Ui
from rules.intel.recap import Recap
from rules.intel.replay import Frame, frame


def _passages(before: Frame, after: Frame) -> Iterator[Passage]:
    """Intel leaves only a slot that is full, whatever order corrections have left."""
    held = {each.seat: list(each.intel) for each in before.seats}
    for beat, burnt in zip(after.beats, after.burnt, strict=True):
        for intel, how, sender in beat.arrivals:
            if how == "moved" and sender and intel in held[sender]:
                held[sender].remove(intel)
                yield Passage(intel, beat.seat, holder=sender)
            else:
                yield Passage(intel, beat.seat, sender=sender)
            held[beat.seat].append(intel)
        for intel in burnt:
            if intel in held[beat.seat]:
                held[beat.seat].remove(intel)
                yield Passage(intel, None, holder=beat.seat)


def leading_to(ui: Ui, recap: Recap, index: int) -> list[Cue]:
    before, after = frame(recap, index - 1), frame(recap, index)
    board = Board(*seating.on_page(ui, [each.seat for each in after.seats]))
    cues = [*board.passages({each.seat: each.intel for each in before.seats}, _passages(before, after))]
    return [board.plan(), *cues] if cues else []
