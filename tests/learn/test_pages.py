"""The learning pages, rendered."""

import re

from markupsafe import Markup

from bonepile.i18n import speaking
from bonepile.learn.lesson import lesson_steps
from bonepile.site.addresses import Addresses
from bonepile.site.pages.learn import pages
from bonepile.site.rendering import render
from tests.pseudo import untranslated


def test_every_word_of_every_page_comes_from_the_catalogue(pseudo):
    for path, page in pages().items():
        with speaking(pseudo):
            html = render(page(), path, Addresses())
        main = re.search("<main.*</main>", html, re.DOTALL).group()
        labels = " ".join(re.findall('aria-label="([^"]*)"', main))
        assert untranslated(f"{Markup(main).striptags()} {labels}") == [], path


def test_every_word_of_the_lesson_comes_from_the_catalogue(pseudo):
    def said(moment):
        yield from (moment["text"], moment["praise"], *moment.get("corrections", {}).values())
        for later in filter(None, (*moment.get("moves", {}).values(), moment.get("next"))):
            yield from said(later)

    with speaking(pseudo):
        steps = lesson_steps()
    assert untranslated(" ".join(text for step in steps for text in said(step["start"]))) == []
