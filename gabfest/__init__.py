"""The program: command line, settings and wiring."""

__version__ = "0.3.0"
