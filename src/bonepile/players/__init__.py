"""Who somebody is from game to game. No HTTP or SQL. Internal."""
