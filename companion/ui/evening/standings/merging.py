"""The host picks two spellings of one person, and which stays; or takes that back."""

import functools
from dataclasses import dataclass, field

import flet as ft

from companion.access.club_records import Span
from companion.tables.club.names import name_key
from companion.tables.club.tally import Board
from companion.ui import kit, theme
from companion.ui.evening.standings import rows
from companion.ui.events import part
from companion.ui.ui import Panel, Ui

NAMES_SHOWN = 30


def _candidates(board: Board, first: str | None, typed: str) -> list[str]:
    """For a second name, those that share most characters with the first come first."""
    wanted = name_key(typed)
    names = [name for name in board.players.order if wanted in name_key(name)]
    if first is None:
        return names
    own = set(name_key(first))

    def likeness(name: str) -> float:
        other = set(name_key(name))
        return len(own & other) / len(own | other)

    spelt = board.find(first)
    strangers = [name for name in names if spelt and not board.have_met(spelt, name)]
    return sorted(strangers, key=likeness, reverse=True)


@dataclass(eq=False)
class NamePicker:
    first: str | None = None
    search: kit.Field = field(default_factory=kit.Field)

    def pick(self, ui: Ui, name: str) -> None:
        if self.first is None:
            ui.open(NamePicker(name))
        else:
            ui.open(functools.partial(_which_stays, self, self.first, name))

    def __call__(self, ui: Ui) -> Panel | None:
        t, club = ui.t, ui.sight.archive.club
        if not ui.sight.actor.host:
            return None
        board = club.board(Span(), ui.refresh)
        merges = [
            each for each in club.merges() if not self.first or name_key(self.first) == name_key(each[1])
        ]
        body = [
            merges
            and _merged(
                ui, [each for each in merges if name_key(self.search.value) in name_key("".join(each))]
            ),
            kit.hint(t("club.merge.second", name=self.first) if self.first else t("club.merge.first")),
            _names(ui, self, board, self.search.value) if board else rows.counting(t),
        ]
        header = [kit.text_field(self.search, t("club.merge.search"))]
        return Panel(t("club.merge.title"), kit.present(body), header, page=True, lasting=True)


@part
def _names(ui: Ui, picker: NamePicker, board: Board, typed: str) -> ft.Control:
    t, names = ui.t, _candidates(board, picker.first, typed)

    def item(name: str) -> ft.Control:
        games = kit.hint(t("club.games", count=board.players.score(name).games))
        return kit.item(name, lambda: picker.pick(ui, name), trailing=games, key=f"name-{name}")

    return kit.column(
        *map(item, names[:NAMES_SHOWN]),
        len(names) > NAMES_SHOWN and kit.hint(t("club.merge.more", count=len(names) - NAMES_SHOWN)),
        not names and kit.text(t("club.merge.nobody")),
        gap=6,
    )


@part
def _merged(ui: Ui, merges: list[tuple[str, str]]) -> ft.Control:
    def line(name: str, kept: str) -> ft.Control:
        def undo() -> None:
            ui.access.unmerge_names(name, kept)

        words = kit.text(ui.t("club.merge.counts_as", name=name, kept=kept), expand=True)
        button = kit.button(ui.t("club.merge.undo"), undo, key=f"unmerge-{name}", width=72)
        return kit.row(words, button, key=name)

    lines = [line(*each) for each in merges[:NAMES_SHOWN]]
    return kit.column(lines and kit.heading(ui.t("club.merge.merged")), lines and kit.card(*lines))


def _which_stays(picker: NamePicker, one: str, other: str, ui: Ui) -> Panel | None:
    if any(map(ui.sight.archive.club.people().is_merged, (one, other))):
        return None  # another host got there first

    def keep(kept: str, name: str) -> ft.Control:
        def merge() -> None:
            ui.access.merge_names(name, kept)
            ui.close()
            ui.dismiss(picker)
            ui.say(ui.t("club.merge.counts_as", name=name, kept=kept))

        return kit.button(kept, merge, tone="primary", key=f"keep-{kept}", expand=True)

    answers = kit.row(keep(one, other), keep(other, one))
    return Panel(
        ui.t("club.merge.keep"), [kit.text(ui.t("club.merge.keep_detail"), theme.LABEL)], footer=[answers]
    )
