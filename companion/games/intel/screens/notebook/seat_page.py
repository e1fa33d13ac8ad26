"""What the notebook holds about one seat, and adding to it."""

import functools
from dataclasses import dataclass, replace
from typing import get_args

import flet as ft

from companion.games.intel.screens.notebook.reading import probe_card, quiet_choice, read, write
from companion.ui import kit, theme
from companion.ui.ui import Panel, Ui
from rules.core.model import SeatId
from rules.intel.box import IDENTITIES, Identity
from rules.intel.notebook.model import MAX_WORDS, Jot, Mark, NoteProbe, ProbeKind


class _WordsPrompt(kit.Prompt):
    def __call__(self, ui: Ui) -> Panel:
        return replace(super().__call__(ui), secret=True, slow=True)


@dataclass(eq=False)
class _ProbeSheet:
    seat: SeatId
    kind: ProbeKind = "draw"
    faction: Identity | None = None

    def _choice(self, ui: Ui, field: str, options: dict[str, str]) -> ft.Control:
        chosen, pick = getattr(self, field), functools.partial(setattr, self, field)
        buttons = [
            quiet_choice(ui, label, value == chosen, functools.partial(pick, value), key=value)
            for value, label in options.items()
        ]
        return kit.row(*buttons, gap=6)

    def __call__(self, ui: Ui) -> Panel:
        t = ui.t

        def answered(obeyed: bool) -> None:
            if self.faction is None:
                ui.say(t("notebook.faction_first"))
                return
            write(ui, NoteProbe(seat=self.seat, kind=self.kind, faction=self.faction, obeyed=obeyed))
            ui.dismiss(self)

        kinds = {each: t(f"notebook.{each}.kind") for each in get_args(ProbeKind)}
        answers = [(each, t(f"notebook.{self.kind}.{each}")) for each in ("obeyed", "spoke")]
        body = [
            kit.hint(t("notebook.which_kind")),
            self._choice(ui, "kind", kinds),
            kit.hint(t("notebook.which_faction")),
            self._choice(ui, "faction", {each: t.term(each) for each in IDENTITIES}),
            kit.hint(t("notebook.which_answer")),
            kit.choice(answers, None, lambda answer: answered(answer == "obeyed")),
        ]
        return Panel(t("notebook.probe_of", name=ui.name(self.seat)), body, secret=True)


def page(seat: SeatId, ui: Ui) -> Panel | None:
    if (reading := read(ui)) is None:
        return None
    t, notebook, name = ui.t, reading.notebook, ui.name(seat)
    mark, words = notebook.marks.get(seat), notebook.words.get(seat, "")

    def jot() -> None:
        def accept(typed: str) -> None:
            write(ui, Jot(seat=seat, words=typed))

        detail = t("notebook.words_detail", limit=MAX_WORDS)
        ui.open(_WordsPrompt(name, t("notebook.words"), accept, words, detail))

    chances = reading.odds.chances.get(seat) if reading.odds else None
    exact = t.listing([f"{t.term(identity)} {chance}" for identity, chance in (chances or {}).items()])
    marked = mark and kit.row(
        kit.text(t("notebook.marked", identity=t.term(mark)), expand=True),
        kit.button(t("notebook.unmark"), lambda: write(ui, Mark(seat=seat, identity=None)), key="unmark"),
    )
    probes = [probe_card(ui, reading, each) for each in notebook.probes if each.seat == seat]
    body = [
        exact and kit.hint(t("notebook.exactly", odds=exact)),
        marked,
        words and kit.card(kit.text(words, theme.LABEL)),
        *probes,
        not (mark or words or probes) and kit.hint(t("notebook.nothing")),
    ]
    footer = kit.row(
        kit.button(t("notebook.note_probe"), lambda: ui.open(_ProbeSheet(seat)), key="probe", expand=True),
        kit.button(t("notebook.words"), jot, key="words", expand=True),
    )
    return Panel(name, kit.present(body), footer=[footer], page=True, secret=True)
