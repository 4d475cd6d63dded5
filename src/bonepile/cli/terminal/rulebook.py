"""The games, their rules and their options, as pages of text."""

from __future__ import annotations

from rich.console import Console

from bonepile.cli.terminal.colours import hanging
from bonepile.engine.rules import Rules
from bonepile.game.options import value_text
from bonepile.game.phrases import listed, span
from bonepile.present import words

_NAME_WIDTH = 18


def show_games(console: Console) -> None:
    for card in words.GAME_CARDS.values():
        also = f" Also called {listed(card.aliases)}." if card.aliases else ""
        hanging(console, card.name.ljust(_NAME_WIDTH - 2), f"{card.line}{also}", "bold")
    console.print("\n'bonepile rules GAME' explains one, and 'bonepile play GAME' deals it.")


def show_rules(console: Console, rules: Rules) -> None:
    console.print(words.game_title(rules), style="bold")
    if changes := words.house_rules(rules):
        hanging(console, "House rules  ", f"{'. '.join(changes)}.")
    for section in words.rules_in_words(rules):
        console.print(f"\n{section.title}", style="bold")
        for paragraph in section.paragraphs:
            hanging(console, "  - " if len(section.paragraphs) > 1 else "  ", paragraph)


def show_options(console: Console, rules: Rules) -> None:
    console.print("\nOptions, for --rule NAME=VALUE (* is in force)", style="bold")
    for card in words.option_cards(rules):
        hanging(console, f"  {card.name}".ljust(_NAME_WIDTH), card.sentence, "bold")
        for choice in card.choices:
            _show_value(console, card, choice.value, choice.sentence)
        if card.least is not None:
            _show_value(console, card, card.value, f"Takes {span(card.least, card.most)}.")


def _show_value(console: Console, card: words.OptionCard, value: object, sentence: str) -> None:
    mark = "*" if value == card.value else " "
    assert isinstance(value, int | str | None)
    hanging(console, f"   {mark} {value_text(value)}".ljust(_NAME_WIDTH + 2), sentence)
