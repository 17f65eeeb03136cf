"""Soundalikes: say nonsense aloud until it turns into a phrase."""
