"""The phases from which games are assembled."""
