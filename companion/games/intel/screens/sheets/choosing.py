"""Before the deal: each player says, in private, which character they have."""

import functools
import math
from collections.abc import Callable, Sequence

import flet as ft

from companion.games.intel.screens.shared.pieces import public_of, secret_of
from companion.games.intel.screens.sheets import pass_progress
from companion.text import Text
from companion.ui import kit, stage, theme
from companion.ui.doubts import harmless
from companion.ui.ui import Panel, Ui
from rules.intel.box import Character
from rules.intel.commands import Choose, Deal, MarkDifferent
from rules.intel.view import Public, Secret

ROOMY_ROWS, CROWDED_ROWS = 9, 11  # of buttons, on a 360×640 phone
MOST_ACROSS = 6  # any more would be narrower than a finger


def middle(ui: Ui, public: Public) -> ft.Control:
    t, ready = ui.t, sum(seat.ready for seat in public.seats)
    secret, how = secret_of(ui), "own" if public.options.characters == "own" else "offered"
    advice = "fs.choose.check" if secret and secret.character else f"fs.choose.{how}"
    return kit.column(
        kit.title(t("fs.choose.title"), 22, centre=True),
        kit.text(t("fs.choose.progress", ready=ready, count=len(public.seats)), 15, theme.GOLD, centre=True),
        kit.text(
            t("fs.pass.advice" if ui.addresses.one_device else advice),
            12.5,
            theme.FADED,
            centre=True,
        ),
        centre=True,
    )


def may_choose(public: Public, secret: Secret) -> bool:
    """Someone who was still weighing their offers at the deal chooses afterwards."""
    is_waiting = any(each.seat == secret.seat for each in public.pending)
    return (public.stage == "choosing" and secret.identity is None) or (
        public.stage == "playing" and bool(secret.offered) and not is_waiting
    )


def open_for_starter(ui: Ui) -> None:
    """Whoever starts the game goes straight to the list. Offers are secret, so they wait to be asked for."""
    if (secret := secret_of(ui)) and not secret.offered:
        ui.open(picker)


def choose_button(ui: Ui) -> ft.Control:
    secret = secret_of(ui)
    ready = secret is not None and secret.character is not None
    label = ui.t("fs.choose.again" if ready else "fs.choose.title")
    return kit.button(
        label,
        harmless(lambda: ui.open(picker)),
        tone="plain" if ready else "primary",
        key="choose",
        expand=True,
    )


def actions(ui: Ui, public: Public) -> ft.Control:
    t, sight, secret = ui.t, ui.sight, secret_of(ui)
    late = [ui.name(seat.seat) for seat in public.seats if not seat.ready]

    def deal() -> None:
        if late:
            detail = t("fs.choose.not_ready", names=t.listing(late))
            ui.open(
                kit.confirmation(
                    t("fs.choose.deal"), detail, t("fs.choose.deal_anyway"), lambda: ui.send(Deal())
                )
            )
        else:
            ui.send(Deal())

    if not sight.actor.host and not secret:
        return stage.notice(t("fs.watching"))
    return kit.row(
        secret and may_choose(public, secret) and choose_button(ui),
        pass_progress.button(ui, "plain" if secret and not secret.character else "primary"),
        sight.actor.host
        and kit.button(
            t("fs.choose.deal"), deal, tone="plain" if late else "primary", key="deal", expand=True
        ),
        gap=6,
    )


def summary(t: Text, character: Character) -> str:
    """Everything on the card, in a few lines."""
    skills = [t("fs.skill_line", name=skill.name, effect=skill.text) for skill in character.skills]
    mission = [t("fs.mission_line", text=character.mission.text)] if character.mission else []
    return "\n".join([traits(t, character), *skills, *mission])


def traits(t: Text, character: Character) -> str:
    genders = "/".join(t.term(gender) for gender in character.genders)
    return " · ".join(filter(None, [genders, t("fs.starts_down" if character.face_down else "fs.starts_up")]))


def _by_sound(character: Character) -> bytes:
    """This encoding has the common characters in pinyin order. SP李宁玉 goes beside 李宁玉."""
    return character.name.zh.removeprefix("SP").encode("gb18030", "replace")


def real_cards(t: Text, characters: Sequence[Character], pick: Callable[[str], object]) -> ft.Control:
    """A whole box fits a small phone: scrolling is one more touch, and shows where the card is."""
    is_crowded = len(characters) > 4 * ROOMY_ROWS
    # They are printed in Chinese, so that is the name to keep when there is room for only one.
    in_both = t.language == "en" and not is_crowded
    rows, gap = (CROWDED_ROWS, 2) if is_crowded else (ROOMY_ROWS, 6)
    across = min(MOST_ACROSS, max(3 if in_both else 4, math.ceil(len(characters) / rows)))
    size = 13 if in_both else 14
    room = ((theme.PAGE_WIDTH - 2 * theme.MARGIN + gap) / across - gap - 6) / size

    def button(character: Character) -> ft.Control:
        printed = character.name.zh if t.language == "en" else t.of(character.name)
        says = "\n".join(dict.fromkeys([t.of(character.name), printed]))
        return kit.button(
            says if in_both else printed.replace("·", "\n") if is_crowded else printed,
            functools.partial(pick, character.id),
            key=character.id,
            size=size,
            room=room,
            says=says if is_crowded else None,
            expand=True,
        )

    listed = sorted(characters, key=_by_sound) if is_crowded else characters
    return kit.grid([button(each) for each in listed], across, gap)


def picker(ui: Ui) -> Panel | None:
    t, public, secret = ui.t, public_of(ui), secret_of(ui)
    if secret is None or not may_choose(public, secret):
        return None

    def pick(character: str) -> None:
        ui.finish(Choose(seat=secret.seat, character=character))

    def mark(different: bool) -> None:
        ui.send(MarkDifferent(seat=secret.seat, different=different))

    # The present choice isn't marked: its place in the grid would show from the next chair.
    if secret.offered:
        cards = [
            kit.item(t.of(each.name), functools.partial(pick, each.id), detail=summary(t, each), key=each.id)
            for each in secret.offered
        ]
    else:
        cards = [real_cards(t, public.box.characters, pick)]
    different = kit.tick(
        t("fs.choose.different"), secret.reads_differently, mark, detail=t("fs.choose.different_detail")
    )
    asking = {0: "fs.choose.which", 1: "fs.choose.only_one", 2: "fs.choose.one_of_two"}
    prompt = kit.hint(t(asking.get(len(secret.offered), "fs.pass.one_of_these")))
    may_differ = public.stage == "choosing" and public.box.has_missions_on_characters
    body = kit.present([prompt, *cards, may_differ and different])
    return Panel(t("fs.choose.title"), body, page=True, secret=True, slow=True)
