import pickle

import pytest

from bonepile import BonepileError
from bonepile.i18n import all_of, choose_language, decimal, msg, one_of, percent, plural, speaking
from tests.pseudo import untranslated


def test_a_message_is_put_into_words_only_when_it_is_read(pseudo):
    error = pickle.loads(pickle.dumps(BonepileError(all_of(["North", "South"]))))
    assert error.message == "North and South"
    with speaking(pseudo):
        assert error.message == "North áñð South"
        assert untranslated(error.message, ["North"]) == ["South"]


def test_a_value_is_never_read_as_a_placeholder():
    assert str(msg("{name} passes.", name="{name.__class__}")) == "{name.__class__} passes."
    assert str(one_of(["{0}", "{", "}"])) == "{0}, { or }"


@pytest.mark.parametrize(("count", "text"), [(0, "0 tiles"), (1, "1 tile"), (2, "2 tiles")])
def test_the_count_picks_the_form(count, text):
    assert str(plural("{count} tile", "{count} tiles", count=count)) == text


def test_fractions_follow_the_language(pseudo):
    figures = msg("{a} {b}", a=percent(0.654, 1), b=decimal(1.25, 2, signed=True))
    assert str(figures) == "65.4% +1.25"
    with speaking(pseudo):
        assert str(figures) == "65,4% +1,25"


@pytest.mark.parametrize(
    ("wishes", "chosen"),
    [
        ([None, "eo_XX.UTF-8"], "eo"),
        (["en", "eo"], "en"),
        (["zz", "zz-ZZ,en;q=0.5,eo;q=0.8"], "eo"),
        (["eo;q=0"], "en"),
        (["../eo", ""], "en"),
    ],
)
def test_the_first_wish_that_can_be_met_chooses_the_language(pseudo, wishes, chosen):
    assert choose_language(*wishes) == chosen
