"""Games in which everyone writes something for the table to judge."""
