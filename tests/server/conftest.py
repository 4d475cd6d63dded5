from contextlib import ExitStack

import pytest

from tests.server.inside import serving


@pytest.fixture(autouse=True)
def _seeded(seeded_deals):
    """For the servers in this process. Fixtures of a wider scope see real secrets."""


@pytest.fixture(scope="session")
def http(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data"), unknown_tables_per_minute=100_000) as client:
        yield client


@pytest.fixture
def serve(tmp_path):
    """Start a server with settings of the test's own."""
    with ExitStack() as servers:
        yield lambda **settings: servers.enter_context(serving(tmp_path, **settings))
