"""Words, their forms, and sentences."""
