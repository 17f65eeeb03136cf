"""Choosing between the host's time zone files and those of the tzdata package."""

import re
import zoneinfo
from pathlib import Path

import tzdata


def _host_version() -> str:
    """Return the release of the host's zone files, such as "2026b", or nothing if unknown."""
    for folder in map(Path, zoneinfo.TZPATH):
        for file in (folder / "tzdata.zi", folder / "+VERSION"):
            if file.is_file():
                with file.open(encoding="utf-8", errors="replace") as lines:
                    found = re.search(r"\d{4}[a-z]+", lines.readline())
                return found[0] if found else ""
    return ""


def use_newest_zone_data() -> None:
    """Python prefers the host's files however old they are, and countries change their clocks."""
    if _host_version() <= tzdata.IANA_VERSION:
        zoneinfo.reset_tzpath([])
        zoneinfo.ZoneInfo.clear_cache()
