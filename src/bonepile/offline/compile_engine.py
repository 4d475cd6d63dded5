"""Compiles the engine's modules, as setup.py names them, for WebAssembly.

    TOOLCHAIN/bin/python -I compile_engine.py CHECKOUT PYODIDE_FOLDER WORK_FOLDER

mypyc writes C for the Python that runs it, so this runs in a Python of Pyodide's version, beside
Emscripten. The result is in WORK_FOLDER/out.
"""

import hashlib
import os
import re
import runpy
import shutil
import subprocess
import sys
import sysconfig
import zipimport
from pathlib import Path
from typing import Any
from unittest.mock import patch

TOOLS = Path(sys.prefix)


def extensions(checkout: Path) -> list[Any]:
    """The extension modules of setup.py's engine library. Running it writes their C."""
    shutil.rmtree("src", ignore_errors=True)
    shutil.copytree(checkout / "src", "src", ignore=shutil.ignore_patterns("*.so", "site"))
    sysconfig.get_config_vars()["SIZEOF_SIZE_T"] = 4  # mypyc takes the size of a word from here.
    with patch("setuptools.setup") as setup:
        runpy.run_path(str(checkout / "setup.py"))
    return [
        it for it in setup.call_args.kwargs["ext_modules"] if "_native" in Path(it.sources[0]).parts
    ]


def write_headers(pyodide: Path) -> None:
    """Copy this Python's headers, with Pyodide's build settings in place of its own."""
    library = zipimport.zipimporter(str(pyodide / "python_stdlib.zip"))
    module: dict[str, Any] = {}
    exec(library.get_code("_sysconfigdata__emscripten_wasm32-emscripten"), module)
    settings = module["build_time_vars"]
    shutil.copytree(sysconfig.get_path("include"), "include", dirs_exist_ok=True)
    config = Path("include/pyconfig.h")
    names = re.findall(r"^(?:/\* )?# ?(?:define|undef) (\w+)", config.read_text("utf-8"), re.M)
    numbers = {name: settings[name] for name in names if isinstance(settings.get(name), int)}
    lines = [f"#define {name} {value}" for name, value in numbers.items() if value]
    config.write_text("\n".join(["#pragma once", "#define _GNU_SOURCE 1", *lines, ""]), "utf-8")


def link(extension: Any) -> None:
    (sysroot,) = TOOLS.glob("lib/emscripten-*/cache/sysroot")
    output = Path("out", extension.name.replace(".", "/") + ".so")
    output.parent.mkdir(parents=True, exist_ok=True)
    target = ["--target=wasm32-unknown-emscripten", f"--sysroot={sysroot}", "-fPIC"]
    options = ["-O3", "-DNDEBUG", "-w", "-fvisibility=hidden", "-c", "-o", "module.o"]
    includes = [f"-I{folder}" for folder in ("include", *extension.include_dirs)]
    subprocess.run(
        [TOOLS / "bin/clang", *target, *options, *includes, *extension.sources], check=True
    )
    shared = ["-shared", "--experimental-pic", "--import-memory", "--export-dynamic"]
    shared += ["--unresolved-symbols=import-dynamic", "--strip-debug"]
    subprocess.run([TOOLS / "bin/wasm-ld", *shared, "module.o", "-o", output], check=True)


def main() -> None:
    checkout, pyodide, work = map(Path, sys.argv[1:])
    work.mkdir(exist_ok=True)
    os.chdir(work)
    modules = extensions(checkout)
    write_headers(pyodide)
    inputs = [*sorted(Path("build").rglob("*.[ch]")), Path("include/pyconfig.h"), Path(__file__)]
    state = hashlib.sha256(b"".join(map(Path.read_bytes, inputs))).hexdigest()
    stamp = Path("compiled")
    if not stamp.exists() or stamp.read_text("ascii") != state:
        stamp.unlink(missing_ok=True)
        shutil.rmtree("out", ignore_errors=True)
        for extension in modules:
            link(extension)
        stamp.write_text(state, "ascii")


if __name__ == "__main__":
    main()
