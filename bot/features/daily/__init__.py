"""Playing the Daily, its post, and its leaderboard."""
