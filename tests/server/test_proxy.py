"""The nginx configuration of docs/hosting.md, with a real nginx and TLS."""

import re
import socket
import ssl
import subprocess
from contextlib import contextmanager, suppress

import httpx
import pytest

from bonepile.game.record.files import LARGEST_FILE
from tests.server.client import Live, dealt_pair, eventually, finish_hand, ok
from tests.server.inside import client_of
from tests.tools import ROOT, program


@contextmanager
def nginx(folder, port, upstream, path=""):
    """Only the port, the path, the upstream and the certificate's folder differ from the page."""
    request = (
        "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=test"
        " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    )
    subprocess.run(
        [program("openssl"), *request.split()],
        cwd=folder,
        check=True,
        capture_output=True,
    )
    page = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    site = re.search(r"```nginx\n(.*?)```", page, re.DOTALL)[1]
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}")
    site = site.replace("http://127.0.0.1:8777", upstream).replace("/etc/ssl/dominoes", str(folder))
    site = site.replace("location /", f"location {path}/")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}\n"
        f"http {{ access_log off; {scratch}\n{site} }}",
        encoding="utf-8",
    )
    command = [program("nginx"), "-e", "stderr", "-p", folder, "-c", folder / "nginx.conf"]
    with subprocess.Popen(command) as process:
        try:
            yield ssl.create_default_context(cafile=folder / "fullchain.pem")
        finally:
            process.terminate()


@pytest.mark.parametrize(
    ("path", "passed_as"),
    [("", ""), ("/games/dominoes", ""), ("/games/dominoes", "/")],
    ids=["at the root", "under a path", "under a path that the proxy takes off"],
)
def test_a_hand_is_played_through_nginx_with_tls(serve, tmp_path, path, passed_as):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    origin = f"https://127.0.0.1:{port}"
    public = origin + path
    direct = serve(new_tables_per_hour=1, public_url=public if path else None)
    upstream = f"http://127.0.0.1:{direct.base_url.port}{passed_as}"

    def is_up():
        with suppress(httpx.ConnectError):
            return http.get("/healthz").is_success

    with (
        nginx(tmp_path, port, upstream, path) as trust,
        client_of(public, verify=trust) as http,
    ):
        eventually(is_up)
        http.headers["Origin"] = origin
        north, south = dealt_pair(http)
        with south.connect(public, ssl=trust) as raw:
            raw.send(f'{{"token": "{south.token}"}}')
            finish_hand(north, south)
            assert Live(raw).when(lambda state: state["phase"] == "over")["seat"] == 1
        assert ok(north.get("invitation"))["url"] == f"{public}/t/{north.id}"
        assert "default-src" in http.get(f"/t/{north.id}").headers["content-security-policy"]
        assert http.post("/api/tables", headers={"X-Forwarded-For": "192.0.2.7"}).status_code == 429
        linked = re.findall(r'(?:href|src)="(/[^"#]*)', http.get("/").text)
        assert len(linked) > 5
        assert all(http.head(origin + address).status_code == 200 for address in linked)
        assert all(direct.head(address).status_code == 200 for address in linked)
        record = (ROOT / "tests/data/records/draw.json").read_bytes()
        ok(http.post("/api/coach/record", content=record.ljust(LARGEST_FILE)))
