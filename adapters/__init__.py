"""Platform input becomes events; panels become platform messages. No adapter knows a game."""
