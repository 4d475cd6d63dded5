"""How a page writes its links. site/static/js/site/addresses.js does the same for scripts."""

from __future__ import annotations

import re
from dataclasses import dataclass

from bonepile.site.assets import static_root


@dataclass(frozen=True, slots=True)
class Addresses:
    root: str = ""
    """What comes before every path, such as "/dominoes" or "../.."."""
    language_folder: str = ""
    """Such as "/es", where each language has its own copy of the pages."""
    is_static: bool = False
    """With no server, each page is the index.html of a folder."""

    @property
    def base(self) -> str:
        return self.root + self.language_folder

    def page(self, path: str) -> str:
        """`path` is written as if the site were at the root, and may have a query or fragment."""
        if self.is_static:
            path = re.sub(r"^([^?#]*?)/?(?=[?#]|$)", r"\1/", path)
        return self.base + path

    def file(self, path: str) -> str:
        return self.root + path

    def static(self, name: str) -> str:
        return self.file(f"{static_root()}/{name}")
