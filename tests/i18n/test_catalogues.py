"""Every language's catalogue is complete and up to date, and its words can be typed."""

import random
import re
from collections import defaultdict
from contextlib import suppress

import pytest
from babel.messages.pofile import read_po

import bonepile
from bonepile.game.notation.vocabulary import folded
from bonepile.i18n import speaking
from bonepile.present.words import Commentary
from scripts.messages import LOCALES, extracted

LANGUAGES = sorted(path.stem for path in LOCALES.glob("*.po"))
MEND = "Run `python -m scripts.messages LANGUAGE`, and translate what is empty or fuzzy."


@pytest.fixture(scope="module")
def source():
    return [entry for entry in extracted() if entry.id]


@pytest.fixture(scope="module", params=LANGUAGES)
def catalogue(request):
    with open(LOCALES / f"{request.param}.po", "rb") as file:
        return [entry for entry in read_po(file, abort_invalid=True) if entry.id]


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def key(entry):
    """Pages are sent only the messages that scripts use, so that is part of being up to date."""
    return entry.context, forms(entry.id), any(path.endswith(".js") for path, _ in entry.locations)


def marks(text):
    """Placeholders and markup, and any brace that belongs to none."""
    return set(re.findall(r"\{[^{}]*\}|[{}]|%\(\w+\)[sd]|</?\w[^<>]*>", text))


def test_there_is_spanish():
    assert "es" in LANGUAGES


def test_no_translation_is_missing(source, catalogue):
    done = {key(entry) for entry in catalogue if all(forms(entry.string)) and not entry.fuzzy}
    assert [entry.id for entry in source if key(entry) not in done] == [], MEND


def test_no_translation_is_stale(source, catalogue):
    wanted = set(map(key, source))
    assert [entry.id for entry in catalogue if key(entry) not in wanted] == [], MEND


def test_a_translation_has_the_placeholders_and_markup_of_its_text(catalogue):
    def differs(entry):
        english = [marks(text) for text in forms(entry.id)]
        least, most = set.intersection(*english), set.union(*english)
        translated = [marks(text) for text in forms(entry.string)]
        return set.union(*translated) != most or not all(least <= found for found in translated)

    assert [entry.id for entry in catalogue if differs(entry)] == []


def test_a_percent_sign_in_a_template_is_a_placeholder_or_is_doubled(catalogue):
    for entry in catalogue:
        if any(path.endswith(".html") for path, _ in entry.locations):
            for text in forms(entry.string):
                assert "%" not in re.sub(r"%%|%\(\w+\)[sd]", "", text), text


def test_no_typed_word_has_two_meanings(catalogue):
    meanings = defaultdict(set)
    for entry in catalogue:
        if (entry.context or "").startswith("typed"):
            for word in f"{entry.id},{entry.string}".split(","):
                for path, _ in entry.locations:
                    meanings[path, folded(word)].add(entry.id)
    assert {word: found for word, found in meanings.items() if len(found) > 1} == {}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", ["matador", "mexican-train"])
def test_a_move_can_be_typed_as_it_is_offered(game, language):
    match, rng = bonepile.Match(bonepile.rules(game, players=2), seed=3), random.Random(3)
    while not match.hand_over:
        view = match.view(match.turn)
        for move in view.legal_moves():
            with speaking(language):
                offered = Commentary(view, ["North", "North"]).move(move)
            if "North" not in offered:
                with suppress(bonepile.AmbiguousMoveError):  # Two ends can show one number.
                    typed = match.parse_move(offered)
                    assert (typed.kind, typed.halves) == (move.kind, move.halves)
        match.play(rng.choice(view.legal_moves()))


def test_spanish_is_understood_whoever_is_reading():
    tiles = bonepile.parse_tiles("Doble seis, la mula de cinco, seis-blanca y cuatro tres.")
    assert list(map(str, tiles)) == ["6-6", "5-5", "6-0", "4-3"]
    moves = "doble seis, 6-3 en el 6, ROBAR=2-1, páso"
    view = bonepile.View.from_moves(
        bonepile.rules("draw", hand_size=2, drawing="one"), "66 00", moves
    )
    assert [str(event.move) for event in view.history] == ["6-6", "6-3@6-6", "draw", "pass"]
