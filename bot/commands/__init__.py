"""Declaring, parsing and running a command or a job, and the commands that open a table."""
