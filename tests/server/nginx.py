"""A real nginx, with the configuration that the docs give."""

import re
import socket
import ssl
import subprocess
from contextlib import contextmanager, suppress

from tests.server.client import eventually
from tests.tools import ROOT, program


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def recipe(page):
    text = (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8")
    return re.search(r"```nginx\n(.*?)```", text, re.DOTALL)[1]


@contextmanager
def nginx(folder, port, upstream, path="", more=""):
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
    site = recipe("hosting")
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}")
    site = site.replace("http://127.0.0.1:8777", upstream).replace("/etc/ssl/dominoes", str(folder))
    site = site.replace("location /", f"location {path}/")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}\n"
        f"http {{ access_log off; {scratch}\n{more}{site} }}",
        encoding="utf-8",
    )
    command = [program("nginx"), "-e", "stderr", "-p", folder, "-c", folder / "nginx.conf"]

    def is_up():
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
            return True

    with subprocess.Popen(command) as process:
        try:
            eventually(is_up)
            yield ssl.create_default_context(cafile=folder / "fullchain.pem")
        finally:
            process.terminate()
