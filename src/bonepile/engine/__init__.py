"""The rules, written once, on plain integers. Compiled; no I/O and no text. Internal.

Write `i64(0)` for a constant in a conditional expression: with a plain `0` mypyc boxes the result.
"""
