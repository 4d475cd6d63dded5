"""The owner's jobs on a database, done from the command line."""
