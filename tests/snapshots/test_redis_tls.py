"""TLS to servers that are announced by their IP addresses, as a provider's are."""

from contextlib import contextmanager

import pytest

from tests.snapshots.calls import assert_recovers, status, warnings
from tests.support.programs import eventually, free_port
from tests.support.servers import RedisServer, SentinelServer, serving


@contextmanager
def cluster(tls):
    """The TLS port of a cluster whose one node announces 127.0.0.1."""
    port = free_port()
    options = ["--cluster-enabled", "yes", "--cluster-port", free_port(), "--cluster-announce-ip", "127.0.0.1"]
    with RedisServer(*options, "--tls-cluster", "yes", *tls.options(port), password="hunter2") as node:
        node.admin.execute_command("CLUSTER ADDSLOTSRANGE", 0, 16383)
        eventually(lambda: node.admin.execute_command("CLUSTER INFO")["cluster_state"] == "ok")
        yield port


@pytest.fixture(scope="module")
def port(tls_by_name):
    with cluster(tls_by_name) as port:
        yield port


def test_a_nodes_certificate_may_name_the_urls_host(port, tls_by_name):
    with serving(redis_url=f"rediss://:hunter2@localhost:{port}?{tls_by_name.query}", redis_cluster=True) as client:
        assert_recovers(client)


def test_a_nodes_certificate_may_name_its_own_address(tls):
    with (
        cluster(tls) as port,
        serving(redis_url=f"rediss://:hunter2@localhost:{port}?{tls.query}", redis_cluster=True) as client,
    ):
        assert_recovers(client)


@pytest.mark.parametrize("is_cluster", [True, False])
@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("rediss://:hunter2@127.0.0.1:{port}?{trust}", "certificate names neither"),
        ("rediss://:hunter2@localhost:{port}", "ssl_ca_certs"),
        ("rediss://:hunter3@localhost:{port}?{trust}", "AuthenticationError"),
    ],
)
def test_the_log_says_why_it_cannot_connect(port, tls_by_name, caplog, is_cluster, url, cause):
    with serving(redis_url=url.format(port=port, trust=tls_by_name.query), redis_cluster=is_cluster) as client:
        assert status(client) == "degraded"
        (warning,) = eventually(lambda: warnings(caplog))
    assert cause in warning
    assert "hunter" not in warning


def test_a_primarys_certificate_may_name_its_sentinels_host(tls_by_name):
    primary, sentinel = free_port(), free_port()
    options = [*tls_by_name.options(sentinel), "--tls-replication", "yes"]
    with (
        RedisServer(*tls_by_name.options(primary)),
        SentinelServer(f"monitor rules 127.0.0.1 {primary} 1", options=options),
        serving(redis_url=f"rediss://rules?{tls_by_name.query}", redis_sentinels=f"localhost:{sentinel}") as client,
    ):
        assert_recovers(client)
