"""Scheduled games: making them, inviting and reminding people, and opening them on time."""
