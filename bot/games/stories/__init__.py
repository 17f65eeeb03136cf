"""Stories: write a story from five words."""
