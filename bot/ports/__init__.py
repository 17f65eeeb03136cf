"""What platforms report, and what the bot asks of a chat, a store, metrics and time."""
