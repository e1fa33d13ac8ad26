"""Tapping in a play: who, which card or skill, and at whom. Ask and Guide share it."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import flet as ft

from companion.ui import kit, theme
from companion.ui.ui import Panel, Ui
from rules.core.model import Refusal, SeatId
from rules.fengsheng.model.state import Play, State
from rules.fengsheng.referee import usage

KEY_HEIGHT = 44
KEY_EMS = 4.4


def seat_keys(
    seats: list[SeatId], names: Mapping[SeatId, str], chosen: SeatId | None, pick: Callable[[SeatId], object]
) -> ft.Control:
    options = [(seat, names[seat]) for seat in seats]
    return kit.choice(
        options,
        chosen,
        pick,
        across=min(5, max(3, len(seats))),
        height=KEY_HEIGHT,
        size=13,
        rapid=True,
        room=KEY_EMS,
    )


@dataclass(eq=False)
class Pad:
    done: Callable[[Play], object]
    who: SeatId | None = None
    aiming: Play | None = None  # waiting for its target
    character_picker: Callable[[SeatId, Ui], Panel] | None = None
    guesses: bool = False  # until a seat is tapped, a card that is one seat's to play is offered as theirs

    def _choose(self, seat: SeatId) -> None:
        self.who, self.guesses = seat, False

    def _someone_elses(self, scene: State, card: Play) -> Play | None:
        if not self.guesses or (self.who and usage.is_timely(scene, card)):
            return None
        seat = usage.usual_player(scene, card)
        return card.but(by=seat) if seat and usage.is_timely(scene, card.but(by=seat)) else None

    def pick(self, scene: State, play: Play) -> None:
        if usage.needs_target(scene, play) and play.target is None:
            self.aiming = play
        else:
            self.aiming = None
            self.done(play)

    def _player(self) -> SeatId:
        if self.who is None:
            raise Refusal("pick_who")
        return self.who

    def draw(self, ui: Ui, scene: State, names: Mapping[SeatId, str]) -> list[ft.Control]:
        t, living = ui.t, [player.seat for player in scene.living]
        if self.who not in living:
            self.who = self.aiming = None
        if play := self.aiming:
            prompt = kit.text(
                t("fs.pad.target", name=names[play.by], card=usage.play_name(scene.box, play)),
                14,
                theme.GOLD,
                expand=True,
            )
            cancel = kit.button(
                t("cancel"), lambda: setattr(self, "aiming", None), tone="dim", size=13, height=KEY_HEIGHT
            )
            targets = seat_keys(living, names, None, lambda seat: self.pick(scene, play.but(target=seat)))
            return [kit.keyed("targets", kit.column(kit.row(prompt, cancel), targets))]

        def card_key(card: Play) -> ft.Control:
            label = t.of(usage.play_name(scene.box, card))
            if theirs := self._someone_elses(scene, card):
                return key(
                    f"{names[theirs.by]}\n{label}",
                    lambda: self.pick(scene, theirs),
                    key=f"{card.card}#{theirs.by}",
                )
            # An untimely card is dimmed but still answers, with the reason.
            timely = self.who is None or usage.is_timely(scene, card)
            return key(
                label,
                lambda: self.pick(scene, card.but(by=self._player())),
                tone="paper" if timely else "dim",
                key=card.card,
            )

        key = functools.partial(kit.button, size=13, height=KEY_HEIGHT, expand=True, room=KEY_EMS)
        cards = (
            [card_key(Play(by=self.who or living[0], card=card.id)) for card in scene.box.cards]
            if living
            else []
        )
        more = key(
            t("fs.pad.more"),
            lambda: ui.open(functools.partial(self._more, scene, self._player(), names)),
            key="more",
        )
        who = seat_keys(living, names, self.who, self._choose)
        return [kit.keyed("keys", kit.column(who, kit.grid([*cards, more], 5), gap=6))]

    def _more(self, scene: State, who: SeatId, names: Mapping[SeatId, str], ui: Ui) -> Panel:
        t, box = ui.t, scene.box
        player = scene.player(who)

        def offer(label: str, play: Play, detail: str | None = None) -> ft.Control:
            def chosen() -> None:
                ui.close()
                self.pick(scene, play)

            return kit.item(label, chosen, detail=detail, key=f"{play.skill}{play.stand_in}{play.aim}")

        body: list[ft.Control] = []
        if self.character_picker:
            picker = functools.partial(self.character_picker, who)
            body.append(kit.item(t("fs.pad.character"), lambda: ui.replace(picker), icon=ft.Icons.BADGE))
        for index, aimed in enumerate(scene.stack[:-1]):
            label = t("fs.pad.counter_older", name=names[aimed.by], card=usage.play_name(box, aimed))
            body += [] if aimed.skill else [offer(label, Play(by=who, card="counter", aim=index))]
        body.append(offer(t.of(usage.UNKNOWN), Play(by=who), t("fs.pad.other")))
        # With no character in view, anyone's word is taken for a hidden skill.
        known = scene.character_of(player)
        for skill in known.skills if known else (skill for each in box.characters for skill in each.skills):
            if skill.kind == "declared":
                body.append(offer(t.of(skill.name), Play(by=who, skill=skill.id), t.of(skill.text)))
            for real in skill.stand_ins if known and skill.changes else ():
                assert skill.changes
                card = t("fs.pad.black_card") if real == "black" else box.card(real).name
                label = t("fs.pad.stand_in", real=card, card=box.card(skill.changes).name)
                body.append(offer(label, Play(by=who, card=skill.changes, stand_in=real), t.of(skill.name)))
        return Panel(names[who], body)
