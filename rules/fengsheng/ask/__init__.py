"""Ask: what-ifs, judged by the game's own rules."""

from rules.fengsheng.ask.judging import Ruling, judge
from rules.fengsheng.ask.question import Question, Reading, blank_scene, playable, scene_of
from rules.fengsheng.ask.receipt import Receipt
from rules.fengsheng.ask.shared import SharedRuling

__all__ = [
    "Question",
    "Reading",
    "Receipt",
    "Ruling",
    "SharedRuling",
    "blank_scene",
    "judge",
    "playable",
    "scene_of",
]
