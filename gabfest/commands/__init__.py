"""The commands. Each imports what it needs, so that the small ones start quickly."""
