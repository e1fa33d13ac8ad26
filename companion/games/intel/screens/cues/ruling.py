"""A ruling that is shown resolves card by card, newest first, and ends on its verdict."""

from companion.games.intel.screens.cues.board import pixels
from companion.games.intel.sentences.verdict import verdict
from companion.ui import panels, theme
from companion.ui.motion import Cue
from companion.ui.player_colours import player_colours
from companion.ui.ui import Ui
from rules.intel.ask.question import SharedRuling
from rules.intel.commands import Declare
from rules.intel.play import Play, play_name

BUTTONS_HEIGHT = 56  # the page's own, along its foot


def stacks(shared: SharedRuling) -> list[list[tuple[Play, str]]]:
    """Each in the order that it was played, with what became of its cards."""
    analysis, start = shared.analysis, shared.analysis.start
    found: list[list[tuple[Play, str]]] = []
    for stack in () if analysis.needs_place else analysis.answer.stacks:
        beaten = start.edition.beaten(start.box, stack)
        in_order = sorted(stack, key=lambda each: each.index)
        found.append([(each.play, "beaten" if each.index in beaten else each.outcome) for each in in_order])
    refused = None if analysis.refused_step is None else shared.question.steps[analysis.refused_step]
    if isinstance(refused, Declare):
        found.append([(play, "refused") for play in refused.plays])
    return found


def cues(ui: Ui, shared: object) -> list[Cue]:
    if not isinstance(shared, SharedRuling):
        return []
    scene, names = shared.question.scene, shared.names
    t, colours = ui.t.at(scene.edition.id), player_colours(scene.order)
    cards: list[Cue] = []
    order: list[int] = []
    for stack in stacks(shared):
        places = range(len(cards), len(cards) + len(stack))
        order += reversed(places) if scene.edition.has_stack else places
        cards += (
            {
                **colours[play.by]._asdict(),
                "by": names[play.by],
                "name": t.of(play_name(scene.box, play)),
                "target": play.target and f"→ {names[play.target]}",
                "outcome": t(f"fs.outcome.{outcome}"),
                "is_void": outcome != "done",
            }
            for play, outcome in stack
        )
    said, zoom = verdict(t, shared.question, shared.analysis, names), theme.zoom(ui.width, ui.height)
    room = 0, theme.BAR * zoom, ui.width, (panels.room(ui)[1] - BUTTONS_HEIGHT) * zoom
    rule = t("note.fs.resolving") if order != sorted(order) else None
    told = {"cards": cards, "order": order, "rule": rule, "headline": said.headline, "why": said.why}
    return [{"kind": "ruling", "room": pixels(room), **told}]
