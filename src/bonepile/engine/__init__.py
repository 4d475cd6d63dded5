"""The rules, written once, on plain integers. Compiled; no I/O and no text. Internal."""
