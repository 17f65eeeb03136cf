"""`/gab settings`: the organiser's menu, and the settings that can be typed."""
