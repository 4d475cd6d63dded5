"""The nginx configuration of docs/hosting.md, with a real nginx and TLS."""

import re
import socket
import ssl
import subprocess
from contextlib import contextmanager, suppress

import httpx

from tests.server.client import Live, dealt_pair, eventually, finish_hand, ok
from tests.server.inside import client_of
from tests.tools import ROOT, program


@contextmanager
def nginx(folder, port, upstream):
    """Only the port, the upstream and the certificate's folder differ from the page."""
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


def test_a_hand_is_played_through_nginx_with_tls(serve, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    public = f"https://127.0.0.1:{port}"
    direct = serve(new_tables_per_hour=1)

    def is_up():
        with suppress(httpx.ConnectError):
            return http.get("/healthz").is_success

    with (
        nginx(tmp_path, port, str(direct.base_url)) as trust,
        client_of(public, verify=trust) as http,
    ):
        eventually(is_up)
        http.headers["Origin"] = public
        north, south = dealt_pair(http)
        with south.connect(public, ssl=trust) as raw:
            raw.send(f'{{"token": "{south.token}"}}')
            finish_hand(north, south)
            assert Live(raw).when(lambda state: state["phase"] == "over")["seat"] == 1
        assert ok(north.get("invitation"))["url"] == f"{public}/t/{north.id}"
        assert "default-src" in http.get(f"/t/{north.id}").headers["content-security-policy"]
        assert http.post("/api/tables", headers={"X-Forwarded-For": "192.0.2.7"}).status_code == 429
