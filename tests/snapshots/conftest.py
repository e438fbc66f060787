import pytest
import trustme


class Tls:
    """A private authority, and a certificate from it for `host`."""

    def __init__(self, folder, host):
        authority, self._trusted, self._own = trustme.CA(), folder / "ca.pem", folder / "server.pem"
        authority.cert_pem.write_to_path(self._trusted)
        authority.issue_cert(host).private_key_and_cert_chain_pem.write_to_path(self._own)
        self.query = f"ssl_ca_certs={self._trusted}"

    def options(self, port):
        files = ["--tls-cert-file", self._own, "--tls-key-file", self._own, "--tls-ca-cert-file", self._trusted]
        return ["--tls-port", port, "--tls-auth-clients", "no", *files]


@pytest.fixture(scope="session")
def tls(tmp_path_factory):
    return Tls(tmp_path_factory.mktemp("tls"), "127.0.0.1")


@pytest.fixture(scope="session")
def tls_by_name(tmp_path_factory):
    return Tls(tmp_path_factory.mktemp("tls"), "localhost")
