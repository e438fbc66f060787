"""TLS to a Redis server that a cluster or a Sentinel knows only by its IP address."""

from collections.abc import Mapping, Sequence
from ssl import SSLCertVerificationError
from typing import Any

from redis.asyncio import SSLConnection


def also_trusting(hosts: Sequence[str], base: type[SSLConnection]) -> type[SSLConnection]:
    """A kind of connection whose server's certificate may name one of `hosts` in place of the server's own address.

    `hosts` are those that the operator named, which already say where the other servers are. redis-py has no option
    for this but to check no name at all.
    """

    class Connection(base):  # type: ignore[valid-type,misc]
        _expected: str | None = None

        def _connection_arguments(self) -> Mapping[str, Any]:
            return {**super()._connection_arguments(), "server_hostname": self._expected}

        async def _connect(self) -> None:
            for host in (None, *hosts):
                self._expected = host
                try:
                    await super()._connect()
                    return
                except SSLCertVerificationError as error:
                    refusal = error
            raise refusal

    return Connection
