"""The prose is complete, and its figures are the engine's."""

import pytest

import bonepile
from bonepile.game.phrases import number_word
from bonepile.i18n import all_of
from bonepile.learn.guides import guide_to, tile_sets
from bonepile.learn.staged_matches import staged
from bonepile.learn.texts import content, entries, prose
from bonepile.present.words import option_cards
from tests.learn.claims import Facts, sums_in

LISTS = ["tips", "mistakes", "questions", "variations"]


def strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from strings(part)


def text(name, key):
    return content(name)[key]["text"]


def test_every_sum_adds_up():
    files = [*LISTS, "myths", "glossary", "games", "diagrams", "lesson"]
    sums = [it for name in files for words in strings(content(name)) for it in sums_in(words)]
    assert sums
    assert [(terms, total) for terms, total in sums if sum(terms) != total] == []


@pytest.mark.parametrize("game", bonepile.GAMES)
def test_every_game_has_every_part_of_a_page(game):
    assert guide_to(game).introduction
    assert [name for name in LISTS if not entries(name, game)] == []


def test_entries_name_only_real_games():
    for name in [*LISTS, "myths", "glossary"]:
        assert {game for entry in entries(name) for game in entry.games} <= set(bonepile.GAMES)


def test_the_glossary_is_in_alphabetical_order():
    words = [entry.title.lower() for entry in entries("glossary")]
    assert words == sorted(words)


def test_every_variation_can_be_played_and_changes_the_game():
    for variation in entries("variations"):
        for game in variation.games:
            assert bonepile.rules(game, **variation.options) != bonepile.rules(game)


def test_the_sets():
    found = [(len(it.tiles), it.pips, it.suit_size, it.most_players) for it in tile_sets()]
    assert found == [(28, 168, 7, 4), (55, 495, 10, 8), (91, 1092, 13, 10), (136, 2040, 16, 10)]


@pytest.mark.parametrize("tile_set", tile_sets(), ids=lambda it: it.name)
def test_a_sets_matadors_are_the_tiles_that_go_on_a_blank(tile_set):
    opens = []
    for tile in tile_set.tiles:
        lead = "2-0" if str(tile) == "1-0" else "1-0"
        options = {"max_pip": tile_set.max_pip, "hand_size": 2, "lead": "lot"}
        setting = {"options": options, "hands": [lead, str(tile)], "moves": lead}
        moves = staged("matador", setting).legal_moves()
        if any(move.tile == tile and move.end == lead for move in moves):
            opens.append(tile)
    assert opens == sorted(tile_set.matadors)


@pytest.mark.parametrize("key", ["what-matador", "what-matador-nine"])
def test_the_answers_list_the_matadors(key):
    for game in content("questions")[key]["games"]:
        matadors = guide_to(game).tile_set.matadors
        assert f"{number_word(len(matadors))}: {all_of(matadors)}." in text("questions", key)


def test_the_answer_about_hand_sizes():
    for game in content("questions")["how-many"]["games"]:
        two, three, four = (bonepile.rules(game, players=count).hand_size for count in (2, 3, 4))
        claim = f"{two} each for two players, {three} for three and {four} for four"
        assert claim in text("questions", "how-many")


def test_the_answer_about_rounding():
    options = {"hand_size": 1, "lead": "lot"}
    for hands, pips, points in ((["1-0", "6-6"], 12, 10), (["1-0", "7-6"], 13, 15)):
        setting = {"options": options | {"max_pip": 9}, "hands": hands, "moves": "1-0"}
        [result] = staged("all-fives", setting).results
        assert (result.counted, result.points[0]) == (pips, points)
    assert "12 pips are worth 10 points, and 13 are worth 15" in text("questions", "rounding")


def test_the_myth_that_a_double_changes_nothing():
    setting = {"options": {"lead": "lot"}, "hands": ["2-0", "5-5"], "moves": "2-0"}
    before = Facts(staged("matador", setting))
    claim = f"needs {before.needs}. Put 5-5 on it, and the end needs {before.after('5-5').needs}."
    assert claim in text("myths", "idle-double")


@pytest.mark.parametrize("game", content("myths")["dead-weight"]["games"])
def test_nobody_draws_passes_or_is_blocked_while_holding_a_matador(game):
    matadors, stuck = set(guide_to(game).tile_set.matadors), 0
    for seed in range(30):
        match, bot = bonepile.Match(bonepile.rules(game), seed), bonepile.bot("random", seed=seed)
        while not match.hand_over:
            view = match.view(match.turn)
            if match.play(bot.choose(view)).tile is None:
                stuck += 1
                assert not matadors & set(view.hand)
    assert stuck


def test_the_price_of_the_double_blank():
    price = bonepile.rules("chicken-foot").double_blank
    assert f"it costs {price} " in text("mistakes", "free-blank")


def test_house_rules_are_called_what_the_new_game_page_calls_them():
    quoting = [it for name in [*LISTS, "myths"] for it in entries(name) if "“" in it.text]
    assert quoting
    for entry in quoting:
        label = entry.text.partition("“")[2].partition("”")[0]
        for game in entry.games if "house rule" in entry.text else ():
            assert label in [card.label for card in option_cards(bonepile.rules(game))]


def test_prose_is_escaped_and_keeps_tiles_and_sums_whole():
    assert prose("<b> 6-4, 3 + 4 = 7") == (
        '&lt;b&gt; <span class="whole">6-4</span>, <span class="whole">3 + 4 = 7</span>'
    )
