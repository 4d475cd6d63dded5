"""Every page that is the same for all readers of a language, for a server or a builder."""

from collections.abc import Callable

from bonepile.site.pages import coach, learn, play
from bonepile.site.rendering import Page


def all_pages() -> dict[str, Callable[[], Page]]:
    """By path. Call each in the reader's language."""
    return play.pages() | learn.pages() | coach.pages()
