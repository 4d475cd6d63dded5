"""Bonepile installs in a new environment and runs from outside the checkout.

The quick form compiles once, without optimising. `make test-full` tries every route on the oldest
and the newest Python, with and without a C compiler.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import sysconfig
import time
from contextlib import contextmanager, suppress
from itertools import product
from pathlib import Path

import httpx
import pytest

import bonepile
from tests.tools import ROOT, program, require

THIS_PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
QUICK = [("wheel", THIS_PYTHON, "no-compiler")]
MATRIX = list(product(("sdist", "wheel", "git"), ("3.11", "3.13"), ("compiler", "no-compiler")))
NO_COMPILER = {"CC": "no-such-compiler"}
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
# Without this, each start could compile all the dependencies again.
WRITES_BYTECODE = {"PYTHONDONTWRITEBYTECODE": ""}
NAME_BEYOND_ASCII = "Zoë"
PATIENCE = 120
MOST_LINKS = 40


def run(*command, cwd=None, env=None):
    done = subprocess.run(
        command,
        cwd=cwd,
        env=os.environ | WRITES_BYTECODE | (env or {}),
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


def interpreter(version):
    if version == THIS_PYTHON:
        return sys.executable
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    found = sorted(pyenv.glob(f"versions/{version}.*/bin/python"))
    return found[-1] if found else program(f"python{version}")


def pip(venv, *arguments, env=None):
    run(sys.executable, "-m", "pip", "--python", venv, *arguments, "--no-cache-dir", env=env)


def hasty_compiler(folder):
    """Optimising is most of the time that a build takes, and changes nothing that is packed."""
    if os.name == "nt":
        return {}
    compiler, script = os.getenv("CC") or sysconfig.get_config_var("CC"), folder / "hasty-cc"
    script.write_text(f'#!/bin/sh\nexec {compiler} "$@" -O0 -g0\n')
    script.chmod(0o755)
    return {"CC": str(script)}


def package_of(source, route, venv, env):
    """A wheel is built with a compiler, by the Python of the environment that it is for."""
    if route == "git":
        return f"git+{source.as_uri()}"
    if route == "wheel":
        pip(venv, "wheel", "--no-deps", "--wheel-dir", source / "dist", source, env=env)
    else:
        run(sys.executable, "-m", "build", "--sdist", "--no-isolation", cwd=source)
    [built] = (source / "dist").iterdir()
    return built


@contextmanager
def site(command, home):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    arguments = [command, "serve", "--no-browser", "--port", str(port), "--data", home / "site"]
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False)
    env = os.environ | WRITES_BYTECODE | ASCII_LOCALE
    with subprocess.Popen(arguments, cwd=home, env=env) as server, client:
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


def check_review_on_the_site(client, record):
    sent = client.post("/api/coach/record", content=record.read_bytes()).raise_for_status().json()
    assert sent["game"]["names"][0] == NAME_BEYOND_ASCII
    hand = sent["hands"][0]
    answer = client.post("/api/coach/review", json=sent["game"] | hand).raise_for_status()
    steps = json.loads(answer.text.splitlines()[-1])["review"]["steps"]
    assert [step["move"] for step in steps] == hand["moves"]


def check_puzzle(client):
    assert "Puzzle 1" in client.get("/puzzle/1").raise_for_status().text
    route = "/api/coach/puzzles/1"
    best, *others = client.post(route, json={}).raise_for_status().json()["candidates"]
    assert best["reasons"]
    assert best["chance"] > max(other["chance"] for other in others)
    guessed = client.post(route, json={"move": best["move"]}).raise_for_status().json()
    assert guessed["guess"] == best["move"] != guessed["obvious"]


def check_terminal(command, home, is_compiled):
    """Returns the record of the match that it played and reviewed."""

    def typed(*arguments, env=ASCII_LOCALE):
        return run(command, *arguments, cwd=home, env=env)

    form = "compiled" if is_compiled else "interpreted"
    assert typed("--version").stdout.strip().endswith(f"({form})")

    record, bots = home / "match.json", ("--seat", "club", "--seat", "random")
    played = typed("play", *bots, "--seed", "1", "--data", home / "games", "--record", record)
    assert re.search(r"wins?\b", played.stdout)
    assert played.stderr.count("running interpreted") == (0 if is_compiled else 1)

    renamed = json.loads(record.read_bytes()) | {"players": [NAME_BEYOND_ASCII, "South"]}
    record.write_text(json.dumps(renamed, ensure_ascii=False), encoding="utf-8")
    for locale, name in ((ASCII_LOCALE, "Zo?"), ({"PYTHONUTF8": "1"}, NAME_BEYOND_ASCII)):
        reviewed = typed("review", record, "--playouts", "20", env=locale).stdout
        assert "Luck of the deal" in reviewed
        assert name in reviewed
    return record


def files_under(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("route", "python", "machine"),
    QUICK + [pytest.param(*case, marks=pytest.mark.full) for case in MATRIX if case not in QUICK],
)
def test_an_install_runs_the_site_a_match_a_review_and_a_puzzle(
    route, python, machine, source, tmp_path
):
    is_compiled = route == "wheel" or machine == "compiler"
    require(bonepile.COMPILED or not is_compiled, "A C compiler")
    expected_files = files_under(source / "src" / "bonepile")
    venv, home = tmp_path / "venv", tmp_path / "home"
    run(interpreter(python), "-m", "venv", "--without-pip", venv)
    building = hasty_compiler(tmp_path) if (route, python, machine) in QUICK else {}
    wanted = ("--constraint", ROOT / "constraints.txt", package_of(source, route, venv, building))
    pip(venv, "install", "--no-compile", *wanted, env={} if machine == "compiler" else NO_COMPILER)
    source.rename(tmp_path / "out-of-reach")
    home.mkdir()

    [package] = venv.glob("**/site-packages/bonepile")
    assert expected_files - files_under(package) == set()

    command = venv / ("Scripts" if os.name == "nt" else "bin") / "bonepile"
    record = check_terminal(command, home, is_compiled)
    with site(command, home) as client:
        check_pages(client)
        check_review_on_the_site(client, record)
        check_puzzle(client)
        check_that_a_bot_moves(client)
