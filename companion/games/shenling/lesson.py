"""The sheet and diagrams. The app knows no single card, so the sheet has the kinds of card."""

from companion.text import Text
from companion.ui.lesson import CardLine, Lesson, Pile, Stage
from companion.ui.ui import Ui
from rules.shenling.box import Box
from rules.shenling.state import Options

KINDS = ("servant", "warrior", "chain", "damage", "spirit", "temple", "god")  # their lookup entries
PILES = ("offer", "deck", "hand", "discards")


def teach(t: Text, box: Box, options: Options) -> Lesson:
    numbers = {"god": options.god_energy, "temple": options.temple_energy, "race": options.race_energy}

    def line(kind: str) -> CardLine:
        name, when, whom, what = (
            t(f"teach.shenling.{kind}.{part}", **numbers) for part in ("name", "when", "whom", "what")
        )
        return CardLine(name, when, whom, what, kind)

    return Lesson(
        cards=tuple(map(line, KINDS)),
        stages=tuple(
            Stage(each.id, t.of(each.name), t.of(each.prompt_when(options.draw_twice))) for each in box.phases
        ),
        next_turn=t("teach.shenling.next"),
        travel_tab=t("teach.shenling.tab"),
        travel_title=t("teach.shenling.title"),
        travel_note=t("teach.shenling.race" if options.race else "teach.shenling.last_god", **numbers),
        piles=tuple(Pile(each, t(f"teach.pile.{each}"), t(f"teach.pile.from_{each}")) for each in PILES),
    )


def lesson(ui: Ui) -> Lesson:
    sight = ui.sight
    return teach(ui.t, ui.house.box(sight.game), sight.view.options if sight.in_play else sight.options)
