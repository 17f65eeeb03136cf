"""Court: build a sentence from ten cards, and defend it."""
