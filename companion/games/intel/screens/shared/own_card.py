"""The words on a seat's identity card, which are the same in the app, on the simple page and taken away.

Every card has each part, and about as much of it, since the next chair can see how much there is to read.
"""

from typing import NamedTuple

from companion.games.intel.screens.shared.missions import held_line
from companion.text import Text
from rules.intel.box import Identity
from rules.intel.teammates import teammates
from rules.intel.view import Public, Secret


class CardWords(NamedTuple):
    identity: str
    goal: str
    teammates: str
    small_print: str


def words(t: Text, public: Public, secret: Secret) -> CardWords:
    if secret.offered and not secret.character:
        return CardWords(t("fs.choose.title"), t("note.fs.choose_first"), "", "")
    identity, small_print = secret.identity, _small_print(t, public, secret)
    if identity is None:
        return CardWords(t("fs.identity.none"), t("fs.goal.none"), t("fs.teammates.none"), small_print)
    is_shared = identity == "drifter" and teammates(public, identity).most
    goal = t("fs.goal_together" if is_shared else f"fs.goal.{identity}")
    return CardWords(t.term(identity), goal, _teammates(t, public, identity), small_print)


def _teammates(t: Text, public: Public, identity: Identity) -> str:
    least, most = teammates(public, identity)
    kind = "none" if not most else "unsure" if least < most else "allied" if public.allied else "some"
    return t(f"fs.teammates.{kind}", least=least, most=most)


def _small_print(t: Text, public: Public, secret: Secret) -> str:
    if secret.held_mission:
        return held_line(t, secret.held_mission)
    if secret.character and (mission := secret.character.mission):
        whose = "fs.own_mission" if secret.identity == "drifter" else "fs.not_your_mission"
        return t(whose, text=mission.text, side=t.term("drifter"))
    return t("fs.no_mission") if secret.identity and not public.box.has_missions_on_characters else ""
