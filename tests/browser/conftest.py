import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import DESKTOP, LAUNCH_FLAGS, PHONE, Visitor
from tests.browser.static_site import StaticHost, StaticVisitor, build
from tests.server.process import ServerProcess
from tests.tools import chromium_path

# What one person does on one device. With --static these run against the site that has no server.
SOLO = (
    "coach keyboard lesson matches new_game real_table regional_games score_pad shared_device "
    "table touch"
)


def pytest_collection_modifyitems(config, items):
    if config.getoption("--static"):
        items[:] = [
            item
            for item in items
            if item.path.stem.removeprefix("test_") in SOLO.split()
            and not item.get_closest_marker("needs_server")
        ]


# Playwright keeps an event loop running, which would break other folders' asyncio tests if it
# outlived the module.
@pytest.fixture(scope="module")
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
def site(request, tmp_path_factory, pseudo):
    if request.config.getoption("--static"):
        with StaticHost(request.getfixturevalue("static_folder")) as host:
            yield host
        return
    with ServerProcess(tmp_path_factory.mktemp("site"), limits={"away_seconds": 1}) as server:
        yield server


@pytest.fixture
def visit(browser, site):
    """Makes visitors. Any error in their consoles fails the test."""
    visitors = []

    def visit(server=site, **options):
        kind = StaticVisitor if isinstance(server, StaticHost) else Visitor
        visitors.append(kind(browser, server.url, **options))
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
