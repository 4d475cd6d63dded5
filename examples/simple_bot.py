"""A bot in twenty lines. Measure it: bonepile arena straight-draw simple_bot:KeepOptions random"""

import bonepile


class KeepOptions:
    """Sheds heavy tiles, and leaves open a number that it can answer again."""

    def choose(self, view: bonepile.View) -> bonepile.Move:
        def appeal(move: bonepile.Move) -> int:
            if move.tile is None or move.halves is None:
                return -1  # A draw, a pass or a stop.
            outer, join_sum = move.halves[1], view.rules.join_sum
            answer = join_sum - outer if join_sum else outer
            answers = sum(answer in tile for tile in view.hand if tile != move.tile)
            return move.tile.weight + 4 * answers

        return max(view.legal_moves(), key=appeal)
