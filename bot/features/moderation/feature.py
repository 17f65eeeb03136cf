"""Moderation's commands, settings and hooks."""

from bot.commands.declare import Feature
from bot.features.moderation.blocking import BLOCK, UNBLOCK, mask_running_games
from bot.features.moderation.forget import FORGET_ME
from bot.features.moderation.hide import HIDE
from bot.features.moderation.people_page import PEOPLE_PAGE

FEATURE = Feature(
    commands=(HIDE, FORGET_ME, PEOPLE_PAGE),
    settings=(BLOCK, UNBLOCK),
    on_settings_saved=mask_running_games,
)
