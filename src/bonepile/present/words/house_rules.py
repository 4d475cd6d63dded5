"""The options of a game as cards, for somebody who is choosing."""

from __future__ import annotations

from dataclasses import dataclass

from bonepile.engine.rules import OptionValue, Rules
from bonepile.errors import RulesError
from bonepile.game.options import choices_of, number_range, rules_from
from bonepile.i18n import msg, msg_in
from bonepile.present.words.options import OPTIONS, VALUES


@dataclass(frozen=True, slots=True)
class OptionChoice:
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
    choices: tuple[OptionChoice, ...]
    """Empty for a number."""
    least: int | None
    most: int | None
    """None for a choice, and for a number with no upper limit."""

    @property
    def value_label(self) -> str:
        labels = (choice.label for choice in self.choices if choice.value == self.value)
        return next(labels, str(msg_in("target", "None") if self.value is None else self.value))


def option_cards(rules: Rules) -> tuple[OptionCard, ...]:
    """Every option of this game, with the range that its set and players allow."""
    return tuple(_card(rules, name) for name in rules.options)


def house_rules(rules: Rules) -> tuple[str, ...]:
    """Where these rules differ from the game's own, such as "Spinners: The first double"."""
    return tuple(
        str(msg("{option}: {value}", option=card.label, value=card.value_label))
        for card in option_cards(rules)
        if card.value != card.default and card.name != "players"
    )


def _card(rules: Rules, name: str) -> OptionCard:
    choices = tuple(
        OptionChoice(value, *map(str, VALUES[name][value])) for value in choices_of(rules, name)
    )
    least, most = (None, None) if choices else number_range(rules, name)
    label, sentence = map(str, OPTIONS[name])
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
