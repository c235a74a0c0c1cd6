"""TLS for the tests' servers on loopback."""

import shutil
import ssl
import subprocess

import pytest

# Only `openssl ca` can be given past dates in every version.
SETTINGS = """\
[ca]
default_ca = own
[own]
database = issued
serial = serial
new_certs_dir = .
default_md = sha256
policy = names
x509_extensions = loopback
[names]
commonName = supplied
[loopback]
subjectAltName = IP:127.0.0.1
[req]
distinguished_name = names
"""


def make_secure(server, folder, until):
    """Gives the server a self-signed certificate that ends as the year `until` starts: its path."""
    openssl = shutil.which("openssl") or pytest.skip("needs openssl")
    for name, text in {"settings": SETTINGS, "issued": "", "serial": "01\n"}.items():
        (folder / name).write_text(text, encoding="utf-8")
    for command in (
        "req -new -newkey rsa:2048 -nodes -keyout key -out request -subj /CN=loopback",
        "ca -batch -selfsign -keyfile key -in request -out certificate "
        f"-startdate 200101000000Z -enddate {until % 100}0101000000Z",
    ):
        arguments = [openssl, *command.split(), "-config", "settings"]
        subprocess.run(arguments, cwd=folder, capture_output=True, check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "certificate", folder / "key")
    accept = server.get_request

    def accept_securely():
        connection, address = accept()
        return context.wrap_socket(connection, server_side=True), address

    server.get_request = accept_securely
    return folder / "certificate"
