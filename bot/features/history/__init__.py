"""What is kept of finished games: records, the hall of fame, books, and how long they last."""
