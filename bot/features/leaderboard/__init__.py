"""A community's leaderboard: showing it, correcting it, and ending its seasons."""
