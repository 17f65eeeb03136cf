"""The import hook that finds 0.1.0's modules and classes where moved.toml says that they are."""

import sys
import tomllib
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType

MOVED = tomllib.loads(Path(__file__).with_name("moved.toml").read_text("utf-8"))


def _look_up(old: ModuleType, name: str) -> object:
    found = dict(vars(old))
    if name == "__all__" or not name.startswith("__"):
        if old.__name__.startswith("bot.games."):
            import_module("bot.compat.hooks")
        for new in MOVED["modules"][old.__name__].split():
            found = vars(import_module(new)) | found
        found = {then: found[now] for then, now in MOVED["classes"].items() if now in found} | found
        found["__all__"] = [key for key in found if not key.startswith("_")]
    if name not in found:
        raise AttributeError(f"module {old.__name__!r} has no attribute {name!r}")
    return found[name]


class _OldPath(SourceFileLoader):
    """Loads whatever is at the path today, if anything, and looks elsewhere for other names."""

    def exec_module(self, module: ModuleType) -> None:
        if self.path:
            super().exec_module(module)
        vars(module)["__getattr__"] = lambda name: _look_up(module, name)

    @classmethod
    def find_spec(cls, name: str, path: Sequence[str] | None, _: object = 0) -> ModuleSpec | None:
        if name not in MOVED["modules"]:
            return None
        spec = PathFinder.find_spec(name, path) or ModuleSpec(name, None, is_package=True)
        spec.loader = cls(name, spec.origin or "")
        return spec


def install() -> None:
    sys.meta_path.insert(0, _OldPath)
