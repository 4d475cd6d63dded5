"""Writes the site as plain files, for any static host and any path. `make site` runs this."""

from __future__ import annotations

import argparse
import gzip
import hashlib
import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from bonepile.i18n import ENGLISH, language, languages, speaking
from bonepile.offline.runtime import PYODIDE, WORK, runtime_files
from bonepile.present.words import GAME_CARDS
from bonepile.server.settings import DEFAULT_PACE
from bonepile.site import assets
from bonepile.site.addresses import Addresses, language_folder
from bonepile.site.gallery import game_picture
from bonepile.site.pages import all_pages, play
from bonepile.site.rendering import render

SERVICE_WORKER = "service-worker.js"


def site_files(
    pyodide: Path, work: Path, *, server: str | None, pace: float, is_compiled: bool
) -> dict[str, bytes]:
    files, runtime = runtime_files(pyodide, work, is_compiled)
    files |= dict(_assets())
    for code in languages():
        with speaking(code):
            files |= dict(_pages(runtime | {"pace": pace}, server))
    # Each page names the release, so that the service worker can tell one that is of another.
    release = hashlib.sha256(b"".join(files.values())).hexdigest()[:16]
    for path in files:
        if path.endswith(".html"):
            files[path] = files[path].replace(
                b"<html ", f'<html data-release="{release}" '.encode()
            )
    paths = json.dumps([path.removesuffix("index.html") for path in files])
    script = Path(__file__).with_name(SERVICE_WORKER).read_text(encoding="utf-8")
    files[SERVICE_WORKER] = (
        f'const RELEASE = "{release}";\nconst PATHS = {paths};\n{script}'.encode()
    )
    return files


def write(files: dict[str, bytes], folder: Path) -> None:
    """Replaces an earlier build, but never a folder that holds anything else."""
    if folder.exists() and any(folder.iterdir()):
        if not ((folder / SERVICE_WORKER).exists() and (folder / "runtime").exists()):
            raise FileExistsError(f"{folder} holds other files. Name a new or an empty folder.")
        for name in {path.partition("/")[0] for path in files}:
            if (folder / name).is_dir():
                shutil.rmtree(folder / name)
    for path, content in sorted(files.items(), key=lambda file: file[0] != SERVICE_WORKER):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def _assets() -> Iterator[tuple[str, bytes]]:
    for path in sorted(assets.FOLDER.rglob("*")):
        if path.is_file() and path.suffix != ".ts":
            name = path.relative_to(assets.FOLDER).as_posix()
            yield f"{assets.static_root()[1:]}/{name}", path.read_bytes()
    for game in GAME_CARDS:
        yield f"pictures/{game}.svg", game_picture(game).encode()
    yield "manifest.webmanifest", json.dumps(assets.manifest()).encode()


def _pages(runtime: dict[str, object], server: str | None) -> Iterator[tuple[str, bytes]]:
    if language() != ENGLISH:
        path, script = assets.messages_script(language())
        yield path[1:], script
    for path, page in (all_pages() | play.pages_with_no_server(server)).items():
        if path.startswith("/puzzle/"):
            continue  # /puzzle/?id=N serves for them all.
        folder = f"{language_folder(language())}{path}".rstrip("/")
        root = "/".join([".."] * folder.count("/")) or "."
        text = render(page(), path, Addresses(root, runtime))
        yield f"{folder}/index.html"[1:], text.encode()


def main() -> None:
    parser = argparse.ArgumentParser("make site", description=__doc__)
    parser.add_argument("--output", type=Path, default=Path("dist/site"))
    parser.add_argument("--server", metavar="URL", help="a Bonepile server to send friends to")
    parser.add_argument("--pace", type=float, default=DEFAULT_PACE, help="seconds for a bot's move")
    parser.add_argument("--interpreted", action="store_true", help="do not compile the engine")
    parser.add_argument("--pyodide", type=Path, default=PYODIDE)
    parser.add_argument("--work", type=Path, default=WORK, help="kept between builds")
    args = parser.parse_args()
    if args.server and not args.server.startswith(("http://", "https://")):
        parser.error("--server must begin with https:// or http://")
    if not (shutil.which("node") and (args.pyodide / "pyodide.mjs").exists()):
        parser.error(f"this needs Node.js, and npm's pyodide package in {args.pyodide}")
    is_compiled = not args.interpreted and shutil.which("micromamba") is not None
    if not (is_compiled or args.interpreted):
        print("With no micromamba the engine is not compiled, so the bots and the coach see less.")
    try:
        files = site_files(
            args.pyodide, args.work, server=args.server, pace=args.pace, is_compiled=is_compiled
        )
        write(files, args.output)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The site was not built: {error}")
    size = sum(len(gzip.compress(content, 6)) for content in files.values())
    print(f"Wrote {len(files)} files to {args.output}: {size / 1e6:.1f} MB compressed.")


if __name__ == "__main__":
    main()
