"""Everything around the games. Each feature declares its own commands, jobs and settings."""
