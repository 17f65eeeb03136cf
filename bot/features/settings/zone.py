"""Asking for a community's time zone, the first time that a plan needs one."""

from bot.commands.declare import Request
from bot.features.settings.typed import load_zone_names, save_settings
from bot.messages.panels import Form, FormField, asking
from bot.times.zones import meanings, only_zone


def zone_form(line: str, zone: str | None = None) -> Form:
    hint = "Such as Seattle, Eastern or CET. Your weeks and seasons turn by it"
    return asking(
        "Your time zone",
        line,
        FormField("zone", "A large city, or a zone", hint=hint, value=zone or ""),
    )


async def usual_zone(request: Request) -> str | None:
    """Return the community's zone, or None if it must be asked for.

    A zone that was just typed in `zone_form` is saved first. If the community still has no zone,
    the asker's own is saved.
    """
    await load_zone_names()
    if "zone" in request.values:
        await save_settings(request, {"zone": only_zone(request.values["zone"])})
    elif not (await request.settings()).zone and len(meanings(request.asker.zone)) == 1:
        await save_settings(request, {"zone": request.asker.zone})
    return (await request.settings()).zone
