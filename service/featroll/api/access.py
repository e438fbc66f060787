"""Who may call, and how often."""

import asyncio
import hashlib
import hmac
import math
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_network
from time import monotonic
from typing import TYPE_CHECKING

from cachetools import LRUCache
from starlette.requests import Request

from featroll.api.http import HttpError
from featroll.api.reading import client_of
from featroll.core.errors import CacheUnavailable
from featroll.settings import Rate, Settings

if TYPE_CHECKING:
    from featroll.snapshots.link import Link

# A call that needs no cache waits no longer than this for the shared count.
_PATIENCE = 0.05

# One script, so that no count is ever left without its expiry. A count that has none, or one that is longer than a
# window, was left by another rate, and starts again.
_COUNT = """
local window, left = tonumber(ARGV[1]), redis.call('PTTL', KEYS[1])
if left < 0 or left > window then
    redis.call('SET', KEYS[1], 1, 'PX', ARGV[1])
    return {1, window}
end
return {redis.call('INCR', KEYS[1]), left}
"""


class Unauthenticated(HttpError):
    code = "UNAUTHENTICATED"
    headers = {"www-authenticate": "Bearer"}


class RateLimited(HttpError):
    code = "RATE_LIMITED"

    def __init__(self, rate: Rate, wait: float) -> None:
        seconds = max(math.ceil(wait), 1)
        super().__init__(f"The limit is {rate.requests:,} requests per {rate.period}. Try again in {seconds} s.")
        self.headers = {"retry-after": str(seconds)}


class Access:
    def __init__(self, settings: Settings, link: "Link | None") -> None:
        # Digests are all one length, so comparing them gives away nothing about a key's.
        self._keys = [hashlib.sha256(key.get_secret_value().encode()).digest() for key in settings.api_keys]
        self._limiter = settings.rate_limit and RateLimiter(settings.rate_limit, settings.rate_limit_clients, link)
        self.restricted = bool(self._keys or self._limiter)

    async def admit(self, request: Request) -> None:
        key = self._key_of(request) if self._keys else None
        if self._limiter:
            # Guesses at a key count against the address that they come from.
            caller = f"key:{key.hex()[:24]}" if key else f"client:{_network(client_of(request.scope))}"
            await self._limiter.count(caller)
        if self._keys and not key:
            raise Unauthenticated("Send a valid API key, as `Authorization: Bearer KEY` or `X-API-Key: KEY`.")

    def _key_of(self, request: Request) -> bytes | None:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        sent = request.headers.get("x-api-key") or (token if scheme.lower() == "bearer" else "")
        digest = hashlib.sha256(sent.encode("latin-1").strip()).digest()
        return digest if sum(hmac.compare_digest(digest, key) for key in self._keys) else None


def _network(address: str) -> str:
    """One IPv6 customer holds a whole /64."""
    with suppress(ValueError):
        return str(IPv6Address(address).ipv4_mapped or ip_network((address, 64), strict=False))
    return address[:64]


@dataclass(slots=True)
class _Window:
    ends: float
    used: int = 0


class RateLimiter:
    """Counts each caller's requests in a window that opens with their first.

    The count is shared through Redis. While that is away, each worker goes by its own.
    """

    def __init__(self, rate: Rate, most_callers: int, link: "Link | None") -> None:
        self._rate = rate
        self._link = link
        self._windows: LRUCache[str, _Window] = LRUCache(most_callers)

    async def count(self, caller: str) -> None:
        used, wait = self._count_here(caller)
        if self._link and self._link.healthy:
            with suppress(CacheUnavailable, TimeoutError):
                async with asyncio.timeout(_PATIENCE):
                    used, wait = await self._count_shared(self._link, caller)
        if used > self._rate.requests:
            raise RateLimited(self._rate, wait)

    def _count_here(self, caller: str) -> tuple[int, float]:
        now, window = monotonic(), self._windows.get(caller)
        if window is None or window.ends <= now:
            window = self._windows[caller] = _Window(now + self._rate.seconds)
        window.used += 1
        return window.used, window.ends - now

    async def _count_shared(self, link: "Link", caller: str) -> tuple[int, float]:
        (reply,) = await link.send([("EVAL", _COUNT, 1, f"{link.prefix}rate:{caller}", self._rate.seconds * 1000)])
        if isinstance(reply, Exception):
            raise CacheUnavailable
        used, milliseconds_left = reply
        return used, milliseconds_left / 1000
