"""The learning pages. Their prose is in content/; their rules and positions are the engine's."""
