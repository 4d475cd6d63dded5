"""What a seat can work out about the hidden tiles. Compiled."""
