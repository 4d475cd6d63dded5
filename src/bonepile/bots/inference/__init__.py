"""What the moves so far suggest about the hidden tiles. Compiled."""
