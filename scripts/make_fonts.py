"""Cut the fonts in assets/fonts to what the app shows. Needs npm on the first run.

python -m scripts.make_fonts             after a change to seeds or icons
python -m scripts.make_fonts --fallback  also the fonts for players' names, after a change of Flet
"""

import argparse
import functools
import io
import json
import re
import shutil
import subprocess
import tarfile
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from importlib import resources
from pathlib import Path
from typing import Any

import platformdirs
from fontTools import subset
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from companion.text import LANGUAGES, language_name, traditional

ROOT = Path(__file__).resolve().parent.parent
FONTS = ROOT / "assets" / "fonts"
FLET_WEB = Path(str(resources.files("flet_web"))) / "web"
DOWNLOADS = platformdirs.user_cache_path("card-table-companion-fonts")
VERSIONS = {
    "noto-sans-sc": "5.3.1",
    "noto-serif-sc": "5.3.0",
    "noto-serif-tc": "5.3.0",
    "noto-color-emoji": "5.3.2",
    "noto-sans": "5.3.1",
    "noto-sans-hk": "5.3.0",
    "noto-sans-jp": "5.3.1",
    "noto-sans-kr": "5.3.0",
    "noto-sans-tc": "5.3.0",
    "noto-sans-math": "5.3.0",
    "noto-sans-symbols": "5.3.0",
    "noto-sans-symbols-2": "5.3.0",
}

ASCII = set(range(0x20, 0x7F))
LATIN_1 = set(range(0xA0, 0x100))
PUNCTUATION = set(map(ord, "　、。〈〉《》「」『』【】〔〕！（），：；？～／＋－＝％–—‘’“”•"))
SYMBOLS = set(map(ord, "→←↑↓↺✓✕×−·…‡†●○◆◇▲△■□★☆"))
FLAG_LETTERS = set(range(0x1F1E6, 0x1F200))
HEADING_LENGTH = 12
NEVER_SHOWN = ("asks", "aliases", "sentences", "traditional")  # files and keys
# Accented Latin, Greek, Cyrillic, Vietnamese, and the ornaments that people put round a nickname.
OTHER_SCRIPTS = {*range(0xA0, 0x530), *range(0x1E00, 0x1F00), *range(0x2000, 0x2300), *range(0x25A0, 0x27C0)}


def strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from strings_in([*value, *(each for key, each in value.items() if key not in NEVER_SHOWN)])
    elif isinstance(value, list):
        for item in value:
            yield from strings_in(item)


@functools.cache
def seed_texts() -> set[str]:
    shown = (path for path in (ROOT / "seeds").rglob("*.toml") if not path.name.startswith(NEVER_SHOWN))
    return set(strings_in([tomllib.loads(path.read_text(encoding="utf-8")) for path in shown]))


def seed_characters(longest: int | None = None, *, hant: bool = False) -> set[int]:
    texts = [text for text in seed_texts() if longest is None or len(text) <= longest]
    if hant:
        texts = [*map(traditional, texts), *map(language_name, LANGUAGES)]
    return {ord(character) for text in texts for character in text if character.isprintable()}


@functools.cache
def flutter_source() -> str:
    return (FLET_WEB / "main.dart.js").read_text(encoding="utf-8")


def icons_in_use() -> dict[str, int]:
    """Code points of the icons that the app names, and of those that Flutter's widgets refer to."""
    source = flutter_source()
    constants = {
        name: int(code) for name, code in re.findall(r'B\.([\w$]+)=new A\.a\((\d+),"MaterialIcons"', source)
    }
    # Flet sends an icon as an index into one long list of these constants.
    lists = (re.findall(r"B\.([\w$]+)", found) for found in re.findall(r"\[B\.[B.\w$,\s]{20000,}\]", source))
    listed = next(names for names in lists if names[0] in constants)
    ids = json.loads(resources.files("flet.controls.material").joinpath("icons.json").read_bytes())

    mentions = Counter(re.findall(r"\bB\.([\w$]+)", source))
    mentions.subtract([*constants, *listed])
    icons = {f"Flutter's {code:#x}": code for name, code in constants.items() if mentions[name] > 0}
    for path in (ROOT / "companion").rglob("*.py"):
        for name in re.findall(r"\bIcons\.([A-Z][A-Z0-9_]*)\b", path.read_text(encoding="utf-8")):
            if name not in ids:
                raise SystemExit(f"{path}: Flet has no icon {name}")
            icons[name] = constants[listed[ids[name] & 0xFFFF]]
    return icons


def flutter_fallbacks() -> dict[str, set[int]]:
    """Each font that Flutter may ask for, and the characters that it expects there."""
    source = flutter_source()
    urls = re.findall(r'A\.z\("Noto [^"]+","([^"]+)"\)', source)
    encoded_sets = re.findall(r'"(,[0-9a-z,]{5000,})"', source)[0]
    encoded_ranges = re.findall(r'A\.do1\("(\w+)"', source)[0]

    def number(digits: str, letter: str) -> int:
        return int(digits or 0) * 26 + ord(letter.lower()) - ord("a")

    font_sets = []
    for encoded in encoded_sets.split(","):
        index, members = -1, []
        for step in re.findall(r"(\d*)([a-z])", encoded):
            index += number(*step) + 1
            members.append(urls[index])
        font_sets.append(members)

    expected: dict[str, set[int]] = defaultdict(set)
    start = 0
    for length_digits, length_letter, *font_set in re.findall(
        r"(?:(\d*)([a-z]))?(\d*)([A-Z])", encoded_ranges
    ):
        length = number(length_digits, length_letter) + 2 if length_letter else 1
        for url in font_sets[number(*font_set)]:
            expected[url].update(range(start, start + length))
        start += length
    return expected


@functools.cache
def package(name: str) -> Path:
    """The folder holding a Fontsource package's licence and the weights that we use."""
    folder = DOWNLOADS / f"{name}-{VERSIONS[name]}"
    if not folder.exists():
        npm = shutil.which("npm")
        if npm is None:
            raise SystemExit(f"npm is needed to fetch @fontsource/{name}")
        partial = DOWNLOADS / "partial"
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(parents=True)
        command = [npm, "pack", "--silent", f"@fontsource/{name}@{VERSIONS[name]}"]
        subprocess.run(command, cwd=partial, check=True)
        with tarfile.open(next(partial.glob("*.tgz"))) as archive:
            used = (
                m for m in archive if m.name.endswith(("LICENSE", "400-normal.woff2", "900-normal.woff2"))
            )
            archive.extractall(partial, used, filter="data")
        (partial / "package").rename(folder)
        shutil.rmtree(partial)
    return folder


def slices(name: str, weight: int = 400) -> list[Path]:
    """A family's files: Latin, whose kerning `gather` keeps, and then the smallest first."""
    paths = (package(name) / "files").glob(f"*-{weight}-normal.woff2")
    latin = f"{name}-latin-{weight}-normal.woff2"
    return sorted(paths, key=lambda path: (path.name != latin, path.stat().st_size, path.name))


@functools.cache
def coverage(path: Path) -> frozenset[int]:
    return frozenset(TTFont(path).getBestCmap())


def cut(source: Path | io.BytesIO, characters: Iterable[int], ligatures: bool = True) -> Any:
    font = TTFont(source, recalcTimestamp=False)
    options = subset.Options(hinting=False, notdef_outline=True, name_IDs=["*"], layout_closure=ligatures)
    options.drop_tables += ["BASE", "STAT", "SVG ", "vhea", "vmtx"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=characters)
    subsetter.subset(font)
    return font


@functools.cache
def outlines(path: Path) -> tuple[Any, dict[int, str]]:
    font = TTFont(path)
    return font.getGlyphSet(), font.getBestCmap()


def gather(sources: list[Path], characters: set[int]) -> Any:
    """One font of the characters, each from the first source that has it."""
    font = cut(sources[0], characters)
    mapping = dict(font.getBestCmap() or {})
    for source in sources[1:]:
        for code in sorted((characters & coverage(source)) - mapping.keys()):
            glyphs, names = outlines(source)
            glyph, recording, pen = glyphs[names[code]], DecomposingRecordingPen(glyphs), TTGlyphPen(None)
            glyph.draw(recording)
            recording.replay(pen)
            mapping[code] = name = f"added{code:X}"
            font["glyf"][name] = pen.glyph()
            font["hmtx"][name] = (glyph.width, glyph.lsb)
    font.setGlyphOrder(font["glyf"].glyphOrder)
    FontBuilder(font=font).setupCharacterMap(mapping)
    return font


def save(font: Any, name: str) -> None:
    font.flavor = "woff2"
    buffer = io.BytesIO()
    font.save(buffer)
    (FONTS / name).write_bytes(buffer.getvalue())


def symbol_sources() -> list[Path]:
    return slices("noto-sans-symbols-2") + slices("noto-sans-symbols") + slices("noto-sans-math")


def make_fallback_fonts() -> None:
    """Write a file for each slice that Flutter may ask for, holding the characters that it expects there."""
    shutil.rmtree(FONTS / "fallback", ignore_errors=True)
    (FONTS / "fallback").mkdir()
    expected = flutter_fallbacks()
    # The loader makes Flutter prefer Simplified Chinese, so no other family needs its characters.
    simplified = set().union(*(codes for url, codes in expected.items() if url.startswith("notosanssc/")))
    other = set(OTHER_SCRIPTS)

    # Only the unsliced emoji font has COLR glyphs; the slices have SVG ones, which Flutter draws blank.
    emoji = TTFont(package("noto-color-emoji") / "files/noto-color-emoji-emoji-400-normal.woff2")
    del emoji["SVG "]
    emoji.flavor, emoji.recalcTimestamp = None, False
    emoji.save(unpacked_emoji := io.BytesIO())

    for url, codes in expected.items():
        match = re.fullmatch(r"(notocoloremoji|notosans(sc|tc|hk|jp|kr))/[^.]+(?:\.(\d+))?\.woff2", url)
        if match is None:
            continue
        family, region, number = match.groups()
        name = f"fallback/{family}-{number}.woff2"
        if number is None:
            other |= codes
        elif region is None:
            # National flags weigh 0.7 MB, so they show as their two letters.
            save(cut(io.BytesIO(unpacked_emoji.getvalue()), codes, ligatures=codes != FLAG_LETTERS), name)
        elif region == "sc":
            source = package("noto-sans-sc") / f"files/noto-sans-sc-{number}-400-normal.woff2"
            shutil.copyfile(source, FONTS / name)
        elif codes - simplified:
            save(gather(slices(f"noto-sans-{region}"), codes - simplified), name)
    sources = slices("noto-sans") + slices("noto-sans-sc") + symbol_sources()
    save(gather(sources, other), "fallback/other.woff2")


def make_text_fonts(folder: str, regions: list[str], *, hant: bool) -> None:
    """A character takes its shape from the first region that has it."""
    (FONTS / folder).mkdir(exist_ok=True)
    sans = [path for region in regions for path in slices(f"noto-sans-{region}")] + symbol_sources()
    characters = ASCII | LATIN_1 | PUNCTUATION | SYMBOLS | seed_characters(hant=hant)
    save(gather(sans, characters), f"{folder}/sans.woff2")
    serif = [path for region in regions for path in slices(f"noto-serif-{region}", 900)]
    save(gather(serif, ASCII | seed_characters(HEADING_LENGTH, hant=hant)), f"{folder}/serif.woff2")
    drawn = "".join(map(chr, sorted(coverage(FONTS / folder / "serif.woff2"))))
    (FONTS / folder / "serif.txt").write_text(drawn, encoding="utf-8")


def make_interface_fonts() -> None:
    make_text_fonts(".", ["sc"], hant=False)
    make_text_fonts("hant", ["tc", "sc"], hant=True)
    save(cut(FLET_WEB / "assets/fonts/MaterialIcons-Regular.otf", icons_in_use().values()), "icons.woff2")
    for name in ("sans", "serif", "hant/sans", "hant/serif", "icons"):
        path = FONTS / f"{name}.woff2"
        print(f"{name}: {len(coverage(path))} characters, {path.stat().st_size:,} bytes")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--fallback", action="store_true", help="also rebuild assets/fonts/fallback")
    arguments = parser.parse_args()
    make_interface_fonts()
    if arguments.fallback:
        make_fallback_fonts()


if __name__ == "__main__":
    main()
