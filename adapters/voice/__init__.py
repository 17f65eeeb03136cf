"""Speech synthesis, which needs the optional `voice` extra."""
