"""Keeps programs that were written against 0.1.0 working. Gabfest itself uses none of it."""
