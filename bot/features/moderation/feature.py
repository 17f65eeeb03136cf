"""Moderation's commands, settings and hooks."""

from bot.commands.declare import Feature
from bot.features.moderation.blocking import BLOCK, UNBLOCK, mask_running_games
from bot.features.moderation.forget import FORGET_ME
from bot.features.moderation.hide import HIDE

FEATURE = Feature(
    commands=(HIDE, FORGET_ME), settings=(BLOCK, UNBLOCK), on_settings_saved=mask_running_games
)
