import array
import re
import wave

import pytest

from scripts import make_sounds

SOUNDS = make_sounds.sounds()


@pytest.mark.parametrize("name", SOUNDS)
def test_each_sound_is_what_the_script_makes_and_is_short_with_no_click(name):
    with wave.open(str(make_sounds.FOLDER / f"{name}.wav")) as file:
        samples = array.array("h", file.readframes(file.getnframes()))
    assert max(abs(kept - made * 32767) for kept, made in zip(samples, SOUNDS[name], strict=True)) <= 1
    assert len(samples) <= 1.5 * make_sounds.RATE and samples[0] == samples[-1] == 0


def test_the_page_loads_every_sound():
    script = (make_sounds.FOLDER.parent / "web" / "sound.js").read_text(encoding="utf-8")
    listed = re.findall(r'"(\w+)"', re.search(r"NAMES = (.*)", script)[1])
    assert sorted(listed) == sorted(SOUNDS) == sorted(path.stem for path in make_sounds.FOLDER.iterdir())
