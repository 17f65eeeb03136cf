"""Everything that is the same on every platform."""

from bot.compat import paths

paths.install()
