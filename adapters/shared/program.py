"""The name by which a message tells someone to run this program."""

import shlex
import shutil
import sys
from pathlib import Path


def _name() -> str:
    if shutil.which("gabfest"):
        return "gabfest"
    # `make` runs the program from .venv, which is not on the path.
    if Path(sys.argv[0]).stem == "gabfest":
        return shlex.quote(sys.argv[0])
    return f"{shlex.quote(sys.executable)} -m gabfest"


GABFEST = _name()
