"""The exit statuses, other than 0. docs/commands.md promises them."""

FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130
