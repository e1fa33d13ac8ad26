"""python -m benchmarks [NAME ...]: all of it takes about 20 minutes, on loopback."""

import argparse
import os
import platform
import tempfile
from pathlib import Path

from benchmarks import answers, club, growth, loading, scripts, site, taps
from benchmarks.report import HEADER

MEASURES = {
    each.__name__: each
    for each in (
        loading.first_scan,
        loading.coming_back,
        taps.one_tap,
        taps.long_game,
        growth.open_notebook,
        growth.long_recap,
        taps.cafe,
        taps.reloads,
        club.game_size,
        club.start,
        club.standings_open,
        club.longest_wait,
        site.one_phone,
        scripts.table_time,
        answers.judge,
        answers.lookup,
        answers.sentence,
    )
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(MEASURES))
names = parser.parse_args().names or list(MEASURES)
if unknown := set(names) - MEASURES.keys():
    parser.error(f"no such measure: {', '.join(sorted(unknown))}")

print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
print(f"\n{HEADER}")
for name in names:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for row in MEASURES[name](Path(folder)):
            print(row, flush=True)
