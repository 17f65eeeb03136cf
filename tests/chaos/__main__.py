"""make chaos, or: python -m tests.chaos --kills 20 --seed 7"""

import argparse
import asyncio
import shutil
import subprocess
import sys
import tempfile
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from storage.database import REVISIONS
from tests.chaos.history import watched
from tests.chaos.plans import EVERYTHING, RELEASES
from tests.chaos.run import Chaos
from tests.gabfest.program import ROOT
from tests.postgres import SERVER, new_database

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--kills", type=int, default=200)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--game", action="append", choices=EVERYTHING, help="only these; repeatable")
parser.add_argument("--postgres", action="store_true", help="run it under .ci/with-postgres")
parser.add_argument("--upgrade", choices=RELEASES, help="begin on this release, from git's history")
asked = parser.parse_args()
if asked.postgres and not SERVER:
    parser.error("--postgres needs a server. Put .ci/with-postgres before the command.")


def unpacked(release):
    (source := folder / "release").mkdir()
    archive = subprocess.check_output(["git", "archive", release.commit], cwd=ROOT)
    subprocess.run(["tar", "x"], input=archive, cwd=source, check=True)
    return source


async def play(location):
    release = RELEASES.get(asked.upgrade)
    async with watched(location, release.schema if release else REVISIONS[-1]) as history:
        chaos = Chaos(folder, history, asked.seed, asked.kills, asked.game or EVERYTHING)
        chaos.progress = partial(print, flush=True)
        chaos.release = release and (release, unpacked(release))
        return await chaos.run(), chaos.weather


folder = Path(tempfile.mkdtemp(prefix="gabfest-chaos-"))
with new_database() if asked.postgres else nullcontext(str(folder / "gabfest.db")) as location:
    ledger, weather = asyncio.run(play(location))
for name, count in (*sorted(weather.suffered.items()), *sorted(ledger.counts.items())):
    print(f"{count:>7,}  {name}")
for kind, detail in ledger.faults:
    print(f"{kind.upper()}: {detail}")
if ledger.faults:
    sys.exit(f"{len(ledger.faults)} faults. The log, and the evidence for each, are in {folder}")
shutil.rmtree(folder)
print("No faults: nothing was lost, late, doubled, left up, stuck or over a limit.")
