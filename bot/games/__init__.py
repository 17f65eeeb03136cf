"""The games, the parts that they share, and the catalogue."""
