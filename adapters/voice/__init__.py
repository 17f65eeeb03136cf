"""Speech, from the optional `voice` extra."""
