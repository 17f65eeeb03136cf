"""The other games that are played with the Court deck."""
