"""Ask's ruling: the verdict, what follows from it, and why. One can be put on every screen."""

from collections.abc import Sequence

import flet as ft

from companion.games.intel.screens.ask import plays, stage_ruling
from companion.games.intel.screens.shared.pieces import public_of
from companion.games.intel.sentences.reading import Reading
from companion.games.intel.sentences.verdict import Names, Verdict, as_asked, remarks, verdict
from companion.ui import kit, lookup, spread, theme
from companion.ui.ui import CURRENT, Action, Panel, Ui
from rules.core.model import Note
from rules.intel.ask.question import Analysis, Question, SharedRuling
from rules.intel.ask.receipt import Receipt
from rules.intel.state import State

LONG_HEADLINE = 9.5  # ems


def _reason(ui: Ui, game: str, state: State, note: Note, names: Names) -> ft.Control:
    """A skill that is set off comes with what it does."""
    reason = lookup.reason(ui, game, note, names)
    if note.code != "fs.triggered":
        return reason
    character = state.character_of(state.player(str(note.args["who"])))
    skills = character.skills if character else ()
    texts = (kit.hint(ui.t.of(skill.text)) for skill in skills if skill.name == note.args["skill"])
    return kit.column(reason, *texts, gap=0)


def _receipt(ui: Ui, game: str, receipt: Receipt, names: Names, change: Action | None) -> ft.Control:
    t = ui.t
    title = t(
        "fs.ask.receipt.heading",
        name=names[receipt.seat],
        sender=names[receipt.sender],
        intel=t.term(receipt.intel),
    )
    lines: list[ft.Control] = [
        kit.row(
            ft.Container(
                kit.text(str(place), theme.LABEL, theme.GOLD), width=16, padding=ft.Padding.only(top=12)
            ),
            kit.column(
                lookup.reason(ui, game, each.what, names),
                each.text and kit.hint(t.of(each.text)),
                gap=0,
                expand=True,
            ),
            gap=2,
            vertical_alignment=ft.CrossAxisAlignment.START,
        )
        for place, each in enumerate(receipt.consequences, 1)
    ]
    return kit.card(
        kit.row(
            kit.text(title, theme.BODY, theme.GOLD, expand=True),
            change
            and kit.button(t("fs.ask.receipt.change"), change, key="receive", size=theme.LABEL, tone="dim"),
        ),
        *(lines or [kit.text(t("fs.ask.receipt.nothing"), theme.LABEL)]),
        receipt.has_unknown_characters and kit.hint(t("fs.ask.receipt.public_only")),
        edge=theme.GOLD,
        key="receipt",
    )


def verdict_card(said: Verdict, remarks: Sequence[str] = (), *, is_ruling: bool = True) -> ft.Control:
    """A ruling is on paper, and a question in its place is not."""
    ink, faded = (theme.PAPER_INK, theme.PAPER_FADED) if is_ruling else (theme.GOLD, theme.FADED)
    badge = said.source != "rules" and kit.tag(CURRENT.get().t.term(said.source), faded)
    size = theme.HEADLINE if is_ruling and kit.ems(said.headline) < LONG_HEADLINE else theme.TITLE
    return kit.card(
        kit.row(kit.text(said.headline, size, ink, weight=ft.FontWeight.BOLD, expand=True), badge),
        bool(said.why) and kit.text(said.why, theme.LABEL, ink if is_ruling else theme.TEXT),
        *(kit.text(each, theme.LABEL, faded) for each in remarks),
        colour=theme.PAPER if is_ruling else theme.DESK,
        edge=None if is_ruling else theme.GOLD,
        key="verdict" if is_ruling else "doubt",
    )


def _asked_next(ui: Ui, question: Question, analysis: Analysis, names: Names) -> ft.Control | None:
    """In a box whose windows each have their own order, who may still answer what has been entered."""
    edition, sent = question.scene.edition, analysis.sent
    is_unplaced = sent and sent.at is None and analysis.intel_at is None and not analysis.is_open
    if not edition.says_accept or analysis.receipt or is_unplaced:
        return None
    note = edition.priority_note(analysis.so_far.state)
    return kit.keyed("next", lookup.reason(ui, edition.id, note, names)) if note else None


def outcome(
    ui: Ui, question: Question, analysis: Analysis, names: Names, reading: Reading | None = None
) -> ft.Control:
    said = as_asked(ui.t, verdict(ui.t, question, analysis, names), analysis, reading)
    if analysis.needs_place:
        return verdict_card(said, is_ruling=False)
    return verdict_card(said, remarks(ui.t, question, analysis, names))


def consequences(ui: Ui, analysis: Analysis, names: Names, change: Action | None = None) -> kit.Maybe:
    return analysis.receipt and _receipt(ui, analysis.start.edition.id, analysis.receipt, names, change)


def reasons(ui: Ui, question: Question, analysis: Analysis, names: Names) -> list[kit.Maybe]:
    ruling, game = analysis.answer, question.scene.edition.id
    if analysis.needs_place:
        return []
    notes = [*(each for each in ruling.notes if each.source), *filter(None, [ruling.refusal])]
    lines = [_reason(ui, game, ruling.state, each, names) for each in notes]
    next_up = not ruling.refusal and _asked_next(ui, question, analysis, names)
    return [bool(lines) and kit.heading(ui.t("fs.ask.reasons")), *lines, next_up]


def apply_shared(ui: Ui, shared: SharedRuling) -> None:
    ui.finish(shared.command)
    ui.access.spotlight(None)


def _can_apply(ui: Ui, shared: SharedRuling) -> bool:
    """Once the counts have changed, someone may have recorded this very intel by hand."""
    if not shared.can_apply or not shared.analysis.receipt:
        return shared.can_apply
    is_here = ui.sight.game == shared.question.scene.edition.id and ui.sight.view is not None
    return is_here and shared.question.is_about(public_of(ui))


def shared_panel(ui: Ui, shared: SharedRuling) -> Panel:
    t = ui.t
    buttons = kit.row(
        kit.button(t("fs.ask.drop"), lambda: ui.access.spotlight(None), expand=True),
        _can_apply(ui, shared)
        and kit.button(t("fs.ask.apply"), lambda: apply_shared(ui, shared), tone="primary", expand=True),
    )
    told = shared.question, shared.analysis, shared.names
    follows = [shared.analysis.is_lost and kit.hint(t("fs.ask.intel_unknown")), consequences(ui, *told[1:])]
    if spread.fits(ui):
        return stage_ruling.page(ui, shared, [*follows, *reasons(ui, *told)], ui.sight.acts and buttons)
    body = [outcome(ui, *told), *follows, *plays.rows(t, *told), *reasons(ui, *told)]
    return Panel(t("fs.ask.ruling"), kit.present(body), footer=[buttons] if ui.sight.acts else [], page=True)
