"""Measuring and training bots. `pettingzoo` and `openspiel` are public; the rest is internal."""
