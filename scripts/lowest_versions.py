"""Prints the lowest version of each dependency that pyproject.toml allows, for pip to install."""

import re
import tomllib
from pathlib import Path

PYPROJECT = Path(__file__).parents[1] / "pyproject.toml"

project = tomllib.loads(PYPROJECT.read_text("utf-8"))["project"]
extras = project["optional-dependencies"]
for requirement in (*project["dependencies"], *extras["postgres"], *extras["voice"]):
    name, lowest = re.match(r"([\w.-]+)(?:\[\w+\])?[>=]=([\d.]+)", requirement).groups()
    print(f"{name}=={lowest}")
