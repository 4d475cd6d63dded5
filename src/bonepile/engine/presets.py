"""The named games, and the defaults that depend on the set and the number of players."""

from dataclasses import replace

from bonepile.engine.rules import Family, Rules

_MATADOR = Rules(game="matador", join="sum", blocked_score="opponents")
_DRAW = Rules(game="draw", spinners="all", target=100)
_STRAIGHT_BLOCK = replace(_DRAW, game="straight-block", spinners="none", drawing="none")
_PARTNERSHIP = replace(
    _STRAIGHT_BLOCK,
    game="partnership",
    players=4,
    teams=True,
    later_leads="rotate",
    blocked_score="opponents",
)
_CARIBBEAN = replace(_PARTNERSHIP, anticlockwise=True)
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
        _STRAIGHT_BLOCK,
        replace(_DRAW, game="all-fives", spinners="first", scoring="fives"),
        _PARTNERSHIP,
        replace(_ROUNDS, game="mexican-train", family="trains", max_pip=12),
        replace(_ROUNDS, game="chicken-foot", family="feet", max_pip=9, double_blank=50),
        replace(
            _CARIBBEAN,
            game="dominican",
            later_leads="winner",
            out_score="all",
            blocked_score="all",
            blocked_winner="blocker",
            blocked_tie="blocker",
            target=200,
            capicua=25,
            pass_bonus=25,
            lead_bonus=25,
        ),
        replace(
            _CARIBBEAN,
            game="puerto-rican",
            out_score="all",
            blocked_score="all",
            target=500,
            capicua=100,
            chuchazo=100,
            early_bonus=True,
        ),
        replace(
            _CARIBBEAN,
            game="cuban",
            max_pip=9,
            lead="lot",
            later_leads="winner",
            partner_may_lead=True,
            blocked_winner="player",
        ),
        replace(
            _CARIBBEAN,
            game="jamaican",
            later_leads="winner-or-same",
            partner_may_lead=True,
            blocked_winner="player",
            scoring="hands",
            six_love=True,
            target=6,
        ),
        replace(
            _STRAIGHT_BLOCK,
            game="cut-throat",
            anticlockwise=True,
            players=4,
            later_leads="winner-or-same",
            scoring="hands",
            six_love=True,
            target=6,
        ),
        replace(
            _DRAW,
            game="five-up",
            lead="lot",
            later_leads="out-or-same",
            blocked_score="opponents",
            scoring="fifths",
            target=61,
        ),
        replace(
            _STRAIGHT_BLOCK,
            game="fives-and-threes",
            lead="lot",
            later_leads="rotate",
            scoring="fives-and-threes",
            exact_target=True,
            target=61,
        ),
    )
}
"""`hand_size` and `rounds` are placeholders here: they follow from the other options."""

ALIASES = {
    "all-sevens": "matador",
    "russian-dominoes": "matador",
    "muggins": "all-fives",
    "quinientos": "puerto-rican",
    "six-love": "jamaican",
}

# By set, for two players and up.
_HAND_SIZES = {6: (7, 6, 5), 9: (7, 7, 7, 7, 7, 5, 5), 12: (9,) * 7, 15: (11,) * 7}
_TRAIN_HAND_SIZES = {
    6: (9, 8, 6),
    9: (9, 9, 9, 7, 7, 7, 6),
    12: (15, 15, 15, 12, 12, 10, 10, 8, 8),
    15: (15, 15, 15, 15, 15, 13, 13, 11, 11),
}


def _always(size: int) -> dict[int, tuple[int, ...]]:
    return {max_pip: (size,) * len(sizes) for max_pip, sizes in _HAND_SIZES.items()}


_HAND_SIZES_OF_GAME = {
    **dict.fromkeys(("partnership", "dominican", "puerto-rican", "jamaican"), _always(7)),
    "mexican-train": _TRAIN_HAND_SIZES,
    "cuban": _always(10),
    "cut-throat": _HAND_SIZES | {6: (14, 9, 7)},
    "five-up": _always(5),
    "fives-and-threes": _HAND_SIZES | {6: (7, 5, 5)},
}


def most_players(max_pip: int, family: Family = "line") -> int:
    return len((_TRAIN_HAND_SIZES if family == "trains" else _HAND_SIZES)[max_pip]) + 1


def usual_hand_size(rules: Rules) -> int:
    """For this game, set and number of players."""
    return _HAND_SIZES_OF_GAME.get(rules.game, _HAND_SIZES)[rules.max_pip][rules.players - 2]
