"""Why one move is better than another: the facts, how two moves differ, and the words."""
