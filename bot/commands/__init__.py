"""The chat commands, each declared once. Platforms, help and the docs follow from these."""
