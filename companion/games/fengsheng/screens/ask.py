"""Ask: tap in a pile-up and see the ruling. It needs only the public view, or no table at all."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import flet as ft

from companion.games.fengsheng import cases
from companion.games.fengsheng.box import printed_box
from companion.games.fengsheng.screens import picture
from companion.games.fengsheng.screens.common import GAME, public_of
from companion.games.fengsheng.screens.pad import KEY_HEIGHT, Pad, seat_keys
from companion.ui import kit, lookup, theme
from companion.ui.drafts import Draft
from companion.ui.ui import Action, Layer, Panel, Ui
from rules.core.model import SeatId
from rules.fengsheng import ask
from rules.fengsheng import commands as c
from rules.fengsheng.box import METHODS, Method
from rules.fengsheng.state import Play

LETTERS = "ABCDEFGHI"
USUAL_SIZE = 5
Names = Mapping[SeatId, str]


def opened(ui: Ui, case: dict[str, Any] | None) -> Layer:
    if case is None and ui.visit and ui.sight.game == GAME and ui.sight.view is not None:
        public = public_of(ui)
        return AskPage(ask.Question(scene=ask.scene_of(public)), dict(ui.sight.names), public.moment)
    if case is None:
        return _blank(ui, USUAL_SIZE)
    scene, steps = cases.scene_and_steps(case, printed_box())
    return AskPage(ask.Question(scene=scene, steps=steps), {seat: seat for seat in scene.order})


def _blank(ui: Ui, size: int) -> "AskPage":
    scene = ask.blank_scene(ui.house.box(GAME), LETTERS[:size])
    return AskPage(ask.Question(scene=scene), {seat: seat for seat in scene.order})


def ruling_body(ui: Ui, question: ask.Question, names: Names) -> list[ft.Control]:
    t, ruling = ui.t, question.answer()
    state, box = ruling.state, question.scene.box
    flight = state.flight
    result = t("fs.ask.intel_at", name=names[flight.at]) if flight and question.steps else None
    reasons = [lookup.reason(ui, GAME, each, names) for each in ruling.notes if each.source]
    return kit.present(
        [
            bool(state.stack) and picture.draw(ui, box, names, state.stack),
            not state.stack and bool(state.resolved) and picture.resolved(ui, box, names, state.resolved),
            ruling.refusal
            and kit.card(
                kit.text(t("fs.illegal"), 13, theme.ALERT),
                lookup.reason(ui, GAME, ruling.refusal, names),
                edge=theme.ALERT,
            ),
            result is not None
            and kit.row(
                ft.Icon(ft.Icons.MAIL_OUTLINE, color=theme.GOLD),
                kit.text(result, 17, theme.GOLD, expand=True),
            ),
            *(reasons if question.steps or question.scene.stack else []),
        ]
    )


@dataclass(frozen=True, eq=False)
class SharedRuling:
    """A ruling on every screen."""

    question: ask.Question
    names: Names
    moment: int | None

    def apply(self, ui: Ui) -> None:
        ui.finish(c.Adopt(steps=self.question.full_script(), moment=self.moment))
        ui.at.spotlight(None)

    @property
    def can_apply(self) -> bool:
        return (
            self.moment is not None
            and bool(self.question.full_script())
            and self.question.answer().refused is None
        )

    def __call__(self, ui: Ui) -> Panel:
        t = ui.t
        buttons = kit.row(
            kit.button(t("fs.ask.drop"), lambda: ui.at.spotlight(None), expand=True),
            self.can_apply
            and kit.button(t("fs.ask.apply"), lambda: self.apply(ui), tone="primary", expand=True),
        )
        body = ruling_body(ui, self.question, self.names)
        return Panel(t("fs.ask.ruling"), body, footer=[buttons] if ui.sight.acts else [], page=True)


class AskPage(Draft):
    def __init__(self, question: ask.Question, names: Names, moment: int | None = None) -> None:
        """`moment` is the real game's, where the question is about it."""
        self.names, self.moment = names, moment
        self.versions = [question]
        self.was_shared = False
        self.pad = Pad(self.add, character_picker=self._characters)

    def is_current(self, ui: Ui) -> bool:
        if self.moment is None:
            return False
        public = public_of(ui)
        return (self.moment, self.versions[0].scene) == (public.moment, ask.scene_of(public))

    @property
    def question(self) -> ask.Question:
        return self.versions[-1]

    def change(self, question: ask.Question) -> None:
        if question != self.question:
            self.versions.append(question)

    def _legal_part(self) -> ask.Question:
        """A play that was refused gives way to the next one."""
        refused = self.question.so_far().refused is not None and self.question.steps
        return self.question.but(steps=self.question.steps[:-1]) if refused else self.question

    def add(self, play: Play) -> None:
        self.change(self._legal_part().with_play(play))
        self.pad.who = None

    def step_back(self) -> None:
        if len(self.versions) > 1:
            self.versions.pop()
        else:
            self.versions = [self.question.but(steps=self.question.steps[:-1])]

    def share(self, ui: Ui, ruling: SharedRuling) -> None:
        ui.at.spotlight(ruling, everywhere=True)
        self.was_shared = True

    def __call__(self, ui: Ui) -> Panel | None:
        t, question = ui.t, self.question
        if self.was_shared and self.moment is not None and self.moment != public_of(ui).moment:
            return None  # someone has applied it
        so_far = question.so_far()
        body = ruling_body(ui, question, self.names)
        if question.steps[-1:] == (c.Resolve(),):
            body.insert(0, kit.hint(t("fs.ask.settled")))
        if not body:
            body = [kit.text(t("fs.ask.how"), 15), kit.hint(t("fs.ask.private"))]

        def key(label: str, action: Action, tone: kit.Tone = "dim") -> ft.Control:
            ems = kit.ems(label)
            return kit.button(
                label, action, tone=tone, size=13, height=KEY_HEIGHT, expand=round(ems) + 2, room=ems
            )

        shared = SharedRuling(question, self.names, self.moment)
        at_table = ui.visit is not None and ui.sight.acts and bool(question.steps)
        tools = kit.row(
            bool(question.steps or self.versions[1:]) and key(t("fs.ask.back"), self.step_back),
            question.joined() != question
            and key(t("fs.ask.together"), lambda: self.change(question.joined())),
            question.full_script() != question.script()
            and key(t("fs.ask.then"), lambda: self.change(question.settled())),
            question.can_overrule() and key(t("fs.overrule"), lambda: self.change(question.overruled())),
            at_table and key(t("fs.ask.share"), lambda: self.share(ui, shared)),
            at_table
            and shared.can_apply
            and key(t("fs.ask.apply"), lambda: shared.apply(ui), tone="primary"),
            gap=6,
            height=KEY_HEIGHT,
        )
        header = kit.button(
            self._situation(ui), lambda: ui.open(self._setting), size=13, height=KEY_HEIGHT, key="situation"
        )
        pad = self.pad.draw(ui, so_far.state, self.names)
        return Panel(t("fs.ask.title"), body, header=[header], footer=[tools, *pad], page=True, keys=True)

    def _start(self) -> ask.Ruling:
        return self.question.but(steps=()).so_far()

    def _situation(self, ui: Ui) -> str:
        t, state = ui.t, self._start().state
        flight = state.flight
        intel = (
            t("fs.ask.intel", method=t.term(flight.method), name=self.names[flight.at])
            if flight
            else t("fs.ask.no_intel")
        )
        return t("fs.ask.situation", name=self.names[state.turn], intel=intel)

    def _setting(self, ui: Ui) -> Panel:
        """Whose turn it is and where the intel was, before anyone played."""
        t, question, state = ui.t, self.question, self._start().state
        living, flight = [player.seat for player in state.living], state.flight

        def put(method: Method | None, at: SeatId | None = None) -> None:
            place = at or (flight.at if flight else state.living_after(state.turn)[0])
            self.change(question.but(intel=method and c.PutIntel(method=method, at=place)))

        def resize(size: int) -> None:
            blank = _blank(ui, size)
            self.names, self.versions = blank.names, blank.versions

        def decline() -> None:
            self.change(question.settled().then(c.Decline()))
            ui.close()

        ways = [(None, t("fs.ask.no_intel")), *((method, t.term(method)) for method in METHODS)]
        sizes = [(size, str(size)) for size in range(3, len(LETTERS) + 1)]
        ruling = question.answer()
        travelling = ruling.state.flight if ruling.refused is None else None
        body = [
            kit.heading(t("fs.whose_turn")),
            seat_keys(living, self.names, state.turn, lambda seat: self.change(question.but(turn=seat))),
            kit.heading(t("fs.ask.intel_title")),
            kit.choice(ways, flight and flight.method, put, height=KEY_HEIGHT, size=13),
            flight and seat_keys(living, self.names, flight.at, functools.partial(put, flight.method)),
            travelling and kit.item(t("fs.ask.then_decline", name=self.names[travelling.at]), decline),
            self.moment is None and kit.heading(t("fs.ask.size")),
            self.moment is None and kit.choice(sizes, len(state.players), resize, height=KEY_HEIGHT),
        ]
        return Panel(
            t("fs.ask.setting"), kit.present(body), footer=[kit.button(t("done"), ui.close, tone="primary")]
        )

    def _characters(self, seat: SeatId, ui: Ui) -> Panel:
        def pick(character: str) -> None:
            self.change(self.question.with_character(seat, character))
            ui.close()

        scene = self.question.scene
        characters = [(each.id, ui.t.of(each.name)) for each in scene.box.characters]
        return Panel(self.names[seat], [kit.choice(characters, scene.player(seat).character, pick, across=3)])
