"""Keeping a channel in step with its game."""
