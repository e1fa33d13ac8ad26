"""Ask: what-ifs, judged by this box's rules."""

from rules.fengsheng.ask.referee import REFEREE, Question

__all__ = ["REFEREE", "Question", "blank_scene", "playable", "scene_of"]

blank_scene, playable, scene_of = REFEREE.blank_scene, REFEREE.playable, REFEREE.scene_of
