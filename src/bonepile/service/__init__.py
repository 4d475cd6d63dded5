"""All that a page can ask, as plain functions from a request to an answer."""
