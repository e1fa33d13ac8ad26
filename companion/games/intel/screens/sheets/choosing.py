"""Before the deal: each player says, in private, which character they have."""

import functools

import flet as ft

from companion.games.intel.screens.shared import character_list
from companion.games.intel.screens.shared.pieces import Remembered, public_of, secret_of
from companion.games.intel.screens.sheets import pass_progress
from companion.ui import kit, stage, theme
from companion.ui.doubts import harmless
from companion.ui.ui import Panel, Ui
from rules.intel.commands import Choose, Deal, MarkDifferent
from rules.intel.view import Public, Secret

SEARCH, READING = "character-search", "character-skills"  # in `ui.memory`


def _progress(ui: Ui, public: Public) -> str:
    return ui.t("fs.choose.progress", ready=sum(seat.ready for seat in public.seats), count=len(public.seats))


def _are_all_ready(public: Public) -> bool:
    return all(seat.ready for seat in public.seats)


def middle(ui: Ui, public: Public) -> ft.Control:
    t, secret, how = ui.t, secret_of(ui), "own" if public.options.characters == "own" else "offered"
    if _are_all_ready(public) and (ui.sight.actor.host or not secret):
        advice = "fs.choose.all_ready"
    elif ui.addresses.one_device and pass_progress.phoneless(ui):
        advice = "fs.pass.advice"
    else:
        advice = "fs.choose.check" if secret and secret.character else f"fs.choose.{how}"
    return kit.column(
        kit.title(t("fs.choose.title"), centre=True, style=kit.CLOSE_SET),
        kit.close_set(_progress(ui, public), theme.LABEL, theme.GOLD, centre=True),
        kit.text(t(advice), theme.SMALL, theme.FADED, centre=True),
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
        harmless(functools.partial(_open_picker, ui)),
        tone="plain" if ready else "primary",
        key="choose",
        expand=True,
    )


def _deal_button(ui: Ui, public: Public) -> ft.Control:
    t, late = ui.t, [ui.name(seat.seat) for seat in public.seats if not seat.ready]

    def deal() -> None:
        ui.send(Deal())

    def ask() -> None:
        detail = t("fs.choose.not_ready", names=t.listing(late))
        ui.open(kit.confirmation(t("fs.choose.deal"), detail, t("fs.choose.deal_anyway"), deal))

    tone: kit.Tone = "plain" if late else "primary"
    return kit.button(t("fs.choose.deal"), ask if late else deal, tone=tone, key="deal", expand=True)


def actions(ui: Ui, public: Public) -> ft.Control:
    sight, secret = ui.sight, secret_of(ui)
    if not sight.actor.host and not secret:
        return stage.notice(ui.t("fs.watching"))
    has_other_lead = (secret and not secret.character) or (sight.actor.host and _are_all_ready(public))
    return kit.row(
        secret and may_choose(public, secret) and choose_button(ui),
        pass_progress.button(ui, "plain" if has_other_lead else "primary"),
        sight.actor.host and _deal_button(ui, public),
        gap=6,
    )


def _search(ui: Ui) -> kit.Field:
    """What is typed is as secret as the choice, so it is kept for one seat and one visit."""
    typed = Remembered(ui, SEARCH, ui.sight.me)
    if typed.answer is None:
        typed.pick(kit.Field())
    field: kit.Field = typed.answer
    return field


def _forget_search(ui: Ui) -> None:
    ui.memory.pop(SEARCH, None)
    ui.memory.pop(READING, None)


def _open_picker(ui: Ui) -> None:
    _forget_search(ui)
    ui.close_all()
    ui.open(picker)


def _skills_switch(ui: Ui, reading: Remembered) -> ft.Control:
    is_on = bool(reading.answer)
    return kit.button(
        ui.t("fs.choose.read_skills"),
        harmless(functools.partial(reading.pick, not is_on)),
        tone="chosen" if is_on else "dim",
        size=theme.LABEL,
        key="read-skills",
    )


def picker(ui: Ui) -> Panel | None:
    t, public, secret = ui.t, public_of(ui), secret_of(ui)
    if secret is None or not may_choose(public, secret):
        return None

    def pick(character: str) -> None:
        ui.finish(Choose(seat=secret.seat, character=character))
        _forget_search(ui)
        # An offer has shown its skills, and a screen that is going round shows them next.
        if not (secret.offered or ui.sight.passing):
            ui.open(_chosen)

    def mark(different: bool) -> None:
        ui.send(MarkDifferent(seat=secret.seat, different=different))

    # The present choice isn't marked: its place in the grid would show from the next chair.
    header, cards = [], character_list.with_skills(t, secret.offered, pick)
    if not secret.offered:
        field, reading = _search(ui), Remembered(ui, READING, secret.seat)
        search = ft.Container(kit.text_field(field, t("fs.choose.search")), expand=True)
        header = [kit.row(search, _skills_switch(ui, reading))]
        cards = character_list.searched(t, public.box.characters, field.value, pick, bool(reading.answer))
    different = kit.tick(
        t("fs.choose.different"), secret.reads_differently, mark, detail=t("fs.choose.different_detail")
    )
    asking = {0: "fs.choose.which", 1: "fs.choose.only_one", 2: "fs.choose.one_of_two"}
    prompt = kit.hint(t(asking.get(len(secret.offered), "fs.pass.one_of_these")))
    may_differ = public.stage == "choosing" and public.box.has_missions_on_characters
    body = kit.present([prompt, *cards, may_differ and different])
    return Panel(t("fs.choose.title"), body, header=header, page=True, secret=True, slow=True)


def _chosen(ui: Ui) -> Panel | None:
    """The choice with its skills, while it can be changed. The deal closes it, so it costs no tap."""
    t, public, secret = ui.t, public_of(ui), secret_of(ui)
    if not (secret and secret.character and may_choose(public, secret)):
        return None
    body = [
        kit.hint(t("fs.choose.chosen")),
        character_list.details(t, secret.character),
        kit.text(_progress(ui, public), theme.LABEL, theme.GOLD, centre=True),
    ]
    deals = ui.sight.actor.host and not ui.sight.borrowed
    done = kit.button(t("fs.choose.done"), ui.close, tone="plain" if deals else "primary", expand=True)
    onward = kit.present([pass_progress.button(ui), deals and _deal_button(ui, public)])
    footer = kit.present([kit.row(choose_button(ui), done), onward and kit.row(*onward)])
    return Panel(t("fs.choose.title"), body, footer=footer, page=True, secret=True)
