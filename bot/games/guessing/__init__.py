"""The games in which players guess something about each other's writing."""
