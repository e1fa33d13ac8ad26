"""A 1940s dossier in a dim room: ink, paper and a red stamp."""

import functools
from importlib import resources

import flet as ft

from companion.text import Language

INK = "#15120f"
DESK = "#221d18"
RAISED = "#332c24"
RULE = "#4d4336"
PAPER = "#eadfc6"
PAPER_INK = "#2a2118"
PAPER_FADED = "#65573f"
TEXT = "#f1e8d5"
FADED = "#ad9f88"
STAMP = "#b5382a"
GOLD = "#e2b04f"
GREEN = "#7fb77e"
BLUE = "#8db8e6"
ALERT = "#ff8d78"
SCRIM = "#b3000000"

SANS = "Sans"
SERIF = "Serif"

PAGE_WIDTH = 360  # what screens are laid out for
NARROWEST = 320
TOUCH = 48
BAR = 48
GAP = 8
MARGIN = 12

# The type scale. Every text has one of these sizes, before `zoom` and Large text, which only enlarge it.
SMALL = 12  # tags, captions, and keys four to a row
LABEL = 14  # hints, names on seats, and buttons that share a row
BODY = 16
TITLE = 20
HEADLINE = 28
DISPLAY = 40
SIZES = (SMALL, LABEL, BODY, TITLE, HEADLINE, DISPLAY)
LARGE_TEXT = 1.17  # the page multiplies every text by this, and nothing else


@functools.cache
def serif_characters(language: Language) -> frozenset[str]:
    name = "hant/serif.txt" if language == "zh-Hant" else "serif.txt"
    return frozenset((resources.files("assets") / "fonts" / name).read_text(encoding="utf-8"))


def zoom(width: float, height: float) -> float:
    """Screens are laid out for a phone, and grow with the glass, so a laptop reads across a table."""
    if width > height:
        return max(1, min(width / 800, height / 450))
    return max(1, min(width / 360, height / 600, max(1.15, height / 800)))


def keys_width(width: float, height: float) -> float:
    """What a keypad can count on, under a page or beside it."""
    return min(PAGE_WIDTH, max(NARROWEST, min(width, height)))


def page_theme() -> ft.Theme:
    colours = ft.ColorScheme(
        primary=GOLD, on_primary=INK, surface=INK, on_surface=TEXT, on_surface_variant=FADED, outline=RULE
    )
    on_buttons = ft.TextTheme(label_large=ft.TextStyle(font_family=SANS, height=1.15, letter_spacing=0))
    return ft.Theme(
        font_family=SANS,
        color_scheme=colours,
        text_theme=on_buttons,
        visual_density=ft.VisualDensity.STANDARD,
    )
