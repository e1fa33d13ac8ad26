"""The table's characters, to read and correct. It shows the house rules and nothing of the game in play."""

import functools
from collections.abc import Callable

import flet as ft

from companion.games.intel.house_rules.editable import EditableCards
from companion.games.intel.house_rules.edited import edited_character
from companion.games.intel.house_rules.stored import Edits
from companion.games.intel.pack import pack_of
from companion.games.intel.screens.house_forms import card_forms as forms
from companion.games.intel.screens.house_forms import game_cards
from companion.games.intel.screens.house_forms.character_form import CharacterForm
from companion.games.intel.screens.shared.character_list import traits
from companion.ui import kit, paper, theme
from companion.ui.forms import drafts
from companion.ui.forms.editing import own
from companion.ui.ui import Action, Layer, Panel, Ui
from rules.core.model import Words
from rules.intel.box import Character, Skill


def opener(game: str) -> Callable[[Ui], Layer]:
    """For `Screens.card_editor`."""
    page = functools.partial(_characters, game)
    return lambda ui: page


def _status(editable: EditableCards, edits: Edits, character: str) -> str | None:
    """The last word of a catalogue key, or None for a card that is as printed."""
    if character in edits.left_out:
        return "left_out"
    if any(each.id == character for each in edits.added):
        return "added"
    printed = editable.printed().character(character)
    return "edited" if edited_character(editable, edits, printed) != printed else None


def _who_sees(ui: Ui) -> str:
    return "fs.editor.public" if ui.sight.view.public.stage == "choosing" else "house.held"


def _characters(game: str, ui: Ui) -> Panel:
    t, sight, editable = ui.t, ui.sight, pack_of(game).editing.editable
    edits: Edits = own(ui).edits(game)
    host = sight.actor.host
    names = {each.id: t.of(each.name) for each in editable.printed().characters}
    names |= {each.id: each.name for each in edits.added}
    statuses = {id: _status(editable, edits, id) for id in names}

    def show(character: str) -> None:
        added = next((each for each in edits.added if each.id == character), None)
        if added and host:
            drafts.begin(ui, CharacterForm(ui, game, added))
        else:
            ui.open(functools.partial(_character, game, character))

    changed = [
        kit.item(
            names[id],
            functools.partial(show, id),
            trailing=kit.tag(t(f"fs.editor.{status}"), theme.FADED if status == "left_out" else theme.GOLD),
            key=id,
        )
        for id, status in statuses.items()
        if status
    ]
    groups: dict[str, list[tuple[str, str]]] = {}
    for each in editable.printed().characters:
        label = editable.heading(each)
        if not statuses[each.id]:
            heading = t.of(label) if isinstance(label, Words) else t(label)
            groups.setdefault(heading, []).append((each.id, names[each.id]))
    body = [
        kit.hint(t("fs.editor.how" if host else "house.host_edits")),
        kit.text(t("house.next_deal"), theme.LABEL, theme.GOLD),
        host and sight.in_play and sight.game == game and kit.hint(t(_who_sees(ui))),
        bool(editable.cards()) and game_cards.link(ui, game),
        bool(changed)
        and kit.keyed("changed", kit.column(kit.heading(t("fs.editor.changed")), *changed, gap=6)),
        *(
            kit.keyed(heading, kit.column(kit.heading(heading), kit.choice(listed, None, show, across=3)))
            for heading, listed in groups.items()
        ),
    ]
    add = host and kit.button(
        t("fs.editor.add"), lambda: drafts.begin(ui, CharacterForm(ui, game)), key="add"
    )
    return Panel(t("fs.editor.title"), kit.present(body), footer=kit.present([add]), page=True)


def _passage(ui: Ui, name: str, text: str, remark: str | None, edit: Action | None, key: str) -> ft.Control:
    """One skill or the mission, on the card. With `edit` it is a button."""
    words = kit.column(
        kit.text(name, theme.LABEL, theme.STAMP),
        kit.text(text, theme.BODY, theme.PAPER_INK),
        remark and kit.text(remark, theme.SMALL, theme.PAPER_FADED),
        gap=1,
        expand=True,
    )
    if edit is None:
        return kit.row(words)
    pen = ft.Icon(
        ft.Icons.EDIT, size=20, color=theme.PAPER_FADED, semantics_label=ui.t("fs.editor.edit", name=name)
    )
    return kit.pressable(
        ft.Container(kit.row(words, pen), padding=ft.Padding.symmetric(vertical=4)), edit, key, radius=0
    )


def _card(
    ui: Ui, editable: EditableCards, edits: Edits, character: Character, printed: Character | None
) -> ft.Control:
    """Given the `printed` character, each part opens its form."""
    t, game, status = ui.t, editable.game, _status(editable, edits, character.id)

    def skill(each: Skill) -> ft.Control:
        edit = edits.skills.get(each.id)
        remark = (
            t("fs.editor.by_hand_skill")
            if edit and not edit.same_effect and each != editable.printed().skill(each.id)
            else None
        )
        change = (
            (lambda: drafts.begin(ui, forms.SkillForm(ui, game, editable.printed().skill(each.id))))
            if printed
            else None
        )
        return _passage(ui, forms.skill_name(t, editable, each), t.of(each.text), remark, change, each.id)

    mission = character.mission and _passage(
        ui,
        t("fs.editor.mission"),
        t.of(character.mission.text),
        t("fs.editor.judged", how=forms.judged_by(t, editable, editable.as_edit(character.mission))),
        (lambda: drafts.begin(ui, forms.PrintedMissionForm(ui, game, printed))) if printed else None,
        "mission",
    )
    stamp = t(f"fs.editor.{status}") if status else ""
    return paper.sheet(
        traits(t, character), stamp, t.of(character.name), *map(skill, character.skills), mission
    )


def _character(game: str, id: str, ui: Ui) -> Panel | None:
    t, title, e = ui.t, ui.t("fs.editor.title"), pack_of(game).editing
    editable = e.editable
    edits: Edits = own(ui).edits(game)
    printed = next((each for each in editable.printed().characters if each.id == id), None)
    if printed is None:
        added = next((each for each in own(ui).box(game).characters if each.id == id), None)
        return added and Panel(title, [_card(ui, editable, edits, added, None)], page=True)
    character, host = edited_character(editable, edits, printed), ui.sight.actor.host
    body = [_card(ui, editable, edits, character, printed if host else None), kit.hint(t("house.next_deal"))]
    use, change = ("put_back", e.put_back) if id in edits.left_out else ("leave_out", e.leave_out)
    reset = kit.confirmation(
        t("fs.editor.reset"),
        t("fs.editor.reset_detail"),
        t("ok"),
        lambda: forms.save(ui, game, e.reset_character, id),
    )
    small = functools.partial(kit.button, size=theme.LABEL, expand=True)
    buttons = kit.row(
        character != printed
        and small(t("fs.editor.reset"), lambda: ui.open(reset), tone="danger", key="reset"),
        small(t(f"fs.editor.{use}"), lambda: forms.save(ui, game, change, id), key=use),
    )
    return Panel(title, body, footer=[buttons] if host else [], page=True)
