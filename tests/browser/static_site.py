"""The site of plain files, in a sub-folder of a plain file server on loopback."""

from __future__ import annotations

import re
import subprocess
import sys
import threading
from collections.abc import Mapping
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import Browser, Page

from tests.browser.driver import Visitor

ROOT = Path(__file__).parents[2]
FOLDER = "some/sub folder"

# Starts Python on the page itself, from the files that the worker uses.
RUN_PYTHON = """async (source) => {
  const { loadPython } = await import(
    new URL("python.js", document.querySelector("[src$='offline/install.js']").src)
  );
  const runtime = JSON.parse(document.querySelector("#runtime").textContent);
  const root = new URL(document.documentElement.dataset.static, location.href).href;
  window.python ??= await loadPython(runtime, root);
  return python.runPython(source);
}"""

_REQUEST = """async ([path, body]) => {
  const chrome = document.querySelector("[src$='chrome.js']").src;
  return (await import(new URL("transport.js", chrome))).request(path, body ? { body } : {});
}"""


def build(host_folder: Path, *args: str) -> str:
    command = [sys.executable, "-m", "bonepile.offline.build", f"--output={host_folder / FOLDER}"]
    built = subprocess.run([*command, *args], cwd=ROOT, capture_output=True, text=True, check=False)
    assert built.returncode == 0, built.stderr
    return built.stdout


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


class StaticHost:
    output = ""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        handler = partial(QuietHandler, directory=str(folder))
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self._server.socket.listen(128)
        self.url = f"http://127.0.0.1:{self._server.server_port}/{FOLDER.replace(' ', '%20')}"

    def stop(self) -> None:
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


class StaticVisitor(Visitor):
    """Takes the same paths as a visitor to a server, and asks the page's worker in its place."""

    def __init__(self, browser: Browser, url: str, **options: Any) -> None:
        super().__init__(browser, url, **{"service_workers": "block", **options})
        self._adapt(self.page)
        self.context.on("page", self._adapt)

    def _adapt(self, page: Page) -> None:
        plain_goto = page.goto

        def goto(path: str, **options: Any) -> Any:
            # Tests go to /healthz only to be at the site's origin.
            path = "/join/" if path == "/healthz" else path
            if path.startswith("/"):
                path = self.url + re.sub(r"^/(t|puzzle)/(\w+)", r"/\1/?id=\2", path)
            return plain_goto(path, **options)

        page.goto = goto  # type: ignore[method-assign, assignment]

    def make_table(self, order: Mapping[str, object]) -> Any:
        if self.page.url == "about:blank":
            self.page.goto("/join/")
        return self.page.evaluate(_REQUEST, ["/api/tables", order])["id"]

    @property
    def table_id(self) -> str:
        return parse_qs(urlsplit(self.page.url).query)["id"][0]

    def state(self) -> Any:
        return self.page.evaluate(_REQUEST, [f"/api/tables/{self.table_id}?words=true", None])
