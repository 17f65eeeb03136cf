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

from tests.chaos.history import watched
from tests.chaos.run import PLANS, Chaos
from tests.gabfest.program import ROOT
from tests.postgres import SERVER, new_database

RELEASE, RELEASE_SCHEMA = "20daa49", "0004"

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--kills", type=int, default=200)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--game", action="append", choices=PLANS, help="only these; repeat for more")
parser.add_argument("--break-the-save", action="store_true", help="show that the ledger can fail")
parser.add_argument("--postgres", action="store_true", help="run it under .ci/with-postgres")
parser.add_argument("--upgrade", action="store_true", help="begin on 0.1.0, from git's history")
asked = parser.parse_args()
if asked.postgres and not SERVER:
    parser.error("--postgres needs a server. Put .ci/with-postgres before the command.")


def unpacked_release():
    (source := folder / "release").mkdir()
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "x"], input=archive, cwd=source, check=True)
    return source


async def play(location):
    async with watched(location, *[RELEASE_SCHEMA] * asked.upgrade) as history:
        if asked.break_the_save:
            history.break_the_save()
        progress = partial(print, flush=True)
        release = unpacked_release() if asked.upgrade else None
        plans = asked.game or PLANS
        chaos = Chaos(folder, history, asked.seed, asked.kills, plans, progress, release)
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
print("Nothing lost, nothing scored twice, no game stuck, and the database is intact.")
