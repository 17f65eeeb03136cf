"""The commands of `gabfest`. Each imports what it needs, so that the small ones start quickly."""
