"""From a template to a page."""

from __future__ import annotations

from contextvars import ContextVar
from functools import cache

from babel import Locale
from jinja2 import Environment, PackageLoader, StrictUndefined

from bonepile.i18n import ENGLISH, language, languages
from bonepile.i18n.catalogues import translations
from bonepile.present.layout import pip_patterns
from bonepile.site.addresses import Addresses
from bonepile.site.assets import imported_by, messages_script

# Imported macros see only a template's globals, and these differ from one request to the next.
_addresses: ContextVar[Addresses] = ContextVar("addresses")


class Page:
    """A template, and what it is given."""

    def __init__(self, template: str, /, **context: object) -> None:
        self.template = template
        self.context = context


def render(page: Page, path: str, addresses: Addresses) -> str:
    """In the language in force."""
    template = _environment(language(), languages()).get_template(page.template)
    token = _addresses.set(addresses)
    try:
        return template.render(page.context, page_path=path, addresses=addresses)
    finally:
        _addresses.reset(token)


@cache
def _environment(code: str, offered: tuple[str, ...]) -> Environment:
    environment = Environment(
        loader=PackageLoader("bonepile.site"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        extensions=["jinja2.ext.i18n"],
    )
    environment.policies["ext.i18n.trimmed"] = True
    environment.policies["json.dumps_kwargs"] = {"default": str}
    environment.install_gettext_translations(translations(code), newstyle=True)  # type: ignore[attr-defined]
    environment.globals.update(
        language=code, messages_path=code != ENGLISH and messages_script(code)[0]
    )
    environment.globals.update(language_names=_own_names(offered) if offered[1:] else {})
    environment.globals.update(
        url=lambda path: _addresses.get().page(path),
        file_url=lambda path: _addresses.get().file(path),
        static=lambda name: _addresses.get().static(name),
        imported_by=imported_by,
        pip_paths=_pip_paths(),
        pip_patterns=pip_patterns(),
    )
    return environment


def _own_names(codes: tuple[str, ...]) -> dict[str, str]:
    """What each language calls itself."""
    return {code: (Locale.parse(code).language_name or code).capitalize() for code in codes}


def _pip_paths() -> list[str]:
    """For each number, its pips as one SVG path."""
    return [
        "".join(_circle(x, y, pattern["radius"]) for x, y in pattern["centres"])
        for pattern in pip_patterns()
    ]


def _circle(x: float, y: float, radius: float) -> str:
    arc = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius:.3f} {y}{arc} {2 * radius} 0{arc} {-2 * radius} 0"
