"""The rules. Everything here is synchronous, and is given the time and a dealer."""
