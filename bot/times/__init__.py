"""Days, times and zones: reading them as people type them, and working out when they fall."""
