"""Write the table screen's sounds into assets/sounds. They are built from sine waves and seeded noise.

python -m scripts.make_sounds
"""

import io
import math
import random
import struct
import wave
from collections.abc import Iterator
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "assets" / "sounds"
RATE = 16_000
ATTACK_SECONDS, RELEASE_SECONDS = 0.003, 0.06  # a sudden start or end would click
# Overtones: a multiple of the pitch, and its share of the loudness.
WOOD = ((1, 1.0), (3.9, 0.25))
CHIME = ((1, 1.0), (2, 0.3), (3, 0.12))
GONG = ((1, 1.0), (2, 0.9), (2.4, 0.7), (3, 0.5), (4.2, 0.35), (5.4, 0.15))

Samples = list[float]


def _times(seconds: float) -> Iterator[float]:
    return (index / RATE for index in range(round(seconds * RATE)))


def struck(hertz: float, seconds: float, overtones: tuple[tuple[float, float], ...]) -> Samples:
    """Higher overtones die away sooner, as they do in anything real."""
    return [
        sum(
            share * math.sin(math.tau * hertz * multiple * at) * math.exp(-4 * at / seconds * multiple**0.4)
            for multiple, share in overtones
        )
        * min(1, at / ATTACK_SECONDS)
        for at in _times(seconds)
    ]


def rustle(seconds: float, brightness: float, swell: float) -> Samples:
    """Noise, dull at a `brightness` near 0, that is loudest after `swell` seconds."""
    noise, level, samples = random.Random(0), 0.0, []
    for at in _times(seconds):
        level += brightness * (noise.uniform(-1, 1) - level)
        loudness = at / swell if at < swell else ((seconds - at) / (seconds - swell)) ** 2
        samples.append(level * loudness / math.sqrt(brightness))
    return samples


def mixed(peak: float, *parts: tuple[float, float, Samples]) -> Samples:
    """Each part has its start in seconds, and its loudness."""
    total = [0.0] * max(round(start * RATE) + len(samples) for start, _, samples in parts)
    for start, loudness, samples in parts:
        for index, sample in enumerate(samples, round(start * RATE)):
            total[index] += loudness * sample
    scale = peak / max(map(abs, total))
    return [
        sample * scale * min(1, (len(total) - 1 - index) / RATE / RELEASE_SECONDS)
        for index, sample in enumerate(total)
    ]


def sounds() -> dict[str, Samples]:
    snap = rustle(0.03, 0.7, 0.002)
    crackles = ((0.1, 0.7), (0.17, 0.4), (0.29, 0.8), (0.34, 0.3), (0.46, 0.4))
    arpeggio = ((0, 392.0, 0.5), (0.11, 523.3, 0.5), (0.22, 659.3, 0.6), (0.36, 784.0, 0.9))
    return {
        "land": mixed(0.45, (0, 1, struck(523.3, 0.25, WOOD)), (0, 0.4, snap)),
        "flip": mixed(0.25, (0, 1, rustle(0.14, 0.45, 0.04)), (0.04, 0.3, struck(330, 0.1, WOOD))),
        "burn": mixed(0.4, (0, 1, rustle(0.65, 0.1, 0.15)), *((at, loud, snap) for at, loud in crackles)),
        "death": mixed(0.6, (0, 1, struck(110, 1.4, GONG)), (0, 1, rustle(0.2, 0.05, 0.005))),
        "win": mixed(
            0.55,
            *((at, 1, struck(hertz, seconds, CHIME)) for at, hertz, seconds in arpeggio),
            (0.36, 0.6, struck(261.6, 0.9, CHIME)),
            (0.36, 0.5, struck(1046.5, 0.9, CHIME)),
        ),
        "verdict": mixed(
            0.6,
            *((at, 1, struck(hertz, 0.24, WOOD)) for at, hertz in ((0, 262), (0.16, 196))),
            *((at, 0.6, snap) for at in (0, 0.16)),
        ),
    }


def as_wav(samples: Samples) -> bytes:
    body = io.BytesIO()
    with wave.open(body, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *(round(each * 32767) for each in samples)))
    return body.getvalue()


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name, samples in sounds().items():
        (FOLDER / f"{name}.wav").write_bytes(as_wav(samples))


if __name__ == "__main__":
    main()
