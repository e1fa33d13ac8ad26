"""Tapping in a play: who, which card or skill, and at whom. Ask and Guide share it."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import flet as ft

from companion.text import Text
from companion.ui import kit, theme
from companion.ui.doubts import harmless
from companion.ui.ui import Action, Panel, Ui
from rules.core.model import Refusal, SeatId
from rules.intel.edition import OtherPlay
from rules.intel.play import Play, play_name
from rules.intel.referee import legality
from rules.intel.state import State

KEY_HEIGHT = 44


def seat_keys(
    seats: list[SeatId],
    names: Mapping[SeatId, str],
    chosen: SeatId | None,
    pick: Callable[[SeatId], object],
    *,
    is_low: bool = False,
) -> ft.Control:
    """Long names take a third row, unless the screen `is_low`."""
    options = [(seat, names[seat]) for seat in seats]
    across = max(3, len(seats) if len(seats) <= 5 else (len(seats) + 1) // 2)
    return kit.choice(
        options,
        chosen,
        pick,
        across=across,
        height=KEY_HEIGHT,
        fewest=across if is_low else 3,
        rapid=True,
    )


def _their_key(name: str, label: str, size: float, action: Action, play: Play) -> ft.Control:
    """A card that one seat alone may play, under that seat's name."""
    face = kit.column(kit.line(name, theme.SMALL, centre=True), ft.Text(label, size=size), gap=0, centre=True)
    key = f"{play.card}#{play.by}"
    return kit.pressable(face, action, key, tone="plain", padding=2, height=KEY_HEIGHT, expand=True)


@dataclass(eq=False)
class Pad:
    done: Callable[[Play], object]
    who: SeatId | None = None
    aiming: Play | None = None  # waiting for its target, or for a choice
    character_picker: Callable[[SeatId, Ui], Panel] | None = None
    guesses: bool = False  # until a seat is tapped, a card that is one seat's to play is offered as theirs
    is_roomy: bool = False

    @harmless
    def _choose(self, seat: SeatId) -> None:
        self.who, self.guesses = seat, False

    def _someone_elses(self, scene: State, card: Play) -> Play | None:
        if not self.guesses or (self.who and legality.is_timely(scene, card)):
            return None
        seat = scene.edition.usual_player(scene, card)
        return card.but(by=seat) if seat and legality.is_timely(scene, card.but(by=seat)) else None

    def pick(self, scene: State, play: Play) -> None:
        lacks_target = scene.edition.needs_target(scene, play) and play.target is None
        if lacks_target or scene.edition.choices(scene, play):
            self.aiming = play
        else:
            self.aiming = None
            self.done(play)

    def _keys(self, scene: State) -> list[str]:
        return scene.edition.keys(scene.box, roomy=self.is_roomy)

    def _player(self) -> SeatId:
        if self.who is None:
            raise Refusal("pick_who")
        return self.who

    def _rest_of(self, t: Text, scene: State, names: Mapping[SeatId, str], play: Play) -> ft.Control:
        choices, living = scene.edition.choices(scene, play), [player.seat for player in scene.living]
        asked = t(
            f"fs.pad.{'choice' if choices else 'target'}",
            name=names[play.by],
            card=play_name(scene.box, play),
        )
        cancel = kit.button(
            t("cancel"),
            lambda: setattr(self, "aiming", None),
            tone="dim",
            size=theme.LABEL,
            height=KEY_HEIGHT,
        )
        if choices:
            labels = [
                (each, t.term(label) if isinstance(label, str) else t.of(label)) for label, each in choices
            ]
            buttons = [
                kit.button(
                    label,
                    functools.partial(self.pick, scene, each),
                    size=theme.LABEL,
                    expand=True,
                    key=each.option or each.card,
                )
                for each, label in labels
            ]
            answers: ft.Control = kit.grid(buttons, min(3, len(buttons)))
        else:
            answers = seat_keys(living, names, None, lambda seat: self.pick(scene, play.but(target=seat)))
        hint = scene.edition.target_hint(scene, play)
        prompt = kit.row(kit.text(asked, theme.LABEL, theme.GOLD, expand=True), cancel)
        return kit.keyed(
            "choices" if choices else "targets", kit.column(prompt, hint and kit.hint(t(hint)), answers)
        )

    def draw(self, ui: Ui, scene: State, names: Mapping[SeatId, str]) -> list[ft.Control]:
        t, living = ui.t, [player.seat for player in scene.living]
        if self.who not in living:
            self.who = self.aiming = None
        if play := self.aiming:
            return [self._rest_of(t, scene, names, play)]

        def card_key(card: Play, label: str) -> ft.Control:
            if theirs := self._someone_elses(scene, card):
                return _their_key(names[theirs.by], label, size, lambda: self.pick(scene, theirs), theirs)
            # An untimely card is dimmed but still answers, with the reason.
            timely = self.who is None or legality.is_timely(scene, card)
            return key(
                label,
                lambda: self.pick(scene, card.but(by=self._player())),
                tone="paper" if timely else "dim",
                key=card.card,
            )

        plays = [Play(by=self.who or living[0], card=card) for card in self._keys(scene) if living]
        labels = [t.of(play_name(scene.box, each)) for each in plays]
        across, size = kit.keypad([*labels, t("fs.pad.more")], 5 if len(plays) < 15 else 4)
        key = functools.partial(kit.button, size=size, height=KEY_HEIGHT, expand=True)
        cards = list(map(card_key, plays, labels))
        more = key(
            t("fs.pad.more"),
            harmless(lambda: ui.open(functools.partial(self._more, scene, names))),
            key="more",
        )
        who = seat_keys(living, names, self.who, self._choose, is_low=ui.is_wide and not ui.is_stage)
        return [kit.keyed("keys", kit.column(who, kit.grid([*cards, more], across), gap=6))]

    def _more(self, scene: State, names: Mapping[SeatId, str], ui: Ui) -> Panel:
        if (who := self.who) is None:
            living = [player.seat for player in scene.living]
            return Panel(ui.t("fs.ask.who"), [seat_keys(living, names, None, self._choose)])

        def offer(other: OtherPlay) -> ft.Control:
            def chosen() -> None:
                ui.close()
                self.pick(scene, play)

            play, (label, detail) = other.play, _described(ui.t, scene, names, other)
            is_plain = play.card and not play.stand_in and play.aim is None
            key = play.card if is_plain else f"{play.skill}{play.stand_in}{play.aim}"
            return kit.item(label, chosen, detail=detail, key=key)

        keyed = [Play(by=who, card=card) for card in self._keys(scene)]
        body = [offer(each) for each in scene.edition.other_plays(scene, who) if each.play not in keyed]
        if self.character_picker:
            picker = functools.partial(self.character_picker, who)
            body.insert(
                0,
                kit.item(ui.t("fs.pad.character"), harmless(lambda: ui.replace(picker)), icon=ft.Icons.BADGE),
            )
        return Panel(names[who], body)


def _described(
    t: Text, scene: State, names: Mapping[SeatId, str], other: OtherPlay
) -> tuple[str, str | None]:
    """Its label, and what it means."""
    box, (play, skill) = scene.box, other
    name = play_name(box, play)
    if play.aim is not None:
        aimed = scene.stack[play.aim]
        return t("fs.pad.counter_older", name=names[aimed.by], card=play_name(box, aimed)), None
    if play.stand_in and skill:
        real = t("fs.pad.black_card") if play.stand_in == "black" else box.card_names[play.stand_in]
        return t("fs.pad.stand_in", real=real, card=name), t.of(skill.name)
    return t.of(name), t.of(skill.text) if skill else None if play.card else t("fs.pad.other")
