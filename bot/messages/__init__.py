"""What the bot says: text, panels, the actions behind buttons, and refusals."""
