"""One screen for all the intel that a card or a skill moves. Nothing is recorded until its last tap."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field

import flet as ft

from companion.games.intel.screens.shared.pieces import intel_row, public_of, seat_choice
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.ui import Action, Panel, Ui
from rules.core.model import SeatId
from rules.intel.ask.scenes import scene_of
from rules.intel.box import Intel
from rules.intel.play import Moved, Play, play_name
from rules.intel.referee import moving
from rules.intel.referee.skills import outlives_owner
from rules.intel.view import PendingView, Public

NAME_WIDTH = 84


def on_seat(ui: Ui, seat: SeatId) -> ft.Control | None:
    """For a seat's sheet: its face-up skills that move intel, and a way to the cards that do."""
    public, own = public_of(ui), public_of(ui).seat(seat)
    if public.stage != "playing" or not ui.sight.acts:
        return None
    is_alive = own.status == "alive"
    plays = [
        Play(by=seat, skill=each.id)
        for each in (own.character.skills if own.character else ())
        if each.changes_intel and (own.status == "dead" if outlives_owner(each) else is_alive)
    ]
    buttons = [_button(ui, each) for each in plays]
    if is_alive:
        more = harmless(lambda: ui.replace(functools.partial(_others, seat)))
        buttons.append(kit.button(ui.t("fs.moving.more"), more, expand=True, size=theme.LABEL, key="used"))
    return kit.keyed("moving", kit.row(*buttons, gap=5)) if buttons else None


def _button(ui: Ui, play: Play) -> ft.Control:
    name, key = ui.t.of(play_name(public_of(ui).box, play)), f"use-{play.skill or play.card}"
    return kit.button(name, opening(ui, play), expand=True, size=theme.LABEL, key=key)


def opening(ui: Ui, play: Play) -> Action:
    """A skill that the table saw set off is aimed at whom that concerned."""
    causes = (each for each in public_of(ui).triggered if (each.seat, each.skill) == (play.by, play.skill))
    aimed = play.but(target=next((each.about for each in causes if each.about != play.by), None))
    return harmless(lambda: ui.replace(Moving(aimed)))


def before_checking(ui: Ui, pending: PendingView) -> ft.Control | None:
    """The face-up skills that answer a receipt, for an entry that waits."""
    buttons = [
        kit.button(
            ui.t("fs.moving.named", name=ui.name(play.by), play=play_name(public_of(ui).box, play)),
            harmless(functools.partial(ui.replace, Moving(play, pending=pending.id))),
            tone="paper",
            expand=True,
            size=theme.LABEL,
            key=f"use-{play.skill}",
        )
        for play in pending.answers
    ]
    return kit.grid(buttons, min(2, len(buttons))) if buttons else None


def _others(seat: SeatId, ui: Ui) -> Panel:
    """Every face-down seat is offered the same skills."""
    t, public = ui.t, public_of(ui)
    cards = [Play(by=seat, card=each.id) for each in public.box.cards if each.effects]
    hidden = {
        skill.name: Play(by=seat, skill=skill.id)
        for character in (public.box.characters if public.seat(seat).face_down else ())
        for skill in character.skills
        if skill.changes_intel and "turn_up" in skill.costs
    }
    body = [kit.grid([_button(ui, each) for each in cards], 3)]
    if hidden:
        skills = kit.grid([_button(ui, each) for each in hidden.values()], 3)
        return Panel(
            t("fs.moving.title", name=ui.name(seat)), [*body, kit.heading(t("fs.moving.hidden")), skills]
        )
    return Panel(t("fs.moving.title", name=ui.name(seat)), body)


@dataclass(eq=False)
class Moving:
    play: Play
    effect: int | None = None  # the open effect, if the play has resolved already
    pending: int | None = None  # the waiting entry that it joins
    steps: list[Moved | None] = field(default_factory=list)  # None passes over the rest of a part
    seat: SeatId | None = None  # that a card is to be placed on
    lifted: Moved | None = None  # a card that has yet to be given a seat

    def _progress(self, public: Public) -> moving.Progress | None:
        """Picks that the table has overtaken are dropped."""
        scene = scene_of(public)
        if self.pending:
            held = next((dict(each.held) for each in public.pending if each.id == self.pending), None)
            if held is None:
                return None
            scene = scene.but(players=tuple(each.but(intel=held[each.seat]) for each in scene.players))
        if self.effect is None:
            progress = moving.beginning(scene, self.play)
        elif parts := moving.waiting(public.open_effects, self.effect):
            progress = moving.Progress(scene, parts).settled()
        else:
            return None
        for index, step in enumerate(self.steps):
            if step and step not in progress.choices:
                del self.steps[index:]
                break
            progress = progress.after(step) if step else progress.next_part()
        return progress

    def _step(self, ui: Ui, progress: moving.Progress, step: Moved | None) -> None:
        self.lifted = None
        if (progress.after(step) if step else progress.next_part()).parts:
            self.steps.append(step)
            return
        cards = tuple(each for each in (*self.steps, step) if each)
        command = moving.MoveIntel(play=self.play, cards=cards, effect=self.effect, pending=self.pending)
        (ui.finish if self.effect is None else ui.send)(command)

    def _back(self) -> None:
        if self.lifted:
            self.lifted = None
        elif self.steps:
            self.steps.pop()

    def __call__(self, ui: Ui) -> Panel | None:
        t, public = ui.t, public_of(ui)
        is_held_up = self.effect is not None and public.pending
        if public.stage != "playing" or is_held_up or (progress := self._progress(public)) is None:
            return None
        is_last = not progress.next_part().parts
        done = not self.lifted and kit.button(
            t("fs.moving.skip" if not is_last else "fs.moving.done" if any(self.steps) else "fs.moving.none"),
            lambda: self._step(ui, progress, None),
            expand=True,
            key="done",
        )
        back = bool(self.steps or self.lifted) and kit.button(
            t("fs.ask.back"), harmless(lambda: self._back()), expand=True, key="step-back"
        )
        so_far = t.listing([_told(ui, each) for each in self.steps if each])
        printed = (
            public.box.skill(self.play.skill) if self.play.skill else public.box.card(self.play.card or "")
        )
        told = kit.text(so_far, theme.LABEL, theme.GOLD) if so_far else kit.hint(t.of(printed.text))
        body = [told, *self._asking(ui, progress)]
        title = t("fs.moving.named", name=ui.name(self.play.by), play=play_name(public.box, self.play))
        is_secret = self.play.by == ui.sight.me and public.seat(self.play.by).face_down
        return Panel(title, body, footer=[kit.row(back, done)], secret=is_secret and self.effect is None)

    def _asking(self, ui: Ui, progress: moving.Progress) -> list[ft.Control]:
        t, choices = ui.t, progress.choices
        if not choices:
            return [kit.hint(t("fs.moving.nothing"))]

        def pick(seat: SeatId, intel: Intel) -> None:
            ways = [each for each in choices if (each.seat, each.intel) == (seat, intel)]
            if len(ways) == 1:
                self._step(ui, progress, ways[0])
            else:
                self.lifted = ways[0].but(taker=None)

        def cards(seat: SeatId) -> ft.Control:
            kinds = dict.fromkeys(each.intel for each in choices if each.seat == seat)
            return intel_row(ui, kinds, functools.partial(pick, seat), "fs.moving.card", 48)

        if (lifted := self.lifted) and (takers := _takers(choices, lifted)):
            asked = t("fs.moving.move_to", name=ui.name(lifted.seat), intel=t.term(lifted.intel))
            seats = seat_choice(ui, takers, lambda seat: self._step(ui, progress, lifted.but(taker=seat)))
            return [kit.text(asked), kit.keyed("to", seats)]
        among, verb = list(dict.fromkeys(each.seat for each in choices)), progress.parts[0].effect.do
        if verb != "place":
            return [
                kit.text(t(f"fs.moving.{verb}")),
                *(_beside_name(ui, each, cards(each)) for each in among),
            ]
        if len(among) == 1:
            return [kit.text(t("fs.moving.place_on", name=ui.name(among[0]))), cards(among[0])]
        chosen = self.seat if self.seat in among else None
        seats = seat_choice(ui, among, functools.partial(setattr, self, "seat"), chosen)
        return [
            kit.text(t("fs.moving.place")),
            seats,
            *([kit.keyed(chosen, cards(chosen))] if chosen else []),
        ]


def _takers(choices: Sequence[Moved], lifted: Moved) -> list[SeatId]:
    return [each.taker for each in choices if each.taker and each.but(taker=None) == lifted]


def _beside_name(ui: Ui, seat: SeatId, cards: ft.Control) -> ft.Control:
    """So that one tap says whose and which."""
    name = ft.Container(
        kit.name(ui.name(seat), theme.BODY, theme.TEXT, NAME_WIDTH, 2, centre=False), width=NAME_WIDTH
    )
    return kit.keyed(f"from-{seat}", kit.row(name, ft.Container(cards, expand=True)))


def _told(ui: Ui, card: Moved) -> str:
    intel = ui.t.term(card.intel)
    if card.giver and card.taker:
        return f"{ui.name(card.giver)} → {ui.name(card.taker)} {intel}"
    return f"{ui.name(card.seat)} {'−' if card.giver else '+'}{intel}"
