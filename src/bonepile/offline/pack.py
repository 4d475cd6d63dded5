"""Compiles stage/ into packed/. pack.mjs runs this in Pyodide, and mounts their folder as `WORK`.

Compiling source takes a browser most of its starting time. So Bonepile, its libraries and the parts
of the standard library that they import are shipped as bytecode. The rest of the standard library
stays as source, for whatever imports it later.
"""

import importlib
import marshal
import shutil
import sys
import zipfile
from importlib.util import MAGIC_NUMBER, source_hash
from pathlib import Path

WORK = Path("/work")
STAGE, PACKED, CACHE = WORK / "stage", WORK / "packed", WORK / "bytecode"
UNUSED = ("_pyrepl/", "multiprocessing/", "pydoc", "sqlite3/", "unittest/", "wsgiref/", "xml")
_HEADER = MAGIC_NUMBER + bytes(12)
_RECIPE = b"without docstrings or columns"


def place(name: str, content: bytes) -> None:
    if name.endswith(".py"):
        cached = CACHE / source_hash(_RECIPE + name.encode() + content).hex()
        if not cached.exists():
            code = compile(content, name, "exec", dont_inherit=True, optimize=2)
            cached.with_suffix(".new").write_bytes(_HEADER + marshal.dumps(code))
            cached.with_suffix(".new").replace(cached)
        name, content = f"{name}c", cached.read_bytes()
    (PACKED / name).parent.mkdir(parents=True, exist_ok=True)
    (PACKED / name).write_bytes(content)


def top_name(path: str) -> str:
    return path.partition("/")[0].removesuffix(".py")


def main() -> None:
    shutil.rmtree(PACKED, ignore_errors=True)
    CACHE.mkdir(exist_ok=True)
    for path in STAGE.rglob("*"):
        if path.is_file():
            place(str(path.relative_to(STAGE)), path.read_bytes())

    (library,) = (entry for entry in sys.path if entry.endswith(".zip"))
    sys.path.insert(0, str(PACKED))
    importlib.import_module("bonepile.offline.worker")
    i18n = importlib.import_module("bonepile.i18n")
    for code in i18n.languages():
        with i18n.speaking(code):
            # Babel imports more when it first writes a number. What is missing stops the build.
            str(i18n.msg("{most} and {last}", most=i18n.percent(0.5), last=i18n.decimal(1.5)))
    imported = {name.partition(".")[0] for name in sys.modules}
    with (
        zipfile.ZipFile(library) as whole,
        zipfile.ZipFile(WORK / "python_stdlib.zip", "w") as rest,
    ):
        for entry in whole.infolist():
            if entry.is_dir() or entry.filename.startswith(UNUSED):
                continue
            if top_name(entry.filename) in imported:
                place(entry.filename, whole.read(entry))
            else:
                rest.writestr(entry, whole.read(entry))


if __name__ == "__main__":
    main()
