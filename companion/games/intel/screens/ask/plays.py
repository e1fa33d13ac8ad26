"""The plays as the referee understood them, in the order that they were made, and changing one."""

import functools
from collections.abc import Callable, Iterator

import flet as ft

from companion.games.intel.screens.ask.setting import Setting
from companion.games.intel.screens.guide.pad import KEY_HEIGHT, seat_keys
from companion.games.intel.screens.guide.picture import STRUCK
from companion.games.intel.sentences.verdict import Names
from companion.text import Text
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.ui import Panel, Ui
from rules.intel import commands as c
from rules.intel.ask.question import Analysis, Question
from rules.intel.play import Play, play_name

SHOWN_STEPS = (c.Resolve, c.Decline, c.SayAccept, c.Accept)


def _outcomes(analysis: Analysis) -> Iterator[tuple[Play, str]]:
    box, edition = analysis.start.box, analysis.start.edition
    for stack in () if analysis.needs_place else analysis.answer.stacks:
        beaten = edition.beaten(box, stack)
        for each in sorted(stack, key=lambda each: each.index):
            yield each.play, "beaten" if each.index in beaten else each.outcome


def _row(t: Text, number: int, label: str, outcome: str | None, is_joined: bool) -> ft.Control:
    is_void = outcome not in (None, "done")
    style = STRUCK if outcome in ("cancelled", "no_effect", "beaten") else None
    content = kit.row(
        kit.text(str(number), theme.LABEL, theme.FADED, width=18),
        kit.text(label, theme.BODY, theme.FADED if is_void else theme.TEXT, style=style, expand=True),
        is_joined and kit.tag(t("fs.ask.together"), size=theme.SMALL),
        outcome
        and kit.text(t(f"fs.outcome.{outcome}"), theme.LABEL, theme.ALERT if is_void else theme.GREEN),
        gap=6,
    )
    return ft.Container(content, padding=ft.Padding.symmetric(horizontal=theme.MARGIN, vertical=11))


def rows(
    t: Text,
    question: Question,
    analysis: Analysis,
    names: Names,
    edit: Callable[[int, int], object] | None = None,
) -> list[ft.Control]:
    """`edit` takes a step's index and the play's place in it. The table's waiting cards come first."""
    box, outcomes, number = question.scene.box, list(_outcomes(analysis)), 0
    waiting = [(-1, c.Declare(plays=(play,))) for play in question.scene.stack]
    found: list[ft.Control] = []
    for index, step in [*waiting, *enumerate(question.steps)]:
        if isinstance(step, SHOWN_STEPS):
            found.append(kit.hint(t(f"fs.ask.step.{type(step).__name__}"), centre=True))
        for place, play in enumerate(step.plays if isinstance(step, c.Declare) else ()):
            same = (
                each
                for each in outcomes
                if (each[0].by, each[0].card, each[0].skill) == (play.by, play.card, play.skill)
            )
            if resolved := next(same, None):
                outcomes.remove(resolved)
            outcome = "refused" if index == analysis.refused_step else resolved and resolved[1]
            label = f"{names[play.by]} · {t.of(play_name(box, play))}"
            label += f" → {names[play.target]}" if play.target else ""
            number += 1
            row = _row(t, number, label, outcome, isinstance(step, c.Declare) and len(step.plays) > 1)
            if edit and index >= 0:
                opening = harmless(functools.partial(edit, index, place))
                found.append(kit.pressable(row, opening, f"play{number}", tone="plain"))
            else:
                found.append(ft.Container(row, bgcolor=theme.RAISED, border_radius=8))
    return [kit.keyed("plays", kit.column(*found, gap=4))] if found else []


def editor(ui: Ui, setting: Setting, index: int, place: int) -> Panel | None:
    """One tap makes a change and closes it, unless the new card still needs a target."""
    question, names, scene = setting.question, setting.names, setting.analysis.start
    step = question.steps[index] if index < len(question.steps) else None
    if not isinstance(step, c.Declare) or place >= len(step.plays):
        return None
    t, play, living = ui.t.at(scene.edition.id), step.plays[place], [player.seat for player in scene.living]

    def change(new: Play | None) -> None:
        setting.change(question.with_changed(index, place, new))
        if new is None or new.target or not scene.edition.needs_target(scene, new):
            ui.close()

    def play_card(card: str) -> None:
        new = Play(by=play.by, card=card)
        change(new.but(target=play.target) if scene.edition.needs_target(scene, new) else new)

    cards = [(card, t.of(name)) for card, name in scene.box.card_names.items()]
    chosen = None if play.skill else play.card
    body = [
        kit.heading(t("fs.ask.who")),
        kit.keyed("who", seat_keys(living, names, play.by, lambda seat: change(play.but(by=seat)))),
        kit.heading(t("fs.ask.what")),
        kit.keyed("what", kit.choice(cards, chosen, play_card, across=5, height=KEY_HEIGHT)),
    ]
    if scene.edition.needs_target(scene, play):
        targets = seat_keys(living, names, play.target, lambda seat: change(play.but(target=seat)))
        body += [kit.heading(t("fs.ask.whom")), kit.keyed("whom", targets)]
    remove = kit.button(t("fs.ask.remove"), lambda: change(None), tone="danger", key="remove")
    return Panel(f"{names[play.by]} · {t.of(play_name(scene.box, play))}", body, footer=[remove])
