from contextlib import ExitStack

import pytest

from tests.server.inside import serving
from tests.server.postgres import Postgres


@pytest.fixture(autouse=True)
def _seeded(seeded_deals):
    """For the servers in this process. Fixtures of a wider scope see real secrets."""


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(autouse=True)
def backend(request):
    """`on_both_databases` sets it."""
    return getattr(request, "param", "sqlite")


@pytest.fixture
def database(request, backend):
    """The address of a new PostgreSQL database, or None for SQLite."""
    if backend != "postgres":
        yield None
        return
    postgres = request.getfixturevalue("postgres")
    yield (url := postgres.new_database())
    postgres.drop_database(url)


@pytest.fixture(scope="session")
def http(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data"), unknown_tables_per_minute=100_000) as client:
        yield client


@pytest.fixture
def serve(tmp_path, database):
    """Start a server with settings of the test's own."""
    with ExitStack() as servers:
        yield lambda **settings: servers.enter_context(serving(tmp_path, database, **settings))


@pytest.fixture(scope="session")
def postgres_http(tmp_path_factory, postgres):
    data = tmp_path_factory.mktemp("data")
    with serving(data, postgres.new_database(), unknown_tables_per_minute=100_000) as client:
        yield client
