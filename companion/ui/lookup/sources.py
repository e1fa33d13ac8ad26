"""For a sceptic: what a community entry rests on, and who says otherwise."""

import flet as ft

from companion.lookup.sources import Citation, Claim, Difference
from companion.text import Text
from companion.ui import kit, theme


def _claim(t: Text, claim: Claim, *, is_ours: bool = False) -> ft.Control:
    letters = [kit.tag(letter, theme.BLUE, theme.SMALL) for letter in claim.by]
    words = t("lookup.sources.ours", says=claim.says) if is_ours else t.of(claim.says)
    return kit.row(
        kit.text(words, theme.LABEL, theme.GOLD if is_ours else theme.TEXT, expand=True), *letters, gap=4
    )


def _difference(t: Text, difference: Difference) -> ft.Control:
    return kit.card(
        kit.text(t.of(difference.subject), theme.BODY, weight=ft.FontWeight.BOLD),
        _claim(t, difference.ours, is_ours=True),
        *(_claim(t, each) for each in difference.others),
    )


def body(t: Text, citation: Citation) -> list[kit.Maybe]:
    named = [
        kit.row(
            kit.tag(letter, theme.BLUE, theme.SMALL),
            kit.column(kit.text(each.name, theme.LABEL), kit.hint(t.of(each.about)), gap=0, expand=True),
        )
        for letter, each in citation.sources.items()
    ]
    return [
        bool(citation.differences) and kit.heading(t("lookup.sources.differences")),
        *(_difference(t, each) for each in citation.differences),
        kit.heading(t("lookup.sources.grounds")),
        *(_claim(t, each) for each in citation.grounds),
        bool(named) and kit.heading(t("lookup.sources.named")),
        *named,
        kit.hint(t("lookup.sources.unofficial")),
    ]
