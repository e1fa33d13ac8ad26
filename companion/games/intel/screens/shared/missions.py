"""Which mission a seat plays for: its character's, or one that it holds apart from that."""

from companion.text import Text
from rules.intel.state import HeldMission
from rules.intel.view import Public, SeatView, Secret


def held_line(t: Text, held: HeldMission) -> str:
    return t("fs.held_mission", name=held.name, text=held.text)


def line(t: Text, seat: SeatView, *, is_drifter: bool) -> str:
    if seat.held_mission:
        return held_line(t, seat.held_mission)
    mission = seat.character.mission if seat.character and is_drifter else None
    return t("fs.mission_line", text=mission.text) if mission else ""


def small_print(t: Text, public: Public, secret: Secret) -> str:
    """Everyone's card has some, so that a mission is no more to read than a faction."""
    if secret.held_mission:
        return held_line(t, secret.held_mission)
    if secret.character and secret.character.mission:
        return t("fs.mission_if_drifter", text=secret.character.mission.text)
    return t("fs.no_mission") if secret.identity and not public.box.has_missions_on_characters else ""


def apart(t: Text, public: Public, secret: Secret) -> list[str]:
    """The small print, for a page that gives a character's own mission with the character."""
    is_apart = secret.held_mission or not public.box.has_missions_on_characters
    return [small_print(t, public, secret)] if is_apart else []
