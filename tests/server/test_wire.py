"""Connections that say too much, too little or something other than HTTP."""

import json
import socket
from contextlib import ExitStack
from http.client import HTTPResponse

import pytest

from tests.server.client import Caller, dealt_pair, ok
from tests.server.process import PATIENCE

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: here\r\n"
CREATE = b"POST /api/tables HTTP/1.1\r\nHost: here\r\n"


@pytest.fixture
def dial():
    with ExitStack() as lines:

        def connect(http, data=b""):
            address = http.base_url.host, http.base_url.port
            line = lines.enter_context(socket.create_connection(address, PATIENCE))
            line.sendall(data)
            return line

        yield connect


def answer_on(line):
    answer = HTTPResponse(line)
    answer.begin()
    return answer.status, json.loads(answer.read())


def last_words(line):
    status, body = answer_on(line)
    assert body["message"]
    assert line.recv(1) == b""
    return status, body["code"]


def test_a_request_that_is_never_begun_or_never_finished_is_cut_off(serve, dial):
    http = serve(request_seconds=0.3)
    later = dial(http, HEALTH + b"\r\n")
    assert answer_on(later)[0] == 200
    later.sendall(HEALTH)
    starts = [b"", b"\r\n", b"GET /hea", HEALTH, CREATE + b"Content-Length: 2\r\n\r\n{"]
    for line in [later, *(dial(http, start) for start in starts)]:
        assert last_words(line) == (408, "too-slow")
    assert not http.lobby.rooms


def test_an_answered_request_whose_body_never_ends_is_cut_off_with_no_second_answer(serve, dial):
    line = dial(serve(request_seconds=0.3), HEALTH + b"Content-Length: 9\r\n\r\n")
    assert answer_on(line)[0] == 200
    assert line.recv(1) == b""


def test_the_deadline_spares_a_socket_and_a_connection_between_requests(serve, dial):
    http = serve(request_seconds=0.3)
    me, resting = Caller.create(http, "human", "human"), dial(http, HEALTH + b"\r\n")
    assert answer_on(resting)[0] == 200
    with me.live() as live:
        assert last_words(dial(http)) == (408, "too-slow")
        ok(me.act("chat", text="Still here"))
        live.when(lambda state: state["chat"])
    resting.sendall(HEALTH + b"\r\n")
    assert answer_on(resting)[0] == 200


def test_one_connection_too_many_closes_the_longest_unused_but_never_a_socket(serve, dial):
    http = serve(http_connections=2)
    with Caller.create(http, "human", "human").live() as live:
        live.next()
        used, silent = dial(http), dial(http)
        for _ in range(2):  # By the second answer, the server has seen both open.
            used.sendall(HEALTH + b"\r\n")
            assert answer_on(used)[0] == 200
        assert answer_on(dial(http, HEALTH + b"\r\n"))[0] == 200
        assert last_words(silent) == (503, "busy")
        used.sendall(HEALTH + b"\r\n")
        assert answer_on(used)[0] == 200
        live.socket.send("{}")
        assert "version" in live.next()


def test_headers_are_limited_for_each_request_and_a_body_does_not_count(serve, dial):
    http = serve(header_bytes=200)
    padded = (HEALTH + b"Padding: ").ljust(196, b"x")
    line = dial(http)
    for request in [
        padded + b"\r\n\r\n",
        CREATE + b"Content-Length: 999\r\n\r\n{}" + b" " * 997,
    ] * 2:
        line.sendall(request)
        assert answer_on(line)[0] == 200
    trailers = CREATE + b"Transfer-Encoding: chunked\r\n\r\n0\r\nPadding: " + b"x" * 400
    for request in (padded + b"x\r\n\r\n", b"GET /" + b"x" * 200, trailers):
        assert last_words(dial(http, request)) == (431, "headers-too-large")


@pytest.mark.parametrize("said", [b"hello\r\n\r\n", b"CONNECT here:80 HTTP/1.1\r\n\r\n"])
def test_what_is_not_a_request_is_refused_in_the_usual_shape(http, dial, said):
    assert last_words(dial(http, said)) == (400, "bad-http")


def test_a_request_that_offers_http2_keeps_its_body(http, dial):
    body = b'{"seats": ["heavy", "human"]}'
    offer = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: \r\n"
    line = dial(http)
    for _ in range(2):
        line.sendall(CREATE + offer + b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        assert answer_on(line)[1]["seat"] == 1


def test_a_socket_is_compressed_with_nothing_kept_between_messages(http):
    with dealt_pair(http)[0].connect() as raw:
        assert "server_no_context_takeover" in raw.response.headers["sec-websocket-extensions"]
