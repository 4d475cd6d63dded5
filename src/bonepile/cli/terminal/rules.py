"""The games, their rules and their options, as pages of text."""

from __future__ import annotations

from rich.console import Console

from bonepile.cli.terminal.lines import hanging, sentences, styled
from bonepile.engine.rules import Rules
from bonepile.game.options import value_text
from bonepile.i18n import msg, one_of
from bonepile.present import words

_NAME_WIDTH = 20


def introduction(rules: Rules) -> str:
    """The game's title, then its house rules or else a line about it."""
    return sentences(f"{words.game_title(rules)}.", _house_rules(rules) or words.game_line(rules))


def show_games(console: Console) -> None:
    for group in words.GAME_GROUPS:
        hanging(console, f"{group.title}  ", styled(group.line, "dim"), "bold")
        for card in group.games:
            also = card.aliases and msg("Also called {names}.", names=one_of(card.aliases))
            hanging(console, f"  {card.name}".ljust(_NAME_WIDTH), sentences(card.line, also))
        console.print()
    hanging(
        console, "", msg("'bonepile rules GAME' explains one, and 'bonepile play GAME' deals it.")
    )


def show_rules(console: Console, rules: Rules) -> None:
    console.print(styled(words.game_title(rules), "bold"))
    if changes := _house_rules(rules):
        hanging(console, f"{msg('House rules')}  ", changes)
    for section in words.rules_in_words(rules):
        _title(console, section.title)
        for paragraph in section.paragraphs:
            hanging(console, "  - " if len(section.paragraphs) > 1 else "  ", paragraph)


def show_options(console: Console, rules: Rules) -> None:
    _title(console, msg("Options, for --rule NAME=VALUE (* is in force)"))
    for card in words.option_cards(rules):
        hanging(console, f"  {card.name}".ljust(_NAME_WIDTH), card.sentence, "bold")
        for choice in card.choices:
            _show_value(console, card, choice.value, choice.sentence)
        if card.least is not None:
            bounded = msg("Takes {least} to {most}.", least=card.least, most=card.most)
            unbounded = msg("Takes {least} or more.", least=card.least)
            _show_value(console, card, card.value, unbounded if card.most is None else bounded)


def _house_rules(rules: Rules) -> str:
    return sentences(*(f"{change}." for change in words.house_rules(rules)))


def _title(console: Console, title: object) -> None:
    console.print()
    console.print(styled(title, "bold"))


def _show_value(console: Console, card: words.OptionCard, value: object, sentence: object) -> None:
    mark = "*" if value == card.value else " "
    assert isinstance(value, int | str | None)
    hanging(console, f"   {mark} {value_text(value)} ".ljust(_NAME_WIDTH + 2), sentence)
