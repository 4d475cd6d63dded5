from contextlib import closing
from functools import partial

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import DESKTOP, LAUNCH_FLAGS, PHONE, Visitor
from tests.browser.pool import VisitorPool
from tests.browser.static_site import StaticHost, VisitedHost, build
from tests.server.process import ServerProcess
from tests.tools import chromium_path


def pytest_collection_modifyitems(config, items):
    """With --static, what one person does on one device runs against the site with no server."""
    if config.getoption("--static"):
        items[:] = [
            item
            for item in items
            if "visit" in item.fixturenames
            and "static_folder" not in item.fixturenames
            and not item.get_closest_marker("needs_server")
        ]


# Playwright keeps an event loop running, which would break other folders' asyncio tests if it
# outlived this folder's.
@pytest.fixture(scope="package")
def browser():
    path = chromium_path()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=LAUNCH_FLAGS)


@pytest.fixture(scope="session")
def static_folder(request, tmp_path_factory, pseudo):
    """The long form builds what `make site` does. The quick form leaves out the compiling."""
    folder = tmp_path_factory.mktemp("static")
    is_quick = "not full" in request.config.getoption("markexpr")
    build(folder, "--pace=0", *["--interpreted"] * is_quick)
    return folder


@pytest.fixture(scope="session")
def visited_host(static_folder, tmp_path_factory):
    with VisitedHost(static_folder, tmp_path_factory.mktemp("profiles")) as host:
        yield host


@pytest.fixture(scope="session")
def site(request, tmp_path_factory, pseudo):
    if request.config.getoption("--static"):
        yield request.getfixturevalue("visited_host")
        return
    with ServerProcess(tmp_path_factory.mktemp("site"), limits={"away_seconds": 1}) as server:
        yield server


@pytest.fixture(scope="package")
def pool(browser):
    with closing(VisitorPool()) as pool:
        yield pool


@pytest.fixture
def visit(browser, site, pool):
    """Makes visitors. Any error in their consoles fails the test."""
    visitors = []

    def visit(server=site, **options):
        is_static = isinstance(server, StaticHost)
        make = (
            partial(server.visitor, browser) if is_static else partial(Visitor, browser, server.url)
        )
        outlasts_the_test = isinstance(server, VisitedHost) if is_static else server is site
        if outlasts_the_test:
            visitors.append(pool.take((server, options), partial(make, **options)))
        else:
            visitors.append(make(**options))
        return visitors[-1]

    yield visit
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        pool.give_back(visitor)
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
