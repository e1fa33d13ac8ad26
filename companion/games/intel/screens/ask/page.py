"""Ask's page. It needs only the public view, or no table at all."""

import functools
from collections import Counter
from collections.abc import Callable
from typing import Any, Self

import flet as ft
from pydantic import JsonValue

from companion.games.intel.pack import EditionPack, pack_of
from companion.games.intel.screens.ask.draft import KeptQuestion
from companion.games.intel.screens.ask.receiving import Receiving
from companion.games.intel.screens.ask.ruling import Names, apply_shared, ruling_body
from companion.games.intel.screens.ask.setting import Setting, situation
from companion.games.intel.screens.guide.pad import KEY_HEIGHT, Pad
from companion.games.intel.screens.shared.pieces import public_of
from companion.packs.boxes import boxes_of
from companion.packs.pack import PACKS
from companion.ui import kit, theme
from companion.ui.forms import drafts
from companion.ui.screens import screens_of
from companion.ui.ui import CURRENT, Action, Layer, Panel, Ui
from rules.core.model import Refusal, SeatId
from rules.intel import commands as c
from rules.intel.ask.question import Question, SharedRuling
from rules.intel.ask.scenes import blank_scene, scene_of
from rules.intel.box import Box
from rules.intel.play import Play, play_name

LETTERS = "ABCDEFGHI"
NEXT_TURN_WIDTH = 96
USUAL_SIZE = 5


def opened(game: str, ui: Ui, case: dict[str, Any] | None) -> Layer:
    cases = pack_of(game).cases
    if case is None and ui.at_table and ui.sight.game == game and ui.sight.view is not None:
        public = public_of(ui)
        question = Question(scene=scene_of(public))
        page = TableAsk(question, dict(ui.sight.names), public.moment)
        if earlier := drafts.earlier(ui, page):
            page.last_time = earlier.question
        return page
    if case is None:
        return _blank(game, ui, USUAL_SIZE)
    question = cases.question(case, cases.printed_box())
    return AskPage(question, {seat: seat for seat in question.scene.order})


def _blank(game: str, ui: Ui, size: int) -> "AskPage":
    scene = blank_scene(pack_of(game).cases.edition, ui.house.box(game), LETTERS[:size])
    question = Question(scene=scene, assumes_counts=True)
    return AskPage(question, {seat: seat for seat in scene.order})


def _question_of(kept: KeptQuestion, game: str, box_of: Callable[[str], Box]) -> Question:
    if not isinstance(pack := PACKS.get(game), EditionPack):
        raise Refusal("moved_on")
    return kept.question(pack.cases.edition, box_of(game))


def _key(label: str, action: Action, tone: kit.Tone = "dim") -> ft.Control:
    ems = kit.ems(label)
    return kit.button(label, action, tone=tone, size=13, height=KEY_HEIGHT, expand=round(ems) + 2, room=ems)


def _plays(question: Question) -> Counter[Play]:
    steps = (step for step in question.steps if isinstance(step, c.Declare))
    return Counter(play.but(aim=None) for step in steps for play in step.plays)


class AskPage(drafts.Draft):
    """A question with no game behind it."""

    kind = "intel.ask_without_game"
    has_table = False
    is_typed = False

    def __init__(self, question: Question, names: Names) -> None:
        self._sit_at(question, names)

    def work(self, ui: Ui) -> KeptQuestion | None:
        if self.question.is_blank and not self.question.characters:
            return None
        return KeptQuestion.of(self.question, 0, was_shared=False).but(game=self.game)

    @classmethod
    def rebuilt(cls, ui: Ui, work: JsonValue) -> Self:
        kept = KeptQuestion.model_validate(work)
        question = _question_of(kept, kept.game, ui.house.box)
        return cls(question, {seat: seat for seat in question.scene.order})

    def _sit_at(self, question: Question, names: Names) -> None:
        self.game, self.names = question.scene.edition.id, names
        self.pad = Pad(self.add, character_picker=self._characters)
        self.start_from(question)

    def start_from(self, question: Question) -> None:
        self.earlier: list[Question] = []
        self.question, self.reading = question, question.read()

    def change(self, question: Question) -> None:
        if question != self.question:
            self.earlier.append(self.question)
            self.question, self.reading = question, question.read()

    def step_back(self) -> None:
        now = self.question
        shorter = now.but(colour=None) if now.colour else now.but(steps=now.steps[:-1])
        question = self.earlier.pop() if self.earlier else shorter
        self.question, self.reading = question, question.read()

    def add(self, play: Play) -> None:
        """A play that was refused gives way to the next one."""
        ui, before = CURRENT.get(), self.question
        legal, was_last = before.legal_part(), self.reading.refused_step == len(before.steps) - 1
        self.change(legal.with_play(play))
        self.pad.who = None
        if not was_last and (gone := _plays(before) - _plays(legal)):
            box = before.scene.box
            plays = [f"{self.names[each.by]} · {ui.t.of(play_name(box, each))}" for each in gone]
            ui.say(ui.t("fs.ask.gave_way", plays=ui.t.listing(plays)))

    def share(self, ui: Ui) -> None:
        ui.access.spotlight(SharedRuling(self.question, self.reading, self.names, None), everywhere=True)

    def _setting(self) -> Setting:
        return Setting(self.question, self.reading, self.names, self.change)

    def setting(self, ui: Ui) -> Panel:
        return self._setting().panel(ui, functools.partial(self._afresh, ui, self.game))

    def _afresh(self, ui: Ui, game: str, size: int) -> None:
        blank = _blank(game, ui, size)
        self._sit_at(blank.question, blank.names)

    def _boxes(self, ui: Ui) -> list[kit.Maybe]:
        """With no table to say which box is meant, the asker does."""

        def pick(game: str) -> None:
            if game != self.game:
                self._afresh(ui, game, USUAL_SIZE)

        games = [game for game in boxes_of(self.game) if screens_of(ui, game).referee]
        labels = [(game, ui.t(f"boxes.telltale.{game}").replace("· ", "\n")) for game in games]
        return [kit.keyed("boxes", kit.choice(labels, self.game, pick, size=13))]

    def receiving(self, ui: Ui) -> Panel:
        sheet = Receiving(self.question, self.reading, self.names, self.change)
        with ui.worded_for(self.game):
            return sheet.sheet(ui, self.has_table)

    def _characters(self, seat: SeatId, ui: Ui) -> Panel:
        return self._setting().characters(ui, seat)

    def tools(self, ui: Ui) -> list[kit.Maybe]:
        t, question, reading = ui.t, self.question, self.reading
        is_settled = question.steps[-1:] == (c.Resolve(),) and not reading.answer.refusal
        return [
            (not question.is_blank or bool(self.earlier)) and _key(t("fs.ask.back"), self.step_back),
            question.joined() != question
            and _key(t("fs.ask.together"), lambda: self.change(question.joined())),
            reading.is_open and _key(t("fs.ask.then"), lambda: self.change(question.settled())),
            is_settled and not reading.sent and _key(t("fs.ask.send"), lambda: ui.open(self.setting)),
            reading.refused_step is not None
            and question.can_overrule()
            and _key(t("fs.overrule"), lambda: self.change(question.overruled())),
            ui.at_table
            and ui.sight.acts
            and not ui.addresses.one_device
            and (question.has_plays or bool(reading.receipt))
            and _key(t("fs.ask.share"), lambda: self.share(ui)),
        ]

    def header(self, ui: Ui) -> list[ft.Control]:
        label = situation(ui.t, self.reading, self.names)
        return [kit.button(label, lambda: ui.open(self.setting), size=13, height=KEY_HEIGHT, key="situation")]

    def introduction(self, ui: Ui) -> list[kit.Maybe]:
        receive = kit.item(
            ui.t("fs.ask.receipt.title"),
            lambda: ui.open(self.receiving),
            icon=ft.Icons.MAIL_OUTLINE,
            key="receive",
        )
        boxes = self._boxes(ui) if self.question.assumes_counts else []
        return [*boxes, kit.text(ui.t("fs.ask.how"), 15), kit.hint(ui.t("fs.ask.private")), receive]

    def __call__(self, ui: Ui) -> Panel | None:
        with ui.worded_for(self.game):
            return self._panel(ui)

    def _panel(self, ui: Ui) -> Panel:
        t, question = ui.t, self.question
        body = ruling_body(
            ui,
            question,
            self.reading,
            self.names,
            lambda: ui.open(self.setting),
            lambda: ui.open(self.receiving),
        )
        if question.steps[-1:] == (c.Resolve(),):
            body.insert(0, kit.hint(t("fs.ask.settled")))
        tools = kit.row(*self.tools(ui), gap=6, height=KEY_HEIGHT)
        return Panel(
            t("fs.ask.title"),
            body or kit.present(self.introduction(ui)),
            header=self.header(ui),
            footer=[tools, *self.pad.draw(ui, self.reading.so_far.state, self.names)],
            page=True,
            keys=True,
        )


class TableAsk(AskPage):
    """A question about the game in play, as it stood at `moment`."""

    kind = "fengsheng.ask"  # in every box of 风声
    has_table = True
    is_about_the_game = True

    def __init__(self, question: Question, names: Names, moment: int) -> None:
        super().__init__(question, names)
        self.moment = moment
        self.was_shared = False
        self.last_time: Question | None = None

    def work(self, ui: Ui) -> KeptQuestion | None:
        kept = super().work(ui)
        return kept and kept.but(moment=self.moment, was_shared=self.was_shared)

    @classmethod
    def rebuilt(cls, ui: Ui, work: JsonValue) -> Self:
        kept = KeptQuestion.model_validate(work)
        page = cls(
            _question_of(kept, ui.sight.game, lambda game: public_of(ui).box),
            dict(ui.sight.names),
            kept.moment,
        )
        page.was_shared = kept.was_shared
        return page

    def is_stale(self, ui: Ui) -> bool:
        public = public_of(ui)
        return self.moment != public.moment or not self.question.is_about(public)

    def carry_over(self, ui: Ui, question: Question | None) -> None:
        """The same plays, or none, at the table as it is now."""
        public = public_of(ui)
        scene = scene_of(public)
        self.names, self.moment, self.was_shared = dict(ui.sight.names), public.moment, False
        self.start_from(question.but(scene=scene) if question else Question(scene=scene))

    def start_again(self, ui: Ui) -> None:
        self.last_time = self.question
        self.carry_over(ui, None)

    def _ruling(self, ui: Ui) -> SharedRuling:
        moment = None if self.is_stale(ui) else self.moment
        return SharedRuling(self.question, self.reading, self.names, moment)

    def share(self, ui: Ui) -> None:
        ui.access.spotlight(self._ruling(ui), everywhere=True)
        self.was_shared = True

    def apply(self, ui: Ui) -> None:
        if self.is_stale(ui):
            raise Refusal("ask.carry_over_first")
        if self.reading.is_lost:
            ui.open(self.setting)
            raise Refusal("ask.say_where_first")
        apply_shared(ui, self._ruling(ui))
        drafts.end(ui, self)

    def setting(self, ui: Ui) -> Panel:
        return self._setting().panel(ui, None)

    def tools(self, ui: Ui) -> list[kit.Maybe]:
        """Apply keeps its place when it has to wait, so that a tap meant for it lands on nothing else."""
        tone: kit.Tone = "primary" if self._ruling(ui).can_apply else "dim"
        says_something = bool(self.question.steps or self.reading.receipt)
        is_offered = ui.sight.acts and says_something and not self.reading.answer.refusal
        return [*super().tools(ui), is_offered and _key(ui.t("fs.ask.apply"), lambda: self.apply(ui), tone)]

    def _next_turn(self, ui: Ui) -> kit.Maybe:
        """Track leaves the marker on the last sender, though the argument may be in the next turn."""
        public, question = public_of(ui), self.question
        following = public.next_turn
        if question.turn or not following or not public.has_sent or public.guided or public.flight:
            return None
        return kit.button(
            ui.t("fs.ask.next_turn"),
            lambda: self.change(question.but(turn=following)),
            size=13,
            height=KEY_HEIGHT,
            width=NEXT_TURN_WIDTH,
            room=6.5,
            key="next-turn",
        )

    def header(self, ui: Ui) -> list[ft.Control]:
        t = ui.t
        if not self.is_stale(ui):
            return [kit.row(kit.column(*super().header(ui), expand=True), self._next_turn(ui), gap=6)]
        answers = kit.row(
            kit.button(t("fs.ask.afresh"), lambda: self.start_again(ui), key="afresh", expand=True),
            kit.button(
                t("fs.ask.carry_over"),
                lambda: self.carry_over(ui, self.question),
                tone="primary",
                key="carry_over",
                expand=True,
            ),
        )
        return [kit.text(t("fs.ask.moved_on"), 13, theme.GOLD), answers]

    def introduction(self, ui: Ui) -> list[kit.Maybe]:
        last = self.last_time
        resume = last and kit.item(ui.t("fs.ask.resume"), lambda: self.carry_over(ui, last), key="resume")
        return [*super().introduction(ui), resume]

    def __call__(self, ui: Ui) -> Panel | None:
        if self.is_stale(ui):
            if self.was_shared and any(line.notes[0].code == "fs.adopted" for line in ui.sight.recent[:1]):
                drafts.forget(ui, self)  # someone has applied it
                return None
            if self.question.is_blank:
                self.carry_over(ui, self.question)
        return super().__call__(ui)
