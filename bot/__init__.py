"""The core of the bot: all the code that is the same on every chat platform."""
