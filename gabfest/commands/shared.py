"""Options and helpers that several commands share."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from gabfest.settings import Settings, load_settings

Config = Annotated[Path | None, typer.Option(help="A settings file, in place of config.toml.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, one object to a line.")]


def settings_of(context: typer.Context, config: Path | None) -> Settings:
    return load_settings(config or context.obj)


def print_json(value: dict[str, Any]) -> None:
    print(json.dumps(value), flush=True)
