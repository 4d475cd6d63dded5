"""Looking ahead. Compiled."""
