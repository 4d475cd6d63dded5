"""Tiles and moves as people type them."""
