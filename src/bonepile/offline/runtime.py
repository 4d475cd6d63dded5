"""Gathers what a browser needs to run Bonepile's Python: Pyodide, and one bundle of modules."""

from __future__ import annotations

import gzip
import hashlib
import json
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

import babel

from bonepile.i18n import languages
from bonepile.i18n.catalogues import compiled

PACKAGE = Path(__file__).parents[1]
PYODIDE, WORK = Path("node_modules/pyodide"), Path("build/site")

_EMSCRIPTEN = "emscripten=4.0.9"
_LIBRARIES = (
    "annotated-types",
    "babel",
    "librt",
    "mypy-extensions",
    "pydantic",
    "pydantic-core",
    "typing-extensions",
    "typing-inspection",
)
_NOT_IN_A_BROWSER = (
    *(f"bonepile/{name}/" for name in ("cli", "client", "lab", "learn", "server", "i18n/locales")),
    *(f"bonepile/site/{name}/" for name in ("pages", "static", "templates")),
    *(f"babel/{name}/" for name in ("locale-data", "messages")),
    *(f"bonepile/offline/{name}" for name in ("build", "compile", "pack", "runtime", "service-")),
    "pydantic/v1/",
)
# Not every host knows that .mjs is a script.
_PYODIDE_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}


def runtime_files(
    pyodide: Path, work: Path, is_compiled: bool
) -> tuple[dict[str, bytes], dict[str, object]]:
    """The files by their paths, which change when they do; and what tells the worker of them."""
    info = _info(pyodide)
    stage = work / "stage"
    shutil.rmtree(stage, ignore_errors=True)
    native = _compiled_engine(pyodide, info, work) if is_compiled else {}
    for name, content in (dict(_sources(pyodide, work)) | native).items():
        is_replaced = name.removesuffix(".py") + ".so" in native
        if is_replaced or name.endswith((".pyi", ".pyc")) or ".dist-info/" in name:
            continue
        (stage / name).parent.mkdir(parents=True, exist_ok=True)
        (stage / name).write_bytes(content)
    packer = Path(__file__).with_name("pack.mjs")
    subprocess.run(["node", packer, pyodide.resolve(), work.resolve()], check=True)

    files = {name: (pyodide / source).read_bytes() for source, name in _PYODIDE_FILES.items()}
    files["python_stdlib.zip"] = (work / "python_stdlib.zip").read_bytes()
    engine = f"runtime/{_digest(b''.join(files.values()))}/"
    bundle = _bundle(work / "packed")
    modules = f"runtime/{_digest(bundle)}.bin"
    files = {engine + name: content for name, content in files.items()} | {modules: bundle}
    size = sum(len(content) for name, content in files.items() if not name.endswith(".js"))
    return files, {"pyodide": engine, "modules": modules, "info": info, "bytes": size}


def _sources(pyodide: Path, work: Path) -> Iterator[tuple[str, bytes]]:
    for wheel in wheels(pyodide, work):
        with zipfile.ZipFile(wheel) as archive:
            for name in archive.namelist():
                if not name.startswith(_NOT_IN_A_BROWSER) and not name.endswith("/"):
                    yield name, archive.read(name)
    for path in sorted(PACKAGE.rglob("*")):
        name = path.relative_to(PACKAGE.parent).as_posix()
        is_native = path.suffix in (".so", ".pyd")
        if path.is_file() and not is_native and not name.startswith(_NOT_IN_A_BROWSER):
            yield name, path.read_bytes()
    for code in ("root", *languages()):
        name = f"babel/locale-data/{code}.dat"
        yield name, (Path(babel.__file__).parents[1] / name).read_bytes()
    for code in languages()[1:]:
        yield f"bonepile/i18n/locales/{code}.mo", compiled(code)


def _compiled_engine(pyodide: Path, info: dict[str, str], work: Path) -> dict[str, bytes]:
    python = "python=" + info["python"].rpartition(".")[0]
    packages = [f"{name}=={metadata.version(name)}" for name in ("mypy", "librt", "setuptools")]
    tools, output = work.resolve() / "toolchain", work.resolve() / "engine"
    stamp, wanted = tools / "installed", repr((python, _EMSCRIPTEN, packages))
    if not stamp.exists() or stamp.read_text("utf-8") != wanted:
        create = ["micromamba", "create", "-qy", f"--prefix={tools}", "--channel=conda-forge"]
        subprocess.run([*create, python, _EMSCRIPTEN], check=True)
        subprocess.run([tools / "bin/python", "-m", "pip", "install", "-q", *packages], check=True)
        stamp.write_text(wanted, "utf-8")
    script = Path(__file__).with_name("compile_engine.py")
    folders = PACKAGE.parents[1], pyodide.resolve(), output
    subprocess.run([tools / "bin/python", "-I", script, *folders], check=True)
    paths = (output / "out").rglob("*.so")
    return {path.relative_to(output / "out").as_posix(): path.read_bytes() for path in paths}


def wheels(pyodide: Path, work: Path) -> list[Path]:
    """The versions that are installed here, as built for WebAssembly."""
    info = _info(pyodide)
    wanted = [f"{name}=={metadata.version(name)}" for name in _LIBRARIES]
    folder = work / f"wheels-{_digest(repr((info, wanted)).encode())}"
    if len(list(folder.glob("*.whl"))) < len(wanted):
        command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", *wanted]
        command += ["--disable-pip-version-check", "--only-binary=:all:", f"--dest={folder}"]
        command += [f"--python-version={info['python']}"]
        command += [f"--platform=pyemscripten_{info['abi_version']}_wasm32"]
        subprocess.run(command, check=True)
    return sorted(folder.glob("*.whl"))


def _info(pyodide: Path) -> dict[str, str]:
    """Pyodide's version of Python, and its platform."""
    return dict(json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"])


def _bundle(folder: Path) -> bytes:
    """A line of JSON with each file's name and length, and then the files, all gzipped."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    index = json.dumps([(name, len(content)) for name, content in files.items()])
    return gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), mtime=0)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:10]
