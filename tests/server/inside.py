"""The real application on loopback, in a thread, for tests that must reach inside it."""

import threading
from contextlib import contextmanager
from http.cookiejar import CookieJar, DefaultCookiePolicy

import httpx
import pytest
import uvicorn

from bonepile.server import ports
from bonepile.server.app import create_app
from bonepile.server.launch import configuration
from bonepile.server.settings import Limits, Settings
from bonepile.server.storage.postgres import PostgresAddress
from tests.server.client import eventually
from tests.server.process import PATIENCE

on_both_databases = pytest.mark.parametrize("backend", ["sqlite", "postgres"], indirect=True)


def client_of(url, **options):
    # One client plays many people, so it keeps no cookies.
    options = {"cookies": CookieJar(DefaultCookiePolicy(allowed_domains=[]))} | options
    # Plain HTTP needs no certificates, and loading them is slow.
    return httpx.Client(
        base_url=url, timeout=PATIENCE, trust_env=False, **{"verify": False} | options
    )


@contextmanager
def serving(
    data, database=None, *, pace=0, public_url=None, network_url=None, metrics_token=None, **limits
):
    """An HTTP client, whose `registry` is the server's."""
    data.mkdir(exist_ok=True)
    address = database and PostgresAddress(database)
    settings = Settings(
        data, pace, Limits(**limits), public_url, network_url, address, metrics_token
    )
    app = create_app(settings)
    server = uvicorn.Server(configuration(app, settings))
    with ports.listen("127.0.0.1", [0]) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            eventually(lambda: server.started)
            with client_of(url) as http:
                http.registry = app.state.registry
                yield http
        finally:
            server.should_exit = True
            thread.join()
