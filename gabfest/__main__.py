import sys
from pathlib import Path

# `python -m` looks in the working folder first, where a bot.py or discord.py would hide ours.
if sys.path[0] == str(Path.cwd()) != str(Path(__file__).parents[1]):
    del sys.path[0]

from gabfest.entry import main

main()
