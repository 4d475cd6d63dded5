"""Each option of a game, explained for somebody who is choosing."""

from __future__ import annotations

from dataclasses import dataclass

from bonepile.engine.rules import OptionValue, Rules
from bonepile.engine.tiles import set_size
from bonepile.errors import RulesError
from bonepile.game.options import CHOICES, number_range, rules_from
from bonepile.game.phrases import number_word, sentence_case, set_name


@dataclass(frozen=True, slots=True)
class Choice:
    value: OptionValue
    label: str
    sentence: str


@dataclass(frozen=True, slots=True)
class OptionCard:
    name: str
    label: str
    sentence: str
    value: OptionValue
    default: OptionValue
    """What the game has if the option is left out, with this set and this many players."""
    choices: tuple[Choice, ...]
    """Empty for a number."""
    least: int | None
    most: int | None
    """None for a choice, and for a number with no upper limit."""

    @property
    def value_label(self) -> str:
        labels = (choice.label for choice in self.choices if choice.value == self.value)
        return next(labels, "None" if self.value is None else str(self.value))


_OPTIONS = {
    "max_pip": ("Set", "Larger sets make longer games and seat more players."),
    "players": ("Players", "Double-six seats up to four, the larger sets up to eight."),
    "hand_size": ("Tiles each", "How many tiles each player is dealt."),
    "teams": ("Partners", "Whether four players play as two sides."),
    "drawing": ("Drawing", "What a player does who has no tile that fits."),
    "reserve": ("Reserve", "How many of the boneyard's last tiles nobody may draw."),
    "voluntary_draw": ("Drawing by choice", "Whether a player who could play may draw instead."),
    "spinners": ("Spinners", "Which doubles can be played on from all four directions."),
    "lead": ("Lead", "Who lays the first tile."),
    "later_leads": ("Later leads", "Who leads from the second hand on."),
    "out_score": ("Going out scores", "Whose pips the side that goes out counts."),
    "blocked_score": ("A block scores", "What the lightest side counts when nobody can play."),
    "scoring": ("Scoring", "Whether the open ends score during the hand."),
    "target": ("Play to", "The points that win the match; with none, one hand is played."),
    "rounds": ("Rounds", "How many rounds are played, each from the next lower double."),
    "double_blank": ("Double blank", "What 0-0 costs a player who is left holding it."),
    "first_turn": ("First turn", "How many tiles a player may lay in their first turn."),
    "opening_toes": ("Opening toes", "How many tiles the round's first double needs."),
    "dead_foot": ("Dead foot", "What happens when no tile is left to finish a foot."),
}

_VALUES: dict[str, dict[OptionValue, tuple[str, str]]] = {
    "max_pip": {
        pips: (sentence_case(set_name(pips)), f"{set_size(pips)} tiles, from 0-0 to {pips}-{pips}.")
        for pips in CHOICES["max_pip"]
        if isinstance(pips, int)
    },
    "teams": {
        False: ("No partners", "Everybody plays for themselves."),
        True: ("Two against two", "Partners sit opposite and share a score. Needs four players."),
    },
    "drawing": {
        "until-playable": ("Until a tile fits", "They draw until they can play."),
        "one": ("One tile", "They draw one tile, and pass if it does not fit."),
        "none": ("No drawing", "They pass."),
    },
    "voluntary_draw": {
        False: ("Only when stuck", "A player who can play must."),
        True: ("Allowed", "A player may draw while holding a tile that fits."),
    },
    "spinners": {
        "none": ("None", "The line only ever has two ends."),
        "first": ("The first double", "The hand's first double also grows two arms."),
        "all": ("Every double", "Every double also grows two arms."),
    },
    "lead": {
        "highest": ("Highest double", "Whoever holds the highest double must lead it."),
        "holder": ("Its holder, any tile", "Whoever holds the highest double leads any tile."),
        "lot": ("By lot", "A player chosen by lot leads any tile."),
    },
    "later_leads": {
        "same": ("As in the first hand", "Every hand's lead is decided in the same way."),
        "winner": ("The winner", "The last hand's winner leads any tile."),
        "rotate": ("In turn", "The lead passes round the table, with any tile."),
    },
    "out_score": {
        "opponents": ("Opponents' pips", "The pips that the other sides hold."),
        "all": ("Everybody's pips", "Every pip still held, a partner's too."),
    },
    "blocked_score": {
        "net": ("The difference", "The other sides' pips, less its own."),
        "opponents": ("Opponents' pips", "The pips that the other sides hold."),
        "all": ("Everybody's pips", "Every pip still held, its own too."),
    },
    "scoring": {
        "pips": ("Pips only", "Points come only from the tiles left at the end of a hand."),
        "fives": ("Fives", "A play also scores when the ends add to a multiple of five."),
    },
    "first_turn": {
        "chain": ("A whole chain", "As many as they like, all on their own train."),
        "single": ("One tile", "The first turn is like any other."),
    },
    "opening_toes": {
        toes: (sentence_case(number_word(toes)), f"It needs {number_word(toes)} tiles.")
        for toes in CHOICES["opening_toes"]
        if isinstance(toes, int)
    },
    "dead_foot": {
        "ends-round": ("Ends the round", "The round ends there."),
        "waived": ("Is waived", "The foot counts as finished, and play goes on."),
    },
}


def option_cards(rules: Rules) -> tuple[OptionCard, ...]:
    """Every option of this game, with the range that its set and players allow."""
    return tuple(_card(rules, name) for name in rules.options)


def house_rules(rules: Rules) -> tuple[str, ...]:
    """Where these rules differ from the game's own, such as "Spinners: the first double"."""
    return tuple(
        f"{card.label}: {card.value_label.lower()}"
        for card in option_cards(rules)
        if card.value != card.default and card.name != "players"
    )


def _card(rules: Rules, name: str) -> OptionCard:
    choices = tuple(
        Choice(value, *_VALUES[name][value])
        for value in CHOICES.get(name, ())
        if (rules.join, value) != ("sum", "fives")
    )
    least, most = (None, None) if choices else number_range(rules, name)
    label, sentence = _OPTIONS[name]
    value, default = rules.options[name], _default(rules, name)
    return OptionCard(name, label, sentence, value, default, choices, least, most)


def _default(rules: Rules, name: str) -> OptionValue:
    if name in ("hand_size", "rounds"):
        try:
            others = {key: value for key, value in rules.options.items() if key != name}
            return rules_from(rules.game, others).options[name]
        except RulesError:
            return rules.options[name]
    return rules_from(rules.game, {}).options[name]
