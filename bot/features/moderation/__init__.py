"""Blocking words, hiding an entry, and forgetting a person."""
