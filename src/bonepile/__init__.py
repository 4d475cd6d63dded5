"""Bonepile: an exact, fast dominoes engine. The names in `__all__` are the public library."""

from bonepile.bots import Bot, bot
from bonepile.bots.solving import Solution, solve
from bonepile.engine.build import COMPILED
from bonepile.engine.rules import Rules
from bonepile.errors import (
    AmbiguousMoveError,
    BonepileError,
    IllegalMoveError,
    NotationError,
    RecordError,
    RulesError,
    SolveError,
)
from bonepile.game.match import Match
from bonepile.game.move import Move
from bonepile.game.notation.parsing import parse_tile, parse_tiles
from bonepile.game.options import GAMES, rules
from bonepile.game.result import HandResult, Outcome, ScoreItem
from bonepile.game.simulation import Simulation, simulate
from bonepile.game.tabletop import End, Event, Train
from bonepile.game.tile import Tile
from bonepile.game.view import View

__version__ = "0.1.0"

__all__ = [
    "COMPILED",
    "GAMES",
    "AmbiguousMoveError",
    "BonepileError",
    "Bot",
    "End",
    "Event",
    "HandResult",
    "IllegalMoveError",
    "Match",
    "Move",
    "NotationError",
    "Outcome",
    "RecordError",
    "Rules",
    "RulesError",
    "ScoreItem",
    "Simulation",
    "Solution",
    "SolveError",
    "Tile",
    "Train",
    "View",
    "bot",
    "parse_tile",
    "parse_tiles",
    "rules",
    "simulate",
    "solve",
]
