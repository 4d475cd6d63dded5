"""The style sheets, scripts, fonts and icons."""

from __future__ import annotations

import hashlib
import json
import posixpath
import re
from functools import cache
from pathlib import Path

from bonepile.i18n.catalogues import for_scripts

FOLDER = Path(__file__).with_name("static")
_IMPORT = re.compile(r'^(?:import|\}) (?:.* )?"(\.[^"]+)";', re.MULTILINE)


@cache
def static_root() -> str:
    """Where they are served. It changes when they do, so that browsers may keep them for ever."""
    files = sorted(path for path in FOLDER.rglob("*") if path.is_file())
    return f"/static/{hashlib.sha256(b''.join(map(Path.read_bytes, files))).hexdigest()[:10]}"


@cache
def messages_script(language: str) -> tuple[str, bytes]:
    """The path and the text of the script that gives js/site/i18n.js a language's messages."""
    catalogue = json.dumps(for_scripts(language), separators=(",", ":"))
    script = f"globalThis.bonepileMessages = {catalogue};\n".encode()
    return f"/static/messages/{language}/{hashlib.sha256(script).hexdigest()[:10]}.js", script


@cache
def imported_by(*scripts: str) -> list[str]:
    """Every module that these import, however indirectly, so that a page asks for all at once."""
    found = list(scripts)
    for script in found:
        for relative in _IMPORT.findall((FOLDER / script).read_text(encoding="utf-8")):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(script), relative))
            if path not in found:
                found.append(path)
    return found[len(scripts) :]


def manifest() -> dict[str, object]:
    """What a phone needs to put the site on its home screen. It is served at the site's root."""
    icons = [
        {
            "src": f".{static_root()}/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    return {
        "name": "Bonepile",
        "start_url": ".",
        "display": "standalone",
        "background_color": "#17493f",
        "theme_color": "#17493f",
        "icons": icons,
    }
