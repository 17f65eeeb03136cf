"""A community's own cards."""
