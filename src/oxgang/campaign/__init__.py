"""A saved campaign: commands in, log entries and views out."""
