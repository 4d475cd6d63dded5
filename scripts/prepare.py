"""The Makefile's set-up, on the standard library alone. A step that is up to date does nothing.

python3 scripts/prepare.py build      .venv with Bonepile in it, compiled where that is possible
python3 scripts/prepare.py tools      the checkers and Chromium; in CI, nginx and PostgreSQL too
python3 scripts/prepare.py node       the packages in package.json
python3 scripts/prepare.py browsers   Firefox and WebKit with their drivers
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CONDA = VENV / "conda"
PACKAGE = ROOT / "src" / "bonepile"
# What setup.py compiles, and the modules whose types are built into the compiled ones.
WATCHED = (
    "engine/**/*.py",
    "bots/*/*.py",
    *(f"game/{name}.py" for name in ("hand", "deal", "move", "result", "tile")),
    *("game/board_parts.py", "game/view_dict.py", "i18n/message.py"),
    *("service/state.py", "tables/names.py"),
    "present/*.py",
    "present/layout/*.py",
    *(f"present/words/{name}.py" for name in ("commentary", "duties", "events", "places", "voice")),
)
REQUIREMENTS = (ROOT / "pyproject.toml", ROOT / "constraints.txt")
OLDEST_PYTHON = (3, 11)

CHROMIUM_NAMES = (
    "chromium-headless-shell",  # It has no windows or address bar to make, so tests run sooner.
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def succeeds(*command: str | Path, quiet: bool = False) -> bool:
    try:
        done = subprocess.run(command, cwd=ROOT, check=False, capture_output=quiet)
    except OSError:
        return False
    return done.returncode == 0


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def report_missing(message: str) -> None:
    """A person can go on with fewer checks. CI cannot."""
    if os.environ.get("CI"):
        sys.exit(f"{message} CI needs it.")
    say(message)


def fingerprint(files: Iterable[Path], *facts: object) -> str:
    """By content, since a deleted file or a restored one leaves no newer date behind."""
    digest = hashlib.sha256(repr((str(VENV.resolve()), facts)).encode())
    for path in sorted(files):
        digest.update(os.fsencode(path) + path.read_bytes())
    return digest.hexdigest()


def is_current(step: str, state: str) -> bool:
    stamp = VENV / f".{step}"
    return stamp.exists() and stamp.read_text(encoding="ascii") == state


def mark(step: str, state: str) -> None:
    (VENV / f".{step}").write_text(state, encoding="ascii")


def pyproject() -> dict[str, Any]:
    import tomllib  # Not at the top, so that an older Python gets as far as our message.

    return tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def pip_install(*arguments: str) -> None:
    options = ("--quiet", "--disable-pip-version-check", "--constraint", "constraints.txt")
    if not succeeds(PYTHON, "-m", "pip", "install", *options, *arguments):
        sys.exit("Set-up stopped, because pip failed. Its reason is above.")


def make_venv() -> None:
    # A virtual environment breaks when its folder moves or its Python is removed.
    if PYTHON.exists() and is_current("created", fingerprint(())):
        return
    say("Creating .venv")
    clear_if_ours = ["--clear"] if (VENV / ".created").exists() else []
    if not succeeds(sys.executable, "-m", "venv", *clear_if_ours, VENV):
        sys.exit("Python could not create .venv. On Debian and Ubuntu, install python3-venv.")
    mark("created", fingerprint(()))


def compiled_files() -> list[Path]:
    return sorted(path for suffix in ("so", "pyd") for path in PACKAGE.parent.rglob(f"*.{suffix}"))


def remove_compiled_files() -> None:
    for path in compiled_files():
        path.unlink()


def watched_sources() -> list[Path]:
    return [path for pattern in WATCHED for path in PACKAGE.glob(pattern)]


def build_state() -> str:
    compiler = (os.environ.get("CC") or sysconfig.get_config_var("CC") or "cl").split()[0]
    return fingerprint(
        [*REQUIREMENTS, ROOT / "setup.py", *watched_sources()],
        shutil.which(compiler),
        [str(path) for path in compiled_files()],
    )


def build() -> None:
    make_venv()
    if not is_current("built", build_state()):
        say("Installing Bonepile and compiling its engine, which takes a minute or two")
        # Compiled files lie beside their source and win over it, so they go first: whatever
        # fails after this, none is left to hide an edit.
        mark("built", "")
        remove_compiled_files()
        pip_install(*pyproject()["build-system"]["requires"])
        pip_install("--no-build-isolation", "--editable", ".")
        if not succeeds(PYTHON, "-c", "import bonepile", quiet=True):
            remove_compiled_files()  # Half a build cannot be imported, but the source can.
        mark("built", build_state())
    # pip does this for an ordinary install. Without it, PYTHONDONTWRITEBYTECODE slows every start.
    succeeds(PYTHON, "-m", "compileall", "-q", PACKAGE, quiet=True)
    if os.environ.get("CI") and not compiled_files():
        sys.exit("The engine did not compile, and CI needs it. `pip install -v .` shows why.")


def install_system_packages(*names: str) -> None:
    """With apt, and only where that needs no password."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    apt = ("apt-get", "-qq") if is_root else ("sudo", "-n", "apt-get", "-qq")
    if shutil.which("apt-get") and succeeds(*apt, "update", quiet=True):
        say(f"Installing {' and '.join(names)} with apt")
        succeeds(*apt, "install", "--yes", "--no-install-recommends", *names, quiet=True)


def find_program(name: str) -> str | None:
    folders = [*os.get_exec_path(), "/usr/sbin", str(CONDA / "bin")]
    return shutil.which(name, path=os.pathsep.join(folders))


def find_chromium() -> str | None:
    """The browser named by CHROMIUM, or else the system's, or else Playwright's own."""
    if chosen := os.environ.get("CHROMIUM"):
        return shutil.which(chosen)
    for name in CHROMIUM_NAMES:
        if found := shutil.which(name):
            return found
    ask = (
        "from playwright.sync_api import sync_playwright\n"
        "with sync_playwright() as playwright: print(playwright.chromium.executable_path)"
    )
    answer = subprocess.run([PYTHON, "-c", ask], capture_output=True, text=True, check=False)
    return shutil.which(answer.stdout.strip())


def install_chromium() -> None:
    if not find_chromium():
        install_system_packages("chromium-headless-shell")
    if not find_chromium():
        install_system_packages("chromium")
    if not find_chromium():
        succeeds(PYTHON, "-m", "playwright", "install", "chromium")
    if not find_chromium():
        report_missing(
            "Chromium is missing, so the browser tests cannot run. "
            "Install it, or name it in the variable CHROMIUM."
        )


def install_node_packages() -> None:
    if not shutil.which("npm"):
        install_system_packages("nodejs", "npm")
    npm = shutil.which("npm")
    state = fingerprint([ROOT / "package.json"])
    if npm is None:
        report_missing(
            "Node.js with npm is missing, so the browser code cannot be checked "
            "and the static site cannot be built."
        )
    elif not (is_current("checkers", state) and (ROOT / "node_modules").exists()):
        if not succeeds(npm, "install"):
            sys.exit("Set-up stopped, because npm failed. Its reason is above.")
        mark("checkers", state)


def download_browser_wheels() -> None:
    """For the tests of the static site."""
    download = "from bonepile.offline import runtime as it; it.wheels(it.PYODIDE, it.WORK)"
    if (ROOT / "node_modules/pyodide").exists() and not succeeds(PYTHON, "-c", download):
        report_missing("The static site's libraries are missing, so it cannot be tested.")


def find_postgres() -> str | None:
    """The folder of PostgreSQL's server programs, which Debian keeps off the PATH."""
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    found = shutil.which("initdb", path=os.pathsep.join([*os.get_exec_path(), *debian]))
    return found and str(Path(found).resolve().parent)


def install_servers() -> None:
    """apt starts these as services of the machine, so only CI is given them unasked."""
    for package, find, tests in (
        ("nginx", partial(find_program, "nginx"), "behind a reverse proxy"),
        ("openssl", partial(find_program, "openssl"), "behind a reverse proxy"),
        ("postgresql", find_postgres, "of several servers"),
    ):
        if os.environ.get("CI") and not find():
            install_system_packages(package)
        if not find():
            report_missing(f"{package} is not installed, so the tests {tests} cannot run.")


def tools() -> None:
    make_venv()
    if not is_current("tools", fingerprint(REQUIREMENTS)):
        say("Installing the test tools")
        extras = pyproject()["project"]["optional-dependencies"]
        pip_install(*(requirement for extra in extras.values() for requirement in extra))
        mark("tools", fingerprint(REQUIREMENTS))
    install_node_packages()
    download_browser_wheels()
    install_chromium()
    install_servers()


def other_browsers() -> None:
    """Debian has no geckodriver, so that comes from conda-forge, into .venv."""
    programs = {
        "firefox-esr": "firefox-esr",
        "WebKitWebDriver": "webkit2gtk-driver",
        "Xvfb": "xvfb",
    }
    if wanted := [package for name, package in programs.items() if not shutil.which(name)]:
        install_system_packages(*wanted)
    if not find_program("geckodriver"):
        succeeds("micromamba", "create", "-qy", "-p", CONDA, "-c", "conda-forge", "geckodriver")
    for name in (*programs, "geckodriver"):
        if not find_program(name):
            report_missing(f"{name} is missing, so the tests in Firefox or WebKit cannot run.")


def main() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Bonepile needs Python 3.11 or later. Name one like this: make PYTHON=python3.11")
    steps = {
        "build": build,
        "tools": tools,
        "node": install_node_packages,
        "browsers": other_browsers,
    }
    if len(sys.argv) != 2 or sys.argv[1] not in steps:
        sys.exit(__doc__)
    steps[sys.argv[1]]()


if __name__ == "__main__":
    main()
