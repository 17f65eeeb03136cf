"""Messages that belong to no game: saving them, and making the platform match."""
