"""Set Up's command, and the hooks that post the welcome."""

from bot.commands.declare import Feature
from bot.features.setup.form import SETUP
from bot.features.setup.welcome import welcome, welcome_where_new

FEATURE = Feature(commands=(SETUP,), on_invited=welcome, on_found_in=welcome_where_new)
