"""The one page for asking: an argument gets a ruling, and anything else gets entries.

It needs only the public view, or no table at all.
"""

import dataclasses
import functools
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple, Self

import flet as ft
from pydantic import JsonValue

from companion.games.intel.pack import EditionPack, pack_of
from companion.games.intel.screens.ask import plays, ruling
from companion.games.intel.screens.ask.draft import KeptQuestion
from companion.games.intel.screens.ask.receiving import Receiving
from companion.games.intel.screens.ask.setting import Setting, situation
from companion.games.intel.screens.guide.pad import KEY_HEIGHT, Pad, seat_keys
from companion.games.intel.sentences.answer import read_in_any_box
from companion.games.intel.sentences.reading import Reading
from companion.games.intel.sentences.story import SAY_IT
from companion.games.intel.sentences.verdict import Names, asides, doubt
from companion.packs.boxes import boxes_of
from companion.packs.pack import PACKS
from companion.ui import kit, lookup, measure, panels, theme
from companion.ui.doubts import harmless
from companion.ui.forms import drafts
from companion.ui.screens import screens_of
from companion.ui.ui import CURRENT, Action, Panel, Ui
from rules.core.model import Refusal, SeatId
from rules.intel import commands as c
from rules.intel.ask.question import Question, SharedRuling
from rules.intel.ask.scenes import blank_scene
from rules.intel.box import Box
from rules.intel.play import Play, play_name

LETTERS = "ABCDEFGHI"
USUAL_SIZE = 5


def blank_page(game: str, ui: Ui, size: int) -> "AskPage":
    scene = blank_scene(pack_of(game).cases.edition, ui.house.box(game), LETTERS[:size])
    question = Question(scene=scene, assumes_counts=True)
    return AskPage(question, {seat: seat for seat in scene.order})


def question_of(kept: KeptQuestion, game: str, box_of: Callable[[str], Box]) -> Question:
    if not isinstance(pack := PACKS.get(game), EditionPack):
        raise Refusal("moved_on")
    return kept.question(pack.cases.edition, box_of(game))


class Key(NamedTuple):
    label: str
    action: Action
    tone: kit.Tone = "dim"


def _key_row(ui: Ui, keys: list[Key]) -> ft.Control:
    """Each is as wide as its label needs, and then they share what is left."""
    room = theme.keys_width(ui.width, ui.height) - 2 * theme.MARGIN + kit.KEY_GAP
    around, needs = kit.KEY_GAP + 2 * kit.KEY_PADDING, [measure.on_two_lines(each.label) for each in keys]
    ems = (room - around * len(keys)) / kit.text_scale(ui) / max(1, sum(needs))
    size = theme.LABEL if ems >= theme.LABEL else theme.SMALL
    buttons = (
        kit.button(
            key.label,
            key.action,
            tone=key.tone,
            size=size,
            height=KEY_HEIGHT,
            expand=round(need * size * kit.text_scale(ui)) + 2 * kit.KEY_PADDING,
        )
        for key, need in zip(keys, needs, strict=True)
    )
    return kit.row(*buttons, gap=kit.KEY_GAP, height=KEY_HEIGHT)


def line_key(label: str, action: Action, key: str) -> ft.Control:
    return kit.button(label, action, tone="dim", size=theme.LABEL, height=KEY_HEIGHT, key=key)


def _plays(question: Question) -> Counter[Play]:
    steps = (step for step in question.steps if isinstance(step, c.Declare))
    return Counter(play.but(aim=None) for step in steps for play in step.plays)


class AskPage(lookup.SearchPage, drafts.Draft):
    """A question with no game behind it. What is typed replaces the plays, and the keypad edits them."""

    kind = "intel.ask_without_game"
    has_table = False
    is_typed = False

    def __init__(self, question: Question, names: Names) -> None:
        super().__init__(question.scene.edition.id)
        self.shows_keys = True
        self.typed = ""  # as last read
        self.answers: dict[int, str] = {}  # to what the sentence left unsaid
        self.reading: Reading | None = None  # of the sentence, if it tells of plays
        self.untyped: tuple[Question, Names] | None = None  # what the sentence took the place of
        self._sit_at(question, names)

    def work(self, ui: Ui) -> KeptQuestion | None:
        if self.question.is_blank and not self.question.characters:
            return None
        return KeptQuestion.of(self.question, 0, was_shared=False).but(game=self.game)

    @classmethod
    def rebuilt(cls, ui: Ui, work: JsonValue) -> Self:
        kept = KeptQuestion.model_validate(work)
        question = question_of(kept, kept.game, ui.house.box)
        return cls(question, {seat: seat for seat in question.scene.order})

    def _sit_at(self, question: Question, names: Names) -> None:
        self.game, self.names = question.scene.edition.id, names
        self.pad = Pad(self.add, character_picker=self._characters)
        self.start_from(question)

    def start_from(self, question: Question) -> None:
        self.earlier: list[Question] = []
        self.question, self.analysis = question, question.read()

    def change(self, question: Question) -> None:
        if question != self.question:
            self.earlier.append(self.question)
            self.question, self.analysis = question, question.read()

    def step_back(self) -> None:
        now = self.question
        shorter = now.but(colour=None) if now.colour else now.but(steps=now.steps[:-1])
        question = self.earlier.pop() if self.earlier else shorter
        self.question, self.analysis = question, question.read()

    def add(self, play: Play) -> None:
        """A play that was refused gives way to the next one."""
        ui, before = CURRENT.get(), self.question
        legal, was_last = before.legal_part(), self.analysis.refused_step == len(before.steps) - 1
        self.change(legal.with_play(play))
        self.pad.who = None
        if not was_last and (gone := _plays(before) - _plays(legal)):
            box = before.scene.box
            named = [f"{self.names[each.by]} · {ui.t.of(play_name(box, each))}" for each in gone]
            ui.say(ui.t("fs.ask.gave_way", plays=ui.t.listing(named)))

    def share(self, ui: Ui) -> None:
        ui.access.spotlight(SharedRuling(self.question, self.analysis, self.names, None), everywhere=True)

    def _setting(self) -> Setting:
        return Setting(self.question, self.analysis, self.names, self.change)

    def setting(self, ui: Ui) -> Panel:
        return self._setting().panel(ui, functools.partial(self._afresh, ui, self.game))

    def _afresh(self, ui: Ui, game: str, size: int) -> None:
        blank, self.untyped = blank_page(game, ui, size), None
        self._sit_at(blank.question, blank.names)

    def _boxes(self, ui: Ui) -> list[kit.Maybe]:
        """With no table to say which box is meant, the asker does."""

        def pick(game: str) -> None:
            if game != self.game:
                self._afresh(ui, game, USUAL_SIZE)
                self.search.index.game = game

        games = [game for game in boxes_of(self.game) if screens_of(ui, game).referee]
        labels = [(game, ui.t(f"boxes.telltale.{game}").replace("· ", "\n")) for game in games]
        return [kit.keyed("boxes", kit.choice(labels, self.game, pick, within=panels.beside_keys(ui)))]

    def receiving(self, ui: Ui) -> Panel:
        sheet = Receiving(self.question, self.analysis, self.names, self.change)
        with ui.worded_for(self.game):
            return sheet.sheet(ui, self.has_table)

    def _characters(self, seat: SeatId, ui: Ui) -> Panel:
        return self._setting().characters(ui, seat)

    # Typing

    def start_typing(self) -> None:
        super().start_typing()
        self.shows_keys = False

    def _read(self, ui: Ui) -> Reading | None:
        games = [self.game, *(each for each in boxes_of(self.game) if each != self.game)]
        games.sort(key=lambda game: game != self.search.index.game)
        is_bound = ui.at_table and ui.sight.game == self.game
        refereed = [self.game] if is_bound else [game for game in games if screens_of(ui, game).referee]
        return read_in_any_box(self.typed, refereed, ui.house, ui.t, answers=self.answers)

    def _hear(self, ui: Ui) -> None:
        """Once the field no longer tells of plays, whatever was tapped in before comes back."""
        self.reading = reading = self._read(ui) if self.typed else None
        if reading:
            self.untyped = self.untyped or (self.question, self.names)
            self._sit_at(reading.question, reading.names)
        elif self.untyped:
            self._sit_at(*self.untyped)
            self.untyped = None

    def _answer(self, ui: Ui, at: int, answer: str) -> None:
        self.answers[at] = answer
        self._hear(ui)

    def _clear(self, ui: Ui) -> None:
        """The field first, and with nothing typed, the plays."""
        if not self.typed:
            self.change(self.question.without_plays())
        self.search.clear(focus=not self.shows_keys)

    @harmless
    def _show_keys(self) -> None:
        self.shows_keys = True

    # Drawing

    def _edit(self, index: int, place: int) -> None:
        CURRENT.get().open(lambda ui: plays.editor(ui, self._setting(), index, place))

    def tools(self, ui: Ui) -> list[kit.Maybe]:
        """For entering plays."""
        t, question, analysis = ui.t, self.question, self.analysis
        is_settled = question.steps[-1:] == (c.Resolve(),) and not analysis.answer.refusal
        return [
            (not question.is_blank or bool(self.earlier)) and Key(t("fs.ask.back"), self.step_back),
            question.joined() != question
            and Key(t("fs.ask.together"), lambda: self.change(question.joined())),
            analysis.is_open and Key(t("fs.ask.then"), lambda: self.change(question.settled())),
            is_settled and not analysis.sent and Key(t("fs.ask.send"), lambda: ui.open(self.setting)),
        ]

    def actions(self, ui: Ui) -> list[kit.Maybe]:
        """For the ruling."""
        question, analysis = self.question, self.analysis
        return [
            analysis.refused_step is not None
            and question.can_overrule()
            and Key(ui.t("fs.overrule"), lambda: self.change(question.overruled())),
            ui.at_table
            and ui.sight.acts
            and not ui.addresses.one_device
            and (question.has_plays or bool(analysis.receipt))
            and Key(ui.t("fs.ask.share"), lambda: self.share(ui)),
        ]

    def notice(self, ui: Ui) -> list[ft.Control]:
        return []

    def _situation(self, ui: Ui) -> ft.Control:
        label = situation(ui.t, self.analysis, self.names)
        return line_key(label, lambda: ui.open(self.setting), "situation")

    def resumption(self, ui: Ui) -> kit.Maybe:
        return None

    def _example(self, ui: Ui) -> ft.Control:
        box, seats = self.question.scene.box, self.question.scene.living_after(self.question.scene.turn)
        card, answer = (box.card_names.get(each) for each in ("intercept", "counter"))
        first, second = (self.names[seat] for seat in (*seats, *self.question.scene.order)[:2])
        return kit.hint(ui.t("fs.ask.example", first=first, second=second, card=card, answer=answer or card))

    def _introduction(self, ui: Ui) -> list[kit.Maybe]:
        return [
            *(self._boxes(ui) if self.question.assumes_counts else []),
            self._example(ui),
            kit.hint(ui.t("fs.ask.how")),
            self._situation(ui),
            self.resumption(ui),
            line_key(ui.t("fs.ask.receipt.title"), lambda: ui.open(self.receiving), "receive"),
            *self.search.between_characters(ui),
            kit.hint(ui.t("fs.ask.private")),
        ]

    def _doubt(self, ui: Ui, reading: Reading) -> list[kit.Maybe]:
        card = ruling.verdict_card(doubt(ui.t, reading), is_ruling=False)
        if (unsaid := reading.unsaid) is None or unsaid.what in SAY_IT:
            return [card]
        answer = functools.partial(self._answer, ui, unsaid.at)
        terms = [(each, ui.t.term(each)) for each in unsaid.options]
        keys = kit.choice(terms, None, answer) if terms else seat_keys(self._living, self.names, None, answer)
        return [card, kit.keyed(f"unsaid{unsaid.what}{unsaid.at}", keys)]

    @property
    def _living(self) -> list[SeatId]:
        return [player.seat for player in self.analysis.start.living]

    def _ruled(self, ui: Ui) -> list[kit.Maybe]:
        t, question, analysis, names = ui.t, self.question, self.analysis, self.names

        def put(seat: SeatId) -> None:
            sent = analysis.sent
            assert sent
            self.change(question.with_intel(sent.method, seat, accepted=sent.accepted))

        def receive() -> None:
            ui.open(self.receiving)

        is_open = not analysis.answer.refusal and not analysis.receipt and not analysis.needs_place
        return [
            ruling.outcome(ui, question, analysis, names, self.reading),
            analysis.needs_place and kit.keyed("where", seat_keys(self._living, names, None, put)),
            *(kit.text(each, theme.LABEL, theme.GOLD) for each in asides(t, question, self.reading)),
            ruling.consequences(ui, analysis, names, receive),
            bool(self.reading) and kit.hint(t("fs.ask.understood")),
            *plays.rows(t, question, analysis, names, self._edit),
            not self.shows_keys and line_key(t("fs.ask.add"), self._show_keys, "keypad"),
            self._situation(ui),
            is_open
            and analysis.is_lost
            and line_key(t("fs.ask.say_where"), lambda: ui.open(self.setting), "say_where"),
            is_open and analysis.intel_at and line_key(t("fs.ask.receipt.open"), receive, "receive"),
            *ruling.reasons(ui, question, analysis, names),
        ]

    def __call__(self, ui: Ui) -> Panel | None:
        if self.search.query != self.typed:
            self.typed, self.answers, self.shows_keys = (
                self.search.query,
                {},
                self.shows_keys and not self.search.query,
            )
            self._hear(ui)
        with ui.worded_for(self.game):
            return self._panel(ui)

    def _panel(self, ui: Ui) -> Panel:
        t, question, reading = ui.t, self.question, self.reading
        field = self.search.field_row(ui, t("fs.ask.field"), lambda: self._clear(ui))
        is_in_doubt = reading is not None and not reading.is_whole and question.is_blank
        has_ruling = not question.is_blank or bool(question.scene.stack and self.shows_keys)
        if reading is None and (self.typed or not (self.shows_keys or has_ruling)):
            keypad = line_key(t("fs.ask.keypad"), self._show_keys, "keypad")
            found = self.search.panel(ui, field, self._example(ui), keypad)
            return dataclasses.replace(found, title=t("fs.ask.title"))
        if reading and is_in_doubt:
            body = [
                *self._doubt(ui, reading),
                not self.shows_keys and line_key(t("fs.ask.keypad"), self._show_keys, "keypad"),
            ]
        else:
            body = self._ruled(ui) if has_ruling else self._introduction(ui)
        if related := self.search.related(ui, self.game):
            body += [kit.heading(t("fs.ask.related")), *related]
        offered = [*(self.tools(ui) if self.shows_keys else ()), *self.actions(ui)]
        buttons = [each for each in offered if isinstance(each, Key)]
        keys = self.pad.draw(ui, self.analysis.so_far.state, self.names) if self.shows_keys else []
        footer = [_key_row(ui, buttons), *keys] if buttons or keys else []
        return Panel(
            t("fs.ask.title"),
            kit.present(body),
            header=[field, *self.notice(ui)],
            footer=footer if ui.keyboard == 0 else [],
            page=True,
            keys=self.shows_keys,
        )
