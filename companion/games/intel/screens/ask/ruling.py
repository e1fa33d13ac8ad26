"""Ask's ruling: the stacks, where the intel ends up, and why. One can be put on every screen."""

from collections.abc import Mapping

import flet as ft

from companion.games.intel.screens.guide import picture
from companion.games.intel.screens.guide.pad import KEY_HEIGHT
from companion.games.intel.screens.shared.pieces import public_of
from companion.ui import kit, lookup, theme
from companion.ui.ui import Action, Panel, Ui
from rules.core.model import Note, SeatId
from rules.intel.ask.question import Analysis, Question, SharedRuling
from rules.intel.ask.receipt import Receipt
from rules.intel.box import count
from rules.intel.state import State

Names = Mapping[SeatId, str]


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
            ft.Container(kit.text(str(place), 13, theme.GOLD), width=16, padding=ft.Padding.only(top=12)),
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
            kit.text(title, 16, theme.GOLD, expand=True),
            change and kit.button(t("fs.ask.receipt.change"), change, key="receive", size=13, tone="dim"),
        ),
        *(lines or [kit.text(t("fs.ask.receipt.nothing"), 14)]),
        receipt.has_unknown_characters and kit.hint(t("fs.ask.receipt.public_only")),
        edge=theme.GOLD,
        key="receipt",
    )


def _result(
    ui: Ui, analysis: Analysis, names: Names, say_more: Action | None, receive: Action | None
) -> ft.Control | None:
    t = ui.t
    if analysis.is_lost and say_more:
        icon, detail = ft.Icons.MAIL_OUTLINE, t("fs.ask.say_where")
        return kit.item(t("fs.ask.intel_unknown"), say_more, detail=detail, icon=icon, key="say_where")
    if analysis.answer.state.flight is None or analysis.receipt:
        return None
    at = analysis.intel_at
    words = t("fs.ask.intel_at", name=names[at]) if at else t("fs.ask.intel_unknown")
    return kit.row(
        ft.Icon(ft.Icons.MAIL_OUTLINE, color=theme.GOLD),
        kit.text(words, 17, theme.GOLD, expand=True),
        receive
        and kit.button(
            t("fs.ask.receipt.open"), receive, key="receive", size=13, tone="dim", height=KEY_HEIGHT
        ),
    )


def _asked_next(ui: Ui, question: Question, analysis: Analysis, names: Names) -> ft.Control | None:
    """In a box whose windows each have their own order, who may still answer what has been entered."""
    edition, sent = question.scene.edition, analysis.sent
    is_unplaced = sent and sent.at is None and analysis.intel_at is None and not analysis.is_open
    if not edition.says_accept or analysis.receipt or is_unplaced:
        return None
    note = edition.priority_note(analysis.so_far.state)
    return kit.keyed("next", lookup.reason(ui, edition.id, note, names)) if note else None


def _assumptions(ui: Ui, question: Question, analysis: Analysis, names: Names) -> list[ft.Control]:
    t, sent, lines = ui.t, analysis.sent, []
    if sent and sent.assumed and sent.later:
        lines.append(t("fs.ask.assumed_send", name=names[analysis.start.turn]))
    for seat in question.targets() if question.assumes_counts else ():
        if seat not in question.black:
            black = count(analysis.start.player(seat).intel, "black")
            lines.append(t(f"fs.ask.assumed_{'black' if black else 'intel'}", name=names[seat], count=black))
    return [*map(kit.hint, lines)]


def ruling_body(
    ui: Ui,
    question: Question,
    analysis: Analysis,
    names: Names,
    say_more: Action | None = None,
    receive: Action | None = None,
) -> list[ft.Control]:
    """For the asker, `say_more` opens the setting and `receive` asks for the intel's colour."""
    t, ruling = ui.t, analysis.answer
    state, box, edition = ruling.state, question.scene.box, question.scene.edition
    game = edition.id
    if not question.has_plays and not question.scene.stack and not analysis.receipt:
        return []
    pictures = [picture.draw(ui, edition, box, names, state.stack)] if state.stack else []
    pictures += [picture.resolved(ui, edition, box, names, each) for each in reversed(ruling.stacks)]
    return kit.present(
        [
            analysis.receipt and _receipt(ui, game, analysis.receipt, names, receive),
            *pictures[:1],
            ruling.refusal
            and kit.card(
                kit.text(t("fs.illegal"), 13, theme.ALERT),
                lookup.reason(ui, game, ruling.refusal, names),
                edge=theme.ALERT,
            ),
            not ruling.refusal and _result(ui, analysis, names, say_more, receive),
            not ruling.refusal and _asked_next(ui, question, analysis, names),
            *_assumptions(ui, question, analysis, names),
            *(kit.column(kit.hint(t("fs.ask.earlier")), each, gap=4) for each in pictures[1:]),
            *(_reason(ui, game, state, each, names) for each in ruling.notes if each.source),
        ]
    )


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
    body = ruling_body(ui, shared.question, shared.analysis, shared.names)
    return Panel(t("fs.ask.ruling"), body, footer=[buttons] if ui.sight.acts else [], page=True)
