"""Deals of the hidden tiles that fit what a seat has seen. Compiled."""
