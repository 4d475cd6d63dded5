"""The rules in force, in words. Nothing is said of an option that has no effect."""

from __future__ import annotations

from dataclasses import dataclass

from bonepile.engine.rules import Rules
from bonepile.present.words.rulebook import line_games, round_games


@dataclass(frozen=True, slots=True)
class Section:
    name: str
    """The same in every language."""
    title: str
    paragraphs: tuple[str, ...]


def rules_in_words(rules: Rules) -> tuple[Section, ...]:
    parts = round_games.PARTS if rules.is_round_game else line_games.PARTS
    sections = (
        Section(
            name, str(title), tuple(" ".join(map(str, sentences)) for sentences in write(rules))
        )
        for name, title, write in parts
    )
    return tuple(section for section in sections if section.paragraphs)
