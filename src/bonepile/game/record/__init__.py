"""A match as JSON, and the files that hold it."""
