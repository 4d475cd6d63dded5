"""`import bonepile` costs a library user nothing that only the site or the terminal needs."""

import subprocess
import sys

LIST_NEW_MODULES = """
import sys
before = set(sys.modules)
import bonepile
print(*set(sys.modules) - before)
"""


def test_importing_the_library_loads_no_server_terminal_or_lab():
    command = [sys.executable, "-c", LIST_NEW_MODULES]
    loaded = set(subprocess.check_output(command, text=True).split())
    packages = {name.partition(".")[0] for name in loaded}
    assert packages - sys.stdlib_module_names <= {"bonepile", "librt", "mypy_extensions"}
    assert not packages & {"sqlite3", "asyncio", "multiprocessing"}
    assert not loaded & {f"bonepile.{layer}" for layer in ("cli", "server", "lab", "present")}
    assert "bonepile.game.match" in loaded
