"""The one notice that a board has room for."""

import functools

import flet as ft

from companion.games.intel.screens.history import forgotten
from companion.games.intel.screens.shared.parts import parts_of
from companion.games.intel.screens.shared.pieces import notice_button
from companion.games.intel.screens.sheets import questions, setup, skills
from companion.text import Text
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.events import shared
from companion.ui.ui import CURRENT, Ui
from rules.intel.view import Public


def draw(ui: Ui, public: Public) -> ft.Control | None:
    """The most pressing one."""
    if public.pending:
        pending = public.pending[0]
        label = ui.t("pending", what=ui.t.note(pending.what, ui.short_names))
        button = notice_button(ui, label, functools.partial(questions.pending_panel, pending.id))
        return kit.keyed("preview", button)
    if public.claims:
        label = ui.t("note.fs.claimed", who=ui.short_name(public.claims[0]))
        return notice_button(ui, label, functools.partial(questions.claim_panel, public.claims[0]))
    is_new = public.turn_shown == 1 and not (public.known_phase or public.sends)
    if public.open_effects:
        return skills.summary(ui)
    is_of_a_death = public.just_died or public.undecided or public.legacies or public.death_skill
    if not is_of_a_death and (offer := forgotten.offer(ui)):
        return offer  # a skill's reminder is also in the log's line and on the dossier's button
    notice = parts_of(ui).notice(ui) or skills.of_the_dead(ui)
    return notice or (_setup(ui.t) if is_new else forgotten.offer(ui))


@shared
def _setup(t: Text) -> ft.Control:
    return kit.button(
        t("fs.setup.title"), harmless(lambda: CURRENT.get().open(setup.sheet)), tone="dim", size=theme.LABEL
    )
