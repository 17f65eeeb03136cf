"""Cards, the files that hold them, and the dealer."""
