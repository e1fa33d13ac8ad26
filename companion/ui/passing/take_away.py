"""The QR code that carries a player's secrets from a shared screen to their own phone."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from companion.text import Text
from companion.ui import kit, panels, theme
from companion.ui.passing import card_link
from companion.ui.people import invite
from companion.ui.screens import Secrets, screens_of
from companion.ui.ui import Panel, Ui

WIDEST = 420
WORDS_AND_BUTTONS = 152


def _link(ui: Ui, secrets: Secrets, t: Text) -> str:
    """As long as the longest that anyone at this table could be given."""
    sight, now = ui.sight, str(int(time.time()))

    def fields(name: str, view: Any) -> Sequence[str]:
        lines = (words for line in secrets.door(view, t).lines for words in line)
        return [t.language, t.term(sight.game), name, now, *lines]

    longest = max(sight.names.values(), key=lambda name: card_link.room_for([[name]]))
    room = card_link.room_for(fields(longest, view) for view in secrets.alternatives(sight.view))
    own = fields(ui.name(sight.me or ""), sight.view)
    return f"{ui.addresses.link('/card')}#{card_link.fragment(own, room)}"


@dataclass(eq=False)
class TakeAway:
    """It needs no finger on it, so the screen can lie flat while its reader holds their own phone."""

    t: Text  # the card's language
    _links: dict[Text, str] = field(default_factory=dict)

    def __call__(self, ui: Ui) -> Panel | None:
        t, secrets = ui.t, screens_of(ui).secrets
        if secrets is None or ui.sight.view is None or ui.sight.me is None:
            return None
        if self.t not in self._links:
            self._links[self.t] = _link(ui, secrets, self.t)
        other = t if self.t != t else replace(t, language="zh" if t.language == "en" else "en")
        width, height = panels.room(ui)
        across, down = width - 2 * theme.MARGIN, height - WORDS_AND_BUTTONS
        code = invite.qr(self._links[self.t], min(WIDEST, across, max(down, 200)), t("card.qr"), dense=True)
        switch = kit.button(
            other("card.language"),
            lambda: setattr(self, "t", other),
            tone="dim",
            size=theme.LABEL,
            key="language",
        )
        body = [
            kit.column(code, centre=True),
            kit.row(kit.hint(t("card.how"), expand=True), switch),
            kit.hint(t("card.needs_network" if ui.addresses.one_device else "card.same_network")),
        ]
        footer = [kit.button(t("card.cover"), ui.close, tone="primary", key="cover")]
        return Panel(t("card.title"), body, footer=footer, page=True, secret=True, slow=True)
