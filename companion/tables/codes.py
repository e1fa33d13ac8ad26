"""Table codes: drawing one, and reading one as people type it."""

import re
import secrets
import unicodedata
from itertools import accumulate

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
CODE_LENGTH = 5
LABELS = ("TABLE", "CODE")
# The Cyrillic letters and then the Greek ones that are drawn as Latin ones are.
AS_LATIN = str.maketrans("АВЕКМНОРСТУХЅЈІ" + "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABEKMHOPCTYXSJI" + "ABEZHIKMNOPTYX")
NEVER_DRAWN = str.maketrans("O0IL1", "QQJJJ")  # to the nearest that a code can hold
TWINS = ("B8", "DQ", "G6", "S5", "UV", "Z2")


def random_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def typed_code(typed: str) -> str:
    """A code in any case, spaced, dashed, full-width, misread, in a sentence, or as a whole link."""
    text = unicodedata.normalize("NFKC", typed).upper().translate(AS_LATIN)
    link = re.search(r"/(?:J|T|H|RULES)/([^/?#]+)", text)
    words = re.findall("[A-Z0-9]+", link[1].replace("%20", " ") if link else text)
    words = [word for word in words if word not in LABELS]
    runs = (run for start in range(len(words)) for run in accumulate(words[start : start + CODE_LENGTH]))
    if not (codes := [run for run in runs if len(run) == CODE_LENGTH]):
        return "".join(words)
    # Words come after a link, and before a bare code.
    likeliest: str = max(codes if link else codes[::-1], key=lambda code: set(code) <= set(CODE_LETTERS))
    return likeliest.translate(NEVER_DRAWN)


def look_alikes(code: str) -> str:
    """A glob for the codes that could be misread as this one."""
    return "".join(f"[{next((pair for pair in TWINS if letter in pair), letter)}]" for letter in code)
