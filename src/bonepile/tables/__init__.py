"""A match with its people: seats, turns, clocks and chat. No HTTP, SQL or wall clock. Internal.

A table is changed only through `changes.changed`, which runs a command on a copy of it.
"""
