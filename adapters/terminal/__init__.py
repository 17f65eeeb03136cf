"""The terminal adapter, for people who share a keyboard and for simulations with no people."""
