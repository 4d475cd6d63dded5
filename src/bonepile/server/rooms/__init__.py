"""Tables in memory: changes take turns, are stored, and only then are told."""
