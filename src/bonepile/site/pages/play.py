"""The pages for starting and playing games."""

from collections.abc import Callable

from bonepile.bots import BOTS, DEFAULT_OPPONENT, OPPONENTS
from bonepile.engine.rules import Rules
from bonepile.i18n import msg
from bonepile.present.words import BOT_TITLES, GAME_GROUPS, game_title
from bonepile.site.gallery import TITLES
from bonepile.site.pages.coach import game_groups
from bonepile.site.rendering import Page


def pages() -> dict[str, Callable[[], Page]]:
    return {
        "/": lambda: Page("home.html", groups=GAME_GROUPS, titles=TITLES),
        "/new": lambda: Page("new.html", groups=GAME_GROUPS, titles=TITLES, bots=_bots()),
        "/games": lambda: Page("games.html", titles=TITLES, bots=_bots()),
        "/analysis": lambda: Page("analysis.html", game_groups=game_groups(), bots=_bots()),
        "/results": lambda: Page("results.html", titles=TITLES, bots=_bots()),
    }


def pages_with_a_server() -> dict[str, Callable[[], Page]]:
    return {
        "/me": lambda: Page("me.html", titles=TITLES),
        "/open": lambda: Page("open-tables.html", titles=TITLES),
    }


def pages_with_no_server(server: str | None) -> dict[str, Callable[[], Page]]:
    """What the static site has in place of the pages that a server makes for each request."""
    return {
        "/t": lambda: Page("table.html", table_id="", title=msg("Dominoes"), bots=_bots()),
        "/join": lambda: Page("no-server.html", server=server),
    }


def join(code: str = "", refusal: object = None) -> Page:
    return Page("join.html", code=code, refusal=refusal)


def table(table_id: str, rules: Rules) -> Page:
    return Page("table.html", table_id=table_id, title=game_title(rules), bots=_bots())


def missing(headline: object, reason: object) -> Page:
    return Page("missing.html", headline=headline, reason=reason)


def _bots() -> dict[str, object]:
    levels = [{"name": name, "title": BOT_TITLES[name], "line": BOTS[name]} for name in OPPONENTS]
    return {"usual": DEFAULT_OPPONENT, "levels": levels, "titles": BOT_TITLES}
