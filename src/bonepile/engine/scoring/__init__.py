"""What a play, a hand and a match are worth. Every point goes through `Board.award`."""
