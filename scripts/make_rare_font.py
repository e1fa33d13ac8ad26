"""Cut assets/fonts/rare.woff2: the characters of Chinese names that Flutter knows no font for.

python -m scripts.make_rare_font NotoSansCJK-Regular.ttc    after a change of Flet

Debian's fonts-noto-cjk has that file. The packages that make_fonts.py uses lack these characters.
"""

import argparse
import io
from pathlib import Path

from fontTools.ttLib import TTCollection

from scripts.make_fonts import ASCII, cut, flutter_fallbacks, save

FAMILY = "Noto Sans CJK SC"
BASIC_BLOCK = range(0x4E00, 0x9FF0)
LATER_EXTENSIONS = range(0x20000, 0x31350)
# Of Extension A's thousands, those in 通用规范汉字表, from which mainland names are taken.
STANDARD_IN_EXTENSION_A = (
    "㑇㑊㕮㘎㙍㙘㙦㛃㛚㛹㟃㠇㠓㤘㥄㧐㧑㧟㫰㬊㬎㬚㭎㭕㮾㰀㳇㳘㳚㴔㵐㶲㸆㸌㺄㻬㽏㿠䁖䂮"
    "䃅䃎䅟䌹䎃䎖䏝䏡䏲䐃䓖䓛䓨䓫䓬䗖䗛䗪䗴䜣䝙䢺䢼䣘䥽䦃䲟䲠䲢䴓䴔䴕䴖䴗䴘䴙䶮"
)


def wanted() -> set[int]:
    han = {*BASIC_BLOCK, *LATER_EXTENSIONS, *map(ord, STANDARD_IN_EXTENSION_A)}
    return han.difference(*flutter_fallbacks().values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("collection", type=Path)
    fonts = TTCollection(parser.parse_args().collection, recalcTimestamp=False).fonts
    next(font for font in fonts if font["name"].getDebugName(1) == FAMILY).save(source := io.BytesIO())
    font = cut(source, ASCII | wanted(), ligatures=False)
    font["CFF "].cff.desubroutinize()  # it compresses better
    save(font, "rare.woff2")


if __name__ == "__main__":
    main()
