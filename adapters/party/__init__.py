"""A room in the browser: a big screen, and a page for each player's phone."""
