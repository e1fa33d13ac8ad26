"""How many others were dealt a share in a seat's win, as far as the public split tells."""

from typing import NamedTuple

from rules.intel.box import FACTION_COLOUR, IDENTITIES, Identity
from rules.intel.view import Public


class Teammates(NamedTuple):
    """The two differ where some identity cards stay unseen."""

    least: int
    most: int


def teammates(public: Public, identity: Identity) -> Teammates:
    if identity not in FACTION_COLOUR and public.options.drifters == "alone":
        return Teammates(0, 0)
    side = FACTION_COLOUR if public.allied and identity in FACTION_COLOUR else (identity,)
    others = max(0, sum(public.split[IDENTITIES.index(each)] for each in side) - 1)
    unseen = sum(public.split) - len(public.seats)
    return Teammates(max(0, others - unseen), min(others, len(public.seats) - 1))
