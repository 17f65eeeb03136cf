"""Every feature, in the order in which help lists their commands."""

from bot.commands.declare import Feature
from bot.commands.night import ICEBREAKER, NIGHT
from bot.commands.play import INSTEAD, PLAY, REMATCH
from bot.commands.run import Commands
from bot.commands.table import MOVES
from bot.features import dms, help, home, recap
from bot.features.daily import feature as daily
from bot.features.history import feature as history
from bot.features.leaderboard import feature as leaderboard
from bot.features.moderation import feature as moderation
from bot.features.packs import command as packs
from bot.features.schedules import feature as schedules
from bot.features.settings import feature as settings
from bot.features.setup import feature as setup

FEATURES = (
    help.FEATURE,
    Feature(commands=(PLAY, ICEBREAKER, NIGHT, REMATCH, INSTEAD)),
    daily.FEATURE,
    Feature(commands=MOVES),
    moderation.FEATURE,
    leaderboard.FEATURE,
    history.FEATURE,
    schedules.FEATURE,
    settings.FEATURE,
    packs.FEATURE,
    setup.FEATURE,
    recap.FEATURE,
    home.FEATURE,
    dms.FEATURE,
)
COMMANDS = Commands(FEATURES)
