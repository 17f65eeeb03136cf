"""Prints the lowest version of each dependency that pyproject.toml allows, for pip to install."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))[
    "project"
]
for requirement in (*project["dependencies"], *project["optional-dependencies"]["postgres"]):
    name, lowest = re.match(r"([\w.-]+)(?:\[\w+\])?[>=]=([\d.]+)", requirement).groups()
    print(f"{name}=={lowest}")
