"""The terminal: people share a keyboard, or nobody is there at all."""
