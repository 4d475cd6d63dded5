import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import DESKTOP, LAUNCH_FLAGS, PHONE, Visitor
from tests.server.process import ServerProcess
from tests.tools import chromium_path


# Playwright keeps an event loop running, which would break other folders' asyncio tests if it
# outlived the module.
@pytest.fixture(scope="module")
def browser():
    path = chromium_path()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=LAUNCH_FLAGS)


@pytest.fixture(scope="session")
def site(tmp_path_factory, pseudo):
    with ServerProcess(tmp_path_factory.mktemp("site"), limits={"away_seconds": 1}) as server:
        yield server


@pytest.fixture
def visit(browser, site):
    """Makes visitors. Any error in their consoles fails the test."""
    visitors = []

    def visit(server=site, **options):
        visitors.append(Visitor(browser, server.url, **options))
        return visitors[-1]

    yield visit
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        visitor.context.close()
    assert errors == []
    assert "Traceback" not in site.output


@pytest.fixture
def player(visit):
    return visit()


@pytest.fixture(
    params=[
        pytest.param((PHONE, "light"), id="phone-light"),
        pytest.param((DESKTOP, "dark"), id="desktop-dark", marks=pytest.mark.full),
    ]
)
def student(request, visit):
    """A visitor to the coach's pages."""
    size, theme = request.param
    return visit(size=size, color_scheme=theme, reduced_motion="reduce")
