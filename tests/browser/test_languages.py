"""Translations are longer than the English, and must fit a phone all the same."""

import pytest

from scripts.messages import LOCALES
from tests.browser.checks import CUT_OFF
from tests.browser.driver import PHONE
from tests.browser.test_every_page import faults_on_tour
from tests.browser.test_learning_pages import PAGES, faults_of

pytestmark = [
    pytest.mark.full,
    pytest.mark.parametrize("language", sorted(path.stem for path in LOCALES.glob("*.po"))),
]


def test_every_page_fits(visit, site, language):
    def check(page):
        return page.evaluate(CUT_OFF)

    assert faults_on_tour(visit, site, check, size=PHONE, language=language) == ""


def test_the_learning_pages_fit(visit, language):
    reader = visit(size=PHONE, language=language, color_scheme="light")
    assert faults_of(reader, [*PAGES, "/learn/lesson"], "light") == {}
