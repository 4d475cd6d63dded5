"""Bonepile installs in a new environment and runs from outside the checkout.

The quick form compiles once. `make test-full` adds the other routes and the newest Python.
"""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

import bonepile
from tests.tools import ROOT, program, require

NEWEST_PYTHON = "3.13"
NO_COMPILER = {"CC": "no-such-compiler"}
PATIENCE = 120
MOST_LINKS = 40


def run(*command, cwd=None, env=None):
    done = subprocess.run(
        command,
        cwd=cwd,
        env=os.environ | (env or {}),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=900,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done


@pytest.fixture
def source(tmp_path):
    """The work tree as it stands, committed to a repository of its own."""
    git, folder = program("git"), tmp_path / "source"
    listing = run(git, "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listing.stdout.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for step in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Snapshot"]):
        run(git, *step, cwd=folder)
    return folder


def newest_python():
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    found = sorted(pyenv.glob(f"versions/{NEWEST_PYTHON}.*/bin/python"))
    return found[-1] if found else program(f"python{NEWEST_PYTHON}")


def package_of(source, route):
    if route == "git":
        return f"git+{source.as_uri()}"
    run(sys.executable, "-m", "build", f"--{route}", "--no-isolation", cwd=source)
    [built] = (source / "dist").iterdir()
    return built


def install(package, python, folder, env):
    """Returns the folder of the new environment's programs."""
    run(python, "-m", "venv", "--without-pip", folder)
    pip = (sys.executable, "-m", "pip", "--python", folder, "install", "--no-compile")
    run(*pip, "--no-cache-dir", "--constraint", ROOT / "constraints.txt", package, env=env)
    return folder / ("Scripts" if os.name == "nt" else "bin")


@contextmanager
def site(command, home):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    arguments = [command, "serve", "--no-browser", "--port", str(port), "--data", home / "site"]
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False)
    with subprocess.Popen(arguments, cwd=home) as server, client:
        try:
            wait_until(lambda: server.poll() is not None or client.get("/healthz").is_success)
            yield client
        finally:
            server.terminate()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if condition():
                return
        time.sleep(0.05)
    pytest.fail("The site did not get there in time.")


def check_pages(client):
    home = client.get("/").raise_for_status().text
    links = sorted(set(re.findall(r'(?:href|src)="(/[^/"#][^"#]*)', home)))
    assert "Matador" in home
    assert {".css", ".js"} <= {Path(link.partition("?")[0]).suffix for link in links}
    for link in links[:MOST_LINKS]:
        assert client.get(link, follow_redirects=True).raise_for_status().content


def check_that_a_bot_moves(client):
    """Bots think in other processes, which must find the installed package too."""
    wanted = {"game": "draw", "rules": {}, "seats": ["human", "heavy"], "name": "North"}
    seat = client.post("/api/tables", json=wanted).raise_for_status().json()
    table = f"/api/tables/{seat['id']}"
    client.headers["Authorization"] = f"Bearer {seat['token']}"
    client.post(f"{table}/ready", json={"hand": 0, "entropy": "any"}).raise_for_status()

    def has_moved():
        state = client.get(table).raise_for_status().json()
        for move in state["view"]["legal_moves"][:1]:
            client.post(f"{table}/moves", json={"version": state["version"], "move": move})
        return any(event["seat"] == 1 for event in state["view"]["history"])

    wait_until(has_moved)


def files_under(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.full)


@pytest.mark.parametrize(
    ("route", "form", "python"),
    [
        ("wheel", "compiled", "this"),
        ("git", "interpreted", "this"),
        slow("git", "compiled", "this"),
        slow("sdist", "compiled", "this"),
        slow("git", "compiled", "newest"),
        slow("sdist", "interpreted", "newest"),
    ],
)
def test_an_install_serves_the_site_and_plays_a_match(route, form, python, source, tmp_path):
    is_compiled = form == "compiled"
    require(bonepile.COMPILED or not is_compiled, "A C compiler")
    expected_files = files_under(source / "src" / "bonepile")
    programs = install(
        package_of(source, route),
        newest_python() if python == "newest" else sys.executable,
        tmp_path / "venv",
        {} if is_compiled else NO_COMPILER,
    )
    source.rename(tmp_path / "out-of-reach")
    home, command = tmp_path / "home", programs / "bonepile"
    home.mkdir()

    [package] = (tmp_path / "venv").glob("**/site-packages/bonepile")
    assert expected_files - files_under(package) == set()
    assert run(command, "--version", cwd=home).stdout.strip().endswith(f"({form})")

    bots = ("--seat", "heavy", "--seat", "random")
    played = run(command, "play", *bots, "--seed", "1", "--data", home / "games", cwd=home)
    assert re.search(r"wins?\b", played.stdout)
    assert played.stderr.count("running interpreted") == (0 if is_compiled else 1)

    with site(command, home) as client:
        check_pages(client)
        check_that_a_bot_moves(client)
