"""Write the film that keeps a screen awake into assets/web/awake.js. It needs ffmpeg, with x264.

python scripts/make_awake_film.py
"""

import base64
import re
import subprocess
import tempfile
from pathlib import Path

SCRIPT = Path(__file__).resolve().parent.parent / "assets" / "web" / "awake.js"
# Every phone plays H.264. Safari and Firefox stay awake only for a film that has a sound track.
RECIPE = (
    "ffmpeg -loglevel error -f lavfi -i color=black:size=64x64:rate=1 -f lavfi -i anullsrc=r=8000:cl=mono"
    " -t 4 -c:v libx264 -profile:v baseline -pix_fmt yuv420p -bsf:v filter_units=remove_types=6"
    " -c:a aac -b:a 8k -bitexact -movflags +faststart"
)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        film = Path(folder) / "awake.mp4"
        subprocess.run([*RECIPE.split(), film], check=True)
        line = f'const FILM = "data:video/mp4;base64,{base64.b64encode(film.read_bytes()).decode()}";'
    script = re.sub(r"const FILM = .*", line, SCRIPT.read_text(encoding="utf-8"))
    SCRIPT.write_text(script, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
