"""The history's commands, settings and hooks."""

from bot.commands.declare import Feature
from bot.features.history.book import BOOK, MY_ROUND, READ
from bot.features.history.records import CHAMPIONS, FAME, SCORE, SHARE, STATS
from bot.features.history.retention import RETENTION, expire_every_hour, expire_here

FEATURE = Feature(
    commands=(STATS, FAME, CHAMPIONS, BOOK, MY_ROUND, READ, SCORE, SHARE),
    settings=(RETENTION,),
    on_start=expire_every_hour,
    on_settings_saved=expire_here,
)
