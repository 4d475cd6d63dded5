"""From a template to a page."""

from __future__ import annotations

from functools import cache

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from bonepile.i18n import language
from bonepile.i18n.catalogues import for_scripts, translations
from bonepile.present.layout import pip_patterns
from bonepile.server.pages.assets import imported_by, static


def render(request: Request, template: str, status: int = 200, **context: object) -> HTMLResponse:
    page = _environment(language()).get_template(template).render(request=request, **context)
    return HTMLResponse(page, status, {"Cache-Control": "no-cache"})


@cache
def _environment(code: str) -> Environment:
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
    environment.install_gettext_translations(translations(code), newstyle=True)  # type: ignore[attr-defined]
    environment.globals.update(language=code, messages=for_scripts(code))
    environment.globals.update(
        static=static, imported_by=imported_by, pip_paths=_pip_paths(), pip_patterns=pip_patterns()
    )
    return environment


def _pip_paths() -> list[str]:
    """For each number, its pips as one SVG path."""
    return [
        "".join(_circle(x, y, pattern["radius"]) for x, y in pattern["centres"])
        for pattern in pip_patterns()
    ]


def _circle(x: float, y: float, radius: float) -> str:
    arc = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius:.3f} {y}{arc} {2 * radius} 0{arc} {-2 * radius} 0"
