"""The Makefile's set-up, with pip stood in for, so that builds can be made to fail."""

from itertools import chain

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from scripts import prepare


class Checkout:
    """Compiling copies the source, so a test can see which source a compiled file came from."""

    def __init__(self, root):
        self.source = root / "src" / "bonepile" / "engine" / "table.py"
        self.compiled = self.source.with_suffix(".so")
        self.compiler = "works"
        self.builds = 0

    def pip_install(self, *arguments):
        if "--editable" in arguments:
            self.builds += 1
            if self.compiler == "stops":
                raise SystemExit("pip failed")
            if self.compiler == "works":
                self.compiled.write_bytes(self.source.read_bytes())


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    fake = Checkout(tmp_path)
    fake.source.parent.mkdir(parents=True)
    fake.source.write_text("first")
    monkeypatch.delenv("CI", raising=False)
    for name, value in {
        "VENV": tmp_path,
        "PACKAGE": fake.source.parents[1],
        "make_venv": lambda: None,
        "pip_install": fake.pip_install,
        "succeeds": lambda *command, quiet=False: True,
    }.items():
        monkeypatch.setattr(prepare, name, value)
    prepare.build()
    return fake


def test_only_an_edit_or_a_lost_compiled_file_makes_a_new_build(checkout):
    prepare.build()
    assert checkout.builds == 1
    checkout.source.write_text("second")
    prepare.build()
    checkout.compiled.unlink()
    prepare.build()
    assert (checkout.builds, checkout.compiled.read_text()) == (3, "second")


def test_a_build_that_stops_leaves_no_stale_file_and_is_tried_again(checkout):
    checkout.source.write_text("second")
    checkout.compiler = "stops"
    for _ in range(2):
        with pytest.raises(SystemExit):
            prepare.build()
        assert not checkout.compiled.exists()


def test_without_a_compiler_a_person_goes_on_but_ci_stops(checkout, monkeypatch):
    checkout.source.write_text("second")
    checkout.compiler = "missing"
    prepare.build()
    assert not checkout.compiled.exists()
    monkeypatch.setenv("CI", "true")
    with pytest.raises(SystemExit, match="did not compile"):
        prepare.build()


@pytest.mark.parametrize(
    ("step", "name"), [("install_chromium", "Chromium"), ("install_node_packages", "Node.js")]
)
def test_a_tool_that_cannot_be_installed_is_named_and_stops_ci(
    checkout, monkeypatch, capsys, step, name
):
    monkeypatch.setattr(prepare.shutil, "which", lambda name: None)
    monkeypatch.setattr(prepare, "find_chromium", lambda: None)
    getattr(prepare, step)()
    assert name in capsys.readouterr().err
    monkeypatch.setenv("CI", "true")
    with pytest.raises(SystemExit, match=name):
        getattr(prepare, step)()


def test_everything_that_set_up_installs_is_pinned_within_its_declared_range():
    lines = (prepare.ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = [line.split("==") for line in lines if "==" in line]
    versions = {canonicalize_name(name): version for name, version in pins}
    declared = prepare.pyproject()
    for text in (
        *declared["build-system"]["requires"],
        *declared["project"]["dependencies"],
        *chain(*declared["project"]["optional-dependencies"].values()),
    ):
        wanted = Requirement(text)
        assert versions[canonicalize_name(wanted.name)] in wanted.specifier
