"""Which mission a seat plays for: its character's, or one that it holds apart from that."""

from companion.text import Text
from rules.intel.state import HeldMission
from rules.intel.view import SeatView


def held_line(t: Text, held: HeldMission) -> str:
    return t("fs.held_mission", name=held.name, text=held.text)


def line(t: Text, seat: SeatView, *, is_drifter: bool) -> str:
    if seat.held_mission:
        return held_line(t, seat.held_mission)
    mission = seat.character.mission if seat.character and is_drifter else None
    return t("fs.mission_line", text=mission.text) if mission else ""
