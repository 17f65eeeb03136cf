"""Drawing the pictures that panels name."""
