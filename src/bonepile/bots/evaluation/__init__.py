"""How good a move or an ending is."""
