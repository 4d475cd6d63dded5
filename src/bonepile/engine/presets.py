"""The named games, and the defaults that depend on the set and the number of players."""

from dataclasses import replace

from bonepile.engine.rules import Family, Rules

_MATADOR = Rules(game="matador", join="sum", blocked_score="opponents")
_DRAW = Rules(game="draw", spinners="all", target=100)
_ROUNDS = Rules(game="", players=4, drawing="one", lead="lot", later_leads="rotate")

PRESETS: dict[str, Rules] = {
    preset.game: preset
    for preset in (
        _MATADOR,
        replace(_MATADOR, game="matador-nine", max_pip=9),
        replace(_MATADOR, game="block-matador", drawing="none"),
        _DRAW,
        replace(_DRAW, game="block", drawing="none"),
        replace(_DRAW, game="straight-draw", spinners="none"),
        replace(_DRAW, game="straight-block", spinners="none", drawing="none"),
        replace(_DRAW, game="all-fives", spinners="first", scoring="fives"),
        Rules(
            game="partnership",
            players=4,
            teams=True,
            drawing="none",
            later_leads="rotate",
            blocked_score="opponents",
            target=100,
        ),
        replace(_ROUNDS, game="mexican-train", family="trains", max_pip=12),
        replace(_ROUNDS, game="chicken-foot", family="feet", max_pip=9, double_blank=50),
    )
}
"""`hand_size` and `rounds` are placeholders here: they follow from the other options."""

ALIASES = {"all-sevens": "matador", "russian-dominoes": "matador", "muggins": "all-fives"}

FIXED_HAND_SIZES = {"partnership": 7}

# By set, for two players and up.
_HAND_SIZES = {6: (7, 6, 5), 9: (7, 7, 7, 7, 7, 5, 5), 12: (9,) * 7, 15: (11,) * 7}
_TRAIN_HAND_SIZES = {
    6: (9, 8, 6),
    9: (9, 9, 9, 7, 7, 7, 6),
    12: (15, 15, 15, 12, 12, 10, 10),
    15: (15, 15, 15, 15, 15, 13, 13),
}


def most_players(max_pip: int) -> int:
    return len(_HAND_SIZES[max_pip]) + 1


def usual_hand_size(family: Family, max_pip: int, players: int) -> int:
    return (_TRAIN_HAND_SIZES if family == "trains" else _HAND_SIZES)[max_pip][players - 2]
