"""Ask, about the game in play: its rulings can be applied, and it notices when the table moves on."""

from typing import Any, Self

import flet as ft
from pydantic import JsonValue

from companion.games.intel.pack import pack_of
from companion.games.intel.screens.ask import ruling
from companion.games.intel.screens.ask.draft import KeptQuestion
from companion.games.intel.screens.ask.page import USUAL_SIZE, AskPage, Key, blank_page, line_key, question_of
from companion.games.intel.screens.shared.pieces import public_of
from companion.games.intel.sentences.reading import Reading, read_at_table
from companion.games.intel.sentences.verdict import Names
from companion.ui import kit, lookup, theme
from companion.ui.forms import drafts
from companion.ui.ui import Layer, Panel, Ui
from rules.core.model import Refusal
from rules.intel.ask.question import Question, SharedRuling


def opened(game: str, ui: Ui, case: dict[str, Any] | None) -> Layer:
    cases = pack_of(game).cases
    if case is None and ui.at_table and ui.sight.game == game and ui.sight.view is not None:
        public = public_of(ui)
        page = TableAsk(Question.about(public), dict(ui.sight.names), public.moment)
        if earlier := drafts.earlier(ui, page):
            page.last_time = earlier.question
        return page
    if case is None:
        return blank_page(game, ui, USUAL_SIZE)
    question = cases.question(case, cases.printed_box())
    return AskPage(question, {seat: seat for seat in question.scene.order})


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
            question_of(kept, ui.sight.game, lambda game: public_of(ui).box),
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
        self.names, self.moment, self.was_shared = dict(ui.sight.names), public.moment, False
        self.start_from(question.at_table(public) if question else Question.about(public))

    def start_again(self, ui: Ui) -> None:
        self.last_time, self.untyped = self.question, None
        self.search.clear(focus=False)
        self.carry_over(ui, None)

    def _ruling(self, ui: Ui) -> SharedRuling:
        moment = None if self.is_stale(ui) else self.moment
        return SharedRuling(self.question, self.analysis, self.names, moment)

    def share(self, ui: Ui) -> None:
        ui.access.spotlight(self._ruling(ui), everywhere=True)
        self.was_shared = True

    def apply(self, ui: Ui) -> None:
        if self.is_stale(ui):
            raise Refusal("ask.carry_over_first")
        if self.question.denies_intel:
            raise Refusal("ask.not_the_tables_intel")
        if self.analysis.is_lost:
            ui.open(self.setting)
            raise Refusal("ask.say_where_first")
        ruling.apply_shared(ui, self._ruling(ui))
        drafts.end(ui, self)

    def setting(self, ui: Ui) -> Panel:
        return self._setting().panel(ui, None)

    def actions(self, ui: Ui) -> list[kit.Maybe]:
        """Apply keeps its place when it has to wait, so that a tap meant for it lands on nothing else."""
        tone: kit.Tone = "primary" if self._ruling(ui).can_apply else "dim"
        says_something = bool(self.question.steps or self.analysis.receipt)
        is_offered = ui.sight.acts and says_something and not self.analysis.answer.refusal
        return [*super().actions(ui), is_offered and Key(ui.t("fs.ask.apply"), lambda: self.apply(ui), tone)]

    def _read(self, ui: Ui) -> Reading | None:
        public = public_of(ui)
        self.moment, self.was_shared = public.moment, False
        return read_at_table(
            self.typed, Question.about(public), dict(ui.sight.names), ui.sight.me, self.answers
        )

    def notice(self, ui: Ui) -> list[ft.Control]:
        t = ui.t
        if not self.is_stale(ui):
            return []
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
        return [kit.text(t("fs.ask.moved_on"), theme.LABEL, theme.GOLD), answers]

    def resumption(self, ui: Ui) -> kit.Maybe:
        last = self.last_time
        return last and line_key(ui.t("fs.ask.resume"), lambda: self.carry_over(ui, last), "resume")

    def __call__(self, ui: Ui) -> Panel | None:
        if ui.sight.view is None or ui.sight.game != self.game:
            page = lookup.search_page(ui)  # the game is over, and someone is still reading
            page.search = self.search
            ui.layers = [page if each is self else each for each in ui.layers]
            return page(ui)
        if self.is_stale(ui):
            if self.was_shared and any(line.notes[0].code == "fs.adopted" for line in ui.sight.recent[:1]):
                drafts.forget(ui, self)  # someone has applied it
                return None
            if self.question.is_blank:
                self.carry_over(ui, self.question)
        return super().__call__(ui)
