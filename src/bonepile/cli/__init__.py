"""The `bonepile` command: one module a subcommand. Internal."""
