"""The docs are true: their code runs, their links lead somewhere, and the reference is whole."""

import ast
import doctest
import re
import shlex
import subprocess
import sys

import pytest
import typer

import bonepile
from bonepile.cli.language import take_language
from bonepile.cli.main import build_app
from tests.tools import ROOT

PACKAGE = ROOT / "src" / "bonepile"
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.MULTILINE | re.DOTALL)


def each_page_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@each_page_with("python")
def test_a_pages_programs_run_in_order(page, tmp_path):
    script = tmp_path / "example.py"
    script.write_text("\n".join(blocks(page, "python")), encoding="utf-8")
    subprocess.run([sys.executable, "-X", "utf8", script], cwd=tmp_path, check=True, timeout=300)


@each_page_with("pycon")
def test_a_pages_transcripts_give_what_they_show(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    transcript = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(transcript, {}, page.name, str(page), 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert outcome.attempted
    assert not outcome.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_within_the_repository_lead_to_a_file(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text_of(page), flags=re.DOTALL)
    targets = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_command_lines_that_are_shown_are_understood(page):
    shown = "".join(blocks(page, "sh") + blocks(page, "text"))
    for line in re.findall(r"(?m)^bonepile (.*?)(?:  .*)?$", shown):
        _, (name, *args) = take_language(shlex.split(line, comments=True))
        typer.main.get_command(build_app([name])).commands[name].make_context(name, args)


def test_the_reference_names_everything_public():
    reference = text_of(ROOT / "docs" / "library.md")
    assert [name for name in bonepile.__all__ if not re.search(rf"`{name}\b", reference)] == []


def test_the_rules_page_names_every_game_and_option():
    page = text_of(ROOT / "docs" / "rules.md")
    names = {name for game in bonepile.GAMES for name in (game, *bonepile.rules(game).options)}
    assert [name for name in sorted(names) if f"`{name}`" not in page] == []


def error_codes(path):
    """The codes in calls such as `RulesError(message, "bad-seat")`."""
    for node in ast.walk(ast.parse(text_of(path))):
        match node:
            case ast.Call(func=ast.Name(id=name), args=[_, ast.Constant(value=code)]):
                if name.endswith("Error") and name in bonepile.__all__:
                    yield code


def test_the_reference_lists_every_error_code_of_the_library():
    sources = [path for layer in ("game", "bots") for path in (PACKAGE / layer).rglob("*.py")]
    codes = {code for path in sources for code in error_codes(path)}
    reference = text_of(ROOT / "docs" / "library.md")
    assert "must-play" in codes
    assert [code for code in sorted(codes) if f"`{code}`" not in reference] == []
