"""Tables that run in other processes."""
