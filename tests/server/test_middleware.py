"""What every request passes through, and requests that say too much or too little."""

import json
import socket
from contextlib import ExitStack
from http.client import HTTPResponse

import pytest
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from bonepile.server.addresses import with_mapped_forms
from tests.pseudo import PSEUDO, untranslated
from tests.server.client import refusal
from tests.server.process import PATIENCE

CREATE = b"POST /api/tables HTTP/1.1\r\nHost: here\r\n"


@pytest.fixture
def dial():
    with ExitStack() as lines:

        def connect(http, data):
            address = http.base_url.host, http.base_url.port
            line = lines.enter_context(socket.create_connection(address, PATIENCE))
            line.sendall(data)
            answer = HTTPResponse(line)
            answer.begin()
            return answer.status, answer.read(), line

        yield connect


def test_a_body_that_is_never_finished_is_cut_off(serve, dial):
    status, body, line = dial(serve(request_seconds=0.2), CREATE + b"Content-Length: 2\r\n\r\n{")
    assert (status, json.loads(body)["code"], line.recv(1)) == (408, "too-slow", b"")


def test_long_headers_are_refused_whether_or_not_they_end(serve, dial):
    http = serve(header_bytes=300)
    assert refusal(http.get("/healthz", headers={"Pad": "x" * 300})) == (431, "headers-too-large")
    assert dial(http, CREATE + b"Pad: " + b"x" * 300)[0] == 400
    assert http.post("/api/tables", content=b"{}".ljust(999)).is_success


def test_a_request_that_offers_http2_keeps_its_body(http, dial):
    body = b'{"seats": ["heavy", "human"]}'
    offer = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: \r\n"
    request = CREATE + offer + b"Content-Length: %d\r\n\r\n%b" % (len(body), body)
    assert json.loads(dial(http, request)[1])["seat"] == 1


@pytest.mark.parametrize("path", ["/", "/healthz", "/learn", "/api/games", "/nowhere"])
def test_head_is_answered_as_get_without_the_body(http, path):
    got, head = http.get(path), http.head(path)
    assert (head.status_code, head.content) == (got.status_code, b"")
    assert head.headers["content-length"] == got.headers["content-length"]


@pytest.mark.parametrize(
    ("query", "cookie", "header", "is_pseudo"),
    [
        ("", "", "", False),
        ("", "", f"xx, {PSEUDO};q=0.5", True),
        ("", "en", PSEUDO, False),
        ("", PSEUDO, "en", True),
        ("en", PSEUDO, PSEUDO, False),
        (PSEUDO, "en", "en", True),
    ],
)
def test_the_language_is_the_querys_then_the_cookies_then_the_browsers(
    http, pseudo, query, cookie, header, is_pseudo
):
    headers = {"Cookie": f"language={cookie}", "Accept-Language": header, "Origin": "null"}
    answer = http.post(f"/api/tables?language={query}", headers=headers)
    assert (not untranslated(answer.json()["message"], ["--public-url"])) == is_pseudo
    assert "Accept-Language, Cookie" in answer.headers["vary"]


def test_a_proxy_is_believed_in_the_form_that_a_listener_on_all_addresses_sees():
    trusted = ProxyHeadersMiddleware(
        None, with_mapped_forms("127.0.0.1, 10.1.0.0/16")
    ).trusted_hosts
    assert all(host in trusted for host in ("127.0.0.1", "::ffff:127.0.0.1", "::ffff:10.1.2.3"))
    assert "::ffff:10.2.0.1" not in trusted
    assert with_mapped_forms("*") == ["*"]
