"""The site of plain files, in a sub-folder of a plain file server on loopback."""

from __future__ import annotations

import asyncio
import json
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import Browser, BrowserContext, Page, expect

from bonepile.offline.worker import Worker
from scripts.prepare import find_chromium
from tests.browser.driver import LAUNCH_FLAGS, Visitor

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

# A digest of each kept snapshot. A start that cannot restore one makes another, which differs.
SNAPSHOTS = """async () => {
  const name = (await caches.keys()).find((one) => one.includes("snapshot"));
  window.cache = await caches.open(name);
  const digest = async (kept) => crypto.subtle.digest("SHA-1", await kept.arrayBuffer());
  const digests = await Promise.all((await cache.matchAll()).map(digest));
  return digests.map((bytes) => new Uint8Array(bytes).join());
}"""

_REQUEST = """async (path) => {
  const chrome = document.querySelector("[src$='chrome.js']").src;
  return (await import(new URL("transport.js", chrome))).request(path);
}"""
# The manifest says where the scripts are, and is no page that would start Python.
_WRITE = """async ([root, changes]) => {
  const { icons } = await (await fetch(`${root}manifest.webmanifest`)).json();
  return (await import(new URL("js/offline/database.js", root + icons[0].src))).write(changes);
}"""


def build(host_folder: Path, *args: str) -> str:
    command = [sys.executable, "-m", "bonepile.offline.build", f"--output={host_folder / FOLDER}"]
    built = subprocess.run([*command, *args], cwd=ROOT, capture_output=True, text=True, check=False)
    assert built.returncode == 0, built.stderr
    return built.stdout


class EmptyDatabase:
    """Notes the one write that makes a table."""

    changes = ""

    async def read(self, key: str) -> str | None:
        return {key: text for key, _, text in json.loads(self.changes or "[]")}.get(key)

    async def list(self, prefix: str) -> str:
        return "{}"

    async def write(self, changes: str) -> str:
        assert not self.changes
        self.changes = changes
        return "done"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


class FileServer(ThreadingHTTPServer):
    request_queue_size = 128
    is_gone = False

    def verify_request(self, *_: Any) -> bool:
        return not self.is_gone

    def handle_error(self, *_: Any) -> None:
        """A page that is left hangs up on its downloads."""


class StaticHost:
    output = ""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._server = FileServer(("127.0.0.1", 0), partial(QuietHandler, directory=str(folder)))
        self.url = f"http://127.0.0.1:{self._server.server_port}/{FOLDER.replace(' ', '%20')}"

    def visitor(self, browser: Browser, **options: Any) -> StaticVisitor:
        """In a private window, which has never seen the site."""
        return StaticVisitor(browser, self.url, **options)

    def go_away(self) -> None:
        """Hang up on every request. The port stays taken, so nothing else can answer."""
        self._server.is_gone = True

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()


class VisitedHost(StaticHost):
    """It serves one visit, and goes away. Each visitor has a copy of the profile that made it."""

    def __init__(self, folder: Path, profiles: Path) -> None:
        super().__init__(folder)
        self._profiles = profiles

    def visitor(self, browser: Browser, **options: Any) -> StaticVisitor:
        original = self._profiles / "original"
        if not original.exists():
            first = StaticVisitor(browser, self.url, profile=original)
            first.keep_site()
            first.page.evaluate("localStorage.clear()")
            first.context.close()
            self.go_away()
        copy = Path(tempfile.mkdtemp(dir=self._profiles))
        shutil.copytree(original, copy, dirs_exist_ok=True)
        visitor = StaticVisitor(browser, self.url, profile=copy, offline=True, **options)
        visitor.context.on("close", lambda _: shutil.rmtree(copy, ignore_errors=True))
        return visitor


class StaticVisitor(Visitor):
    """Takes the same paths as a visitor to a server, and asks the page's worker in its place."""

    def __init__(
        self, browser: Browser, url: str, profile: Path | None = None, **options: Any
    ) -> None:
        self.profile = profile
        super().__init__(browser, url, **options)
        self._adapt(self.page)
        self.context.on("page", self._adapt)

    def _open(self, browser: Browser, **options: Any) -> BrowserContext:
        if self.profile is None:
            return super()._open(browser, **options)
        return browser.browser_type.launch_persistent_context(
            self.profile, executable_path=find_chromium(), args=LAUNCH_FLAGS, **options
        )

    def keep_site(self) -> None:
        self.page.goto("/")
        status = self.page.locator("#offline-status")
        expect(status).to_have_text("This site works with no network.")

    def _adapt(self, page: Page) -> None:
        plain_goto = page.goto

        def goto(path: str, **options: Any) -> Any:
            # Tests go to /healthz only to be at the site's origin.
            path = "/manifest.webmanifest" if path == "/healthz" else path
            if path.startswith("/"):
                path = self.url + re.sub(r"^/(t|puzzle)/(\w+)", r"/\1/?id=\2", path)
            return plain_goto(path, **options)

        page.goto = goto  # type: ignore[method-assign, assignment]

    def make_table(self, order: Mapping[str, object]) -> Any:
        """Natively, which saves a start of Python in the browser."""
        database, answers = EmptyDatabase(), []
        worker = Worker(database, lambda *answer: answers.append(answer), pace=0)
        making = worker.request(1, "POST", "/api/tables", memoryview(json.dumps(order).encode()))
        with ThreadPoolExecutor() as apart_from_playwrights_loop:
            apart_from_playwrights_loop.submit(asyncio.run, making).result()
        ((_, status, text),) = answers
        assert status == 200, text
        if self.page.url == "about:blank":
            self.page.goto("/healthz")
        assert self.page.evaluate(_WRITE, [f"{self.url}/", database.changes]) == "done"
        return json.loads(text)["id"]

    @property
    def table_id(self) -> str:
        return parse_qs(urlsplit(self.page.url).query)["id"][0]

    def state(self) -> Any:
        return self.page.evaluate(_REQUEST, f"/api/tables/{self.table_id}?words=true")
