"""The adapters, which turn platform input into events and panels into platform messages.

No adapter knows a game.
"""
