"""The lesson and the table's codes as one sheet of A4, in HTML that needs no other file."""

import math
from collections.abc import Sequence
from html import escape
from itertools import accumulate, takewhile
from typing import NamedTuple

from companion.house.model import HouseRuling
from companion.text import Text
from companion.ui import kit
from companion.ui.learning import basics, diagrams
from companion.ui.learning.basics import Basic
from companion.ui.learning.diagrams import Diagram
from companion.ui.lesson import CardLine, Lesson
from companion.ui.people.invite import qr_svg

# In pixels of a page that is 700 across, and short enough for Letter paper too.
DIAGRAM_SCALE = 0.68
CARDS_HEIGHT, RULINGS_FRAME = 740, 50
WHAT_WIDTH, RULING_WIDTH = 325, 430
TEXT_SIZES = (15, 14, 13, 12, 11, 10, 9)
LINE_HEIGHT, ROW_PADDING = 1.25, 0.3
# The Poster fonts are the app's own, which assets/web/files.js lends to the page.
STYLE = f"""
@page{{size:A4;margin:11mm}}
*{{box-sizing:border-box;margin:0;print-color-adjust:exact;-webkit-print-color-adjust:exact}}
body{{width:700px;margin:auto;color:#2a2118;overflow-wrap:anywhere;-webkit-text-size-adjust:none;
font:13px/{LINE_HEIGHT} PosterSans,system-ui,PosterPieces,sans-serif}}
@media screen{{body{{width:740px;padding:20px;transform-origin:0 0}}html{{overflow-x:hidden}}}}
header{{display:flex;align-items:center;gap:14px;padding-bottom:8px;border-bottom:4px double}}
header div{{flex:1}}
header figure{{align-self:start}}
h1,h2{{font-family:PosterSerif,PosterSans,serif;font-weight:900;font-synthesis:none}}
h1{{font-size:36px;line-height:1.15}}
h2{{margin:9px 0 4px;font-size:15px}}
header p{{margin-top:6px;color:#65573f}}
figure{{width:168px;text-align:center;font-size:12px}}
figure svg{{display:block;width:126px;height:126px;margin:auto}}
figure rect{{fill:#fff}}
figure b{{display:block;font-size:13px}}
main{{display:flex;gap:14px}}
section{{flex:1;display:flex;flex-direction:column}}
table{{flex:1;width:100%;border-collapse:collapse}}
tr,dl div{{break-inside:avoid}}
th,td,dl div{{padding:{ROW_PADDING}em 4px;border-top:1px solid #c9bb9c;text-align:left}}
th{{width:6.8em}}
small{{display:block;color:#b5382a;font-size:.88em}}
dt{{font-weight:700}}
dd,td{{white-space:pre-line}}
aside{{width:250px;font-size:12px;line-height:1.2}}
aside small{{font-size:1em}}
aside svg,aside b{{display:block}}
.strip{{display:flex;align-items:center;gap:8px}}
.strip span{{flex:none}}
.figures{{display:flex;gap:4px;margin-bottom:4px;text-align:center}}
.figures p{{flex:1}}
.figures svg{{width:56px;margin:auto}}
"""
# On a narrow screen the preview is the same page, made smaller.
PREVIEW = "".join(
    f"@media screen and (max-width:{width + 19}px){{body{{transform:scale({width / 740:.3f})}}}}"
    for width in range(720, 279, -20)
)


class Code(NamedTuple):
    says: str  # to a camera
    title: str
    caption: str


def _code(code: Code, step: str) -> str:
    caption = f"<b>{step}{escape(code.title)}</b>{escape(code.caption)}"
    return f"<figure>{qr_svg(code.says)}<figcaption>{caption}</figcaption></figure>"


def _diagram(diagram: Diagram) -> str:
    strips = "".join(
        f'<div class="strip"><span style="width:{each.size[0] * DIAGRAM_SCALE:.0f}px">{each.svg}</span>'
        f"<p><b>{escape(each.title)}</b>{escape(each.text)}</div>"
        for each in diagram.strips
    )
    return f"<h2>{escape(diagram.title)}</h2>{strips}<small>{escape(diagram.note)}</small>"


def _how_to_win(card: Basic) -> str:
    figures = "".join(f"<p>{each.svg}{escape(each.caption)}" for each in card.figures)
    return f'<h2>{escape(card.title)}</h2><div class="figures">{figures}</div><p>{escape(card.text)}</p>'


def _row(card: CardLine) -> str:
    return f"<tr><th>{escape(card.name)}<td>{escape(card.what)}<small>{escape(card.timing)}</small>"


def _height(texts: Sequence[str], width: float, size: int) -> float:
    lines = sum(
        max(1, math.ceil(kit.ems(line) * size / width)) for text in texts for line in text.splitlines()
    )
    return (lines * LINE_HEIGHT + 2 * ROW_PADDING) * size + 1


def _fit(cards: Sequence[CardLine], rulings: Sequence[HouseRuling]) -> tuple[int, int]:
    """The largest text size at which everything fits, or else the smallest; and how many rulings fit at it.

    Every card is printed, so a table with pages of its own card text gets a second sheet.
    """
    for size in TEXT_SIZES:
        left: float = CARDS_HEIGHT - RULINGS_FRAME * bool(rulings)
        left -= sum(_height((each.what, each.timing), WHAT_WIDTH, size) for each in cards)
        heights = accumulate(_height((each.title, each.text), RULING_WIDTH, size) for each in rulings)
        fitting = len(list(takewhile(float(left).__ge__, heights)))
        if left >= 0 and fitting == len(rulings):
            break
    return size, fitting


def html(t: Text, game: str, lesson: Lesson, rulings: Sequence[HouseRuling], codes: Sequence[Code]) -> str:
    title = t.term(game)
    beside = [
        *map(_how_to_win, basics.cards(t, game)[:1]),
        *map(_diagram, (diagrams.turn(t("teach.turn_title"), lesson), diagrams.travel(lesson))),
    ]
    figures = "".join(_code(code, f"{step}. " * (len(codes) > 1)) for step, code in enumerate(codes, 1))
    size, fitting = _fit(lesson.cards, rulings)
    own = "".join(f"<div><dt>{escape(each.title)}<dd>{escape(each.text)}</div>" for each in rulings[:fitting])
    if left_out := len(rulings) - fitting:
        own += f"<div>{escape(t('teach.more_rulings', count=left_out))}</div>"
    return (
        f'<!doctype html><html lang="{t.tag}"><meta charset="utf-8"><title>{escape(title)}</title>'
        f"<style>{STYLE}{PREVIEW}</style>"
        f"<header><div><h1>{escape(title)}</h1><p>{escape(t('teach.subtitle'))}</div>{figures}</header>"
        f'<main><section style="font-size:{size}px">'
        f"<h2>{escape(t('teach.cards_title'))}</h2><table>{''.join(map(_row, lesson.cards))}</table>"
        + (own and f"<h2>{escape(t('house.title'))}</h2><dl>{own}</dl>")
        + f"</section><aside>{''.join(beside)}</aside></main></html>"
    )
