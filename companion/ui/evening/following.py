"""Brings a screen into the table's replay, and shows each turn of any replay happening."""

from companion.ui import kit, motion
from companion.ui.evening.past_games import RecapPage
from companion.ui.evening.replay import ReplayPage
from companion.ui.forms.drafts import Draft
from companion.ui.screens import screens_of
from companion.ui.ui import Ui

JOINED = "replay"  # in `ui.memory`: the table's replay, once this screen has been offered it
WATCHED = "replay frame"  # and the replay and frame that it last showed
OWN = "own replays"  # and those that were open on this screen alone


def _is_busy(ui: Ui) -> bool:
    """A phone's page is its owner's business, but the table screen gives way unless it is being typed on."""
    top = ui.layers[-1] if ui.layers else None
    if top is None or isinstance(top, RecapPage):
        return False
    return not ui.is_stage or any(isinstance(each, Draft | kit.Prompt) for each in ui.layers)


def _join(ui: Ui) -> None:
    """On a busy screen it lies under what is open, and shows once that is closed. A lent one joins later."""
    replay = ui.sight.replay and ui.sight.replay.replay
    if replay is not ui.memory.get(JOINED) and not ui.sight.borrowed:
        ui.memory[JOINED] = replay
        ui.layers = [each for each in ui.layers if not (isinstance(each, ReplayPage) and each.is_shared)]
        if replay:
            ui.layers.insert(
                0 if _is_busy(ui) else len(ui.layers), ReplayPage(replay, ui.sight.game, is_shared=True)
            )


def _stop_if_left(ui: Ui) -> None:
    """Nobody else is watching a screen's own replay, however its page came to be closed."""
    own = {each.replay for each in ui.layers if isinstance(each, ReplayPage) and not each.is_shared}
    for left in ui.memory.get(OWN, own) - own:
        left.stop()
    ui.memory[OWN] = own


def _animate(ui: Ui) -> None:
    """Only a move on by one turn. Any other move stops what is playing."""
    top = ui.layers[-1] if ui.layers else None
    before = ui.memory.pop(WATCHED, None)
    if not (isinstance(top, ReplayPage) and ui.is_stage):
        return
    replay = top.replay
    now = ui.memory[WATCHED] = replay, replay.frame
    if before and before != now:
        replays = screens_of(ui, top.game).replays
        cues = (
            replays and before == (replay, replay.frame - 1) and replays.cues(ui, replay.recap, replay.frame)
        )
        if cues:
            motion.play(ui, cues)
        else:
            ui.signal(cues=[])


def follow_replay(ui: Ui) -> None:
    """On every frame."""
    _join(ui)
    _stop_if_left(ui)
    _animate(ui)
