"""make chaos, or: python -m tests.chaos --kills 20 --seed 7"""

import argparse
import asyncio
import shutil
import sys
import tempfile
from pathlib import Path

from tests.chaos.run import PLANS, Chaos

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--kills", type=int, default=200)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--game", action="append", choices=PLANS, help="only these; repeat for more")
parser.add_argument("--break-the-save", action="store_true", help="show that the ledger can fail")
asked = parser.parse_args()

folder = Path(tempfile.mkdtemp(prefix="gabfest-chaos-"))
chaos = Chaos(folder, asked.seed, asked.kills, asked.game or PLANS, lambda s: print(s, flush=True))
ledger = asyncio.run(chaos.run(break_the_save=asked.break_the_save))
for name, count in (*sorted(chaos.weather.suffered.items()), *sorted(ledger.counts.items())):
    print(f"{count:>7,}  {name}")
for kind, detail in ledger.faults:
    print(f"{kind.upper()}: {detail}")
if ledger.faults:
    sys.exit(f"{len(ledger.faults)} faults. The database and the log are in {folder}")
shutil.rmtree(folder)
print("Nothing lost, nothing scored twice, no game stuck, and the database is intact.")
