"""How a page writes its links. site/static/js/site/addresses.js does the same for scripts."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass

from bonepile.i18n import ENGLISH, language, speaking
from bonepile.site.assets import static_root


@dataclass(frozen=True, slots=True)
class Addresses:
    root: str = ""
    """What comes before every path, such as "/dominoes" or "../.."."""
    runtime: Mapping[str, object] | None = None
    """For the static site, the addresses of Pyodide and of the bundled modules."""

    @property
    def is_static(self) -> bool:
        """On the static site each page is a folder's index.html, and each language has a folder."""
        return self.runtime is not None

    @property
    def base(self) -> str:
        return self.root + (language_folder(language()) if self.is_static else "")

    def page(self, path: str) -> str:
        """`path` is written as if the site were at the root, and may have a query or fragment."""
        if self.is_static:
            path = re.sub(r"^([^?#]*?)/?(?=[?#]|$)", r"\1/", path)
        return self.base + path

    def in_language(self, path: str, code: str) -> str:
        with speaking(code):
            return self.page(path) if self.is_static else f"?language={code}"

    def file(self, path: str) -> str:
        return self.root + path

    def static(self, name: str) -> str:
        return self.file(f"{static_root()}/{name}")


def language_folder(code: str) -> str:
    return "" if code == ENGLISH else f"/{code}"
