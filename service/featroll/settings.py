"""The server's settings, each read from a FEATROLL_* environment variable."""

import os
import re
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self
from urllib.parse import urlsplit

from pydantic import (
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveInt,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from featroll.core.errors import BadConfiguration
from featroll.core.limits import MIB, Limits

PREFIX = "FEATROLL_"
_COMMAND_LINE = ("url", "client_key", "discord_token")  # read by the `featroll` command, not by the server
_SENTINEL_PORT = 26379
_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400}


class Rate(NamedTuple):
    requests: int
    period: str

    @property
    def seconds(self) -> int:
        return _SECONDS[self.period]


class Settings(BaseSettings, Limits):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, frozen=True)

    host: str = "127.0.0.1"
    port: Annotated[int, Field(ge=0, le=65535)] = 8000
    workers: PositiveInt = 1
    pool_size: PositiveInt = 2
    pool_queue: NonNegativeInt = 16
    shutdown_seconds: NonNegativeFloat = 20
    house_rules: Path | None = None

    redis_url: SecretStr | None = None
    redis_cluster: bool = False
    redis_sentinels: Annotated[list[tuple[str, int]], NoDecode] = []
    redis_sentinel_password: SecretStr | None = None
    redis_prefix: str = "featroll:"
    redis_timeout: Annotated[float, Field(gt=0, le=60)] = 0.45
    redis_connect_timeout: Annotated[float, Field(gt=0, le=60)] = 3
    snapshot_ttl: Annotated[int, Field(gt=0, le=10 * 365 * 86_400)] = 86_400

    memory_store_bytes: PositiveInt = 32 * MIB
    sheet_cache_bytes: PositiveInt = 8 * MIB
    query_cache_bytes: PositiveInt = 8 * MIB
    persisted_query_bytes: PositiveInt = 2 * MIB
    rate_limit_clients: PositiveInt = 10_000

    api_keys: Annotated[list[SecretStr], NoDecode] = []
    public: bool | None = None
    rate_limit: Annotated[Rate | None, NoDecode] = None
    cors_origins: Annotated[list[str], NoDecode] = ["*"]
    trusted_proxies: Annotated[list[str], NoDecode] = []

    discord_public_key: str | None = None
    discord_game: str = "nth"
    discord_api_url: str = "https://discord.com/api/v10"
    owlbear_origins: Annotated[list[str], NoDecode] = ["https://www.owlbear.rodeo"]

    graphql_plans: bool = True
    access_log: bool = True
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @field_validator("api_keys", "cors_origins", "owlbear_origins", "trusted_proxies", mode="before")
    @classmethod
    def _split(cls, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        items = [item.strip() for item in value.split(",")]
        if not all(items) or re.match(r"""\s*\[["'\]]""", value):
            raise ValueError("should be values separated by commas, none of them blank")
        return items

    @field_validator("redis_sentinels", mode="before")
    @classmethod
    def _sentinels(cls, value: Any) -> Any:
        items = cls._split(value)
        if not isinstance(items, list):
            return items
        return [_sentinel_address(item) if isinstance(item, str) else item for item in items]

    @field_validator("log_level", "discord_game", mode="before")
    @classmethod
    def _lower(cls, value: Any) -> Any:
        return value.lower() if isinstance(value, str) else value

    @field_validator("rate_limit", mode="before")
    @classmethod
    def _rate(cls, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        if match := re.fullmatch(rf"([1-9][0-9]{{0,8}}) ?/ ?({'|'.join(_SECONDS)})", value.strip().lower()):
            return Rate(int(match[1]), match[2])
        raise ValueError("should be a number of requests per second, minute, hour or day, such as 600/minute")

    @field_validator("cors_origins", "owlbear_origins")
    @classmethod
    def _origins(cls, origins: list[str]) -> list[str]:
        tidy = [origin.lower().removesuffix("/") for origin in origins]
        if not all(re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[a-z0-9_.:\[\]-]+", origin) for origin in tidy):
            raise ValueError("should be * or origins with no path, such as https://vtt.example")
        return tidy

    @field_validator("discord_public_key")
    @classmethod
    def _public_key(cls, key: str | None) -> str | None:
        if key is not None and not re.fullmatch("[0-9a-fA-F]{64}", key := key.strip()):
            raise ValueError("should be the 64 hex digits of the Public Key on the page General Information")
        return key

    @field_validator("discord_api_url")
    @classmethod
    def _api_url(cls, url: str) -> str:
        if not re.fullmatch(r"(?:https://[\w.:-]+|http://(?:127\.0\.0\.1|localhost)(?::[0-9]+)?)(?:/[\w./-]*)?", url):
            raise ValueError("should be like https://discord.com/api/v10, since tokens are sent there")
        return url.rstrip("/")

    @field_validator("trusted_proxies")
    @classmethod
    def _networks(cls, proxies: list[str]) -> list[str]:
        for proxy in set(proxies) - {"*"}:
            ip_network(proxy)
        return proxies

    @field_validator("redis_url")
    @classmethod
    def _url(cls, url: SecretStr | None) -> SecretStr | None:
        try:
            parts = urlsplit(url.get_secret_value() if url else "redis://")
            usable = parts.scheme in ("redis", "rediss", "valkey", "valkeys", "unix") and parts.port != 0
        except ValueError:  # its message may quote the password
            usable = False
        if not usable:
            raise ValueError("should be like redis://host:6379 or rediss://:password@host:6380, percent-encoded")
        return url

    @model_validator(mode="after")
    def _keyed_or_public(self) -> Self:
        if self.public is False and not self.api_keys:
            raise ValueError(f"Set {PREFIX}API_KEYS, or else {PREFIX}PUBLIC=true to let anyone call")
        if self.public and self.api_keys:
            raise ValueError(f"{PREFIX}PUBLIC=true cannot go with {PREFIX}API_KEYS")
        return self

    @model_validator(mode="after")
    def _needs_redis(self) -> Self:
        if self.workers > 1 and not self.redis_url:
            raise ValueError(f"{PREFIX}WORKERS above 1 needs {PREFIX}REDIS_URL: workers share snapshots through Redis")
        if self.redis_cluster and not self.redis_url:
            raise ValueError(f"{PREFIX}REDIS_CLUSTER needs {PREFIX}REDIS_URL")
        return self

    @model_validator(mode="after")
    def _sentinel_has_a_primary(self) -> Self:
        if not self.redis_sentinels:
            if self.redis_sentinel_password:
                raise ValueError(f"{PREFIX}REDIS_SENTINEL_PASSWORD needs {PREFIX}REDIS_SENTINELS")
            return self
        if self.redis_cluster:
            raise ValueError(f"{PREFIX}REDIS_SENTINELS cannot go with {PREFIX}REDIS_CLUSTER")
        url = urlsplit(self.redis_url.get_secret_value() if self.redis_url else "")
        if not url.hostname or url.port:
            detail = "to have the primary's name as its host, and no port, as in redis://mymaster"
            raise ValueError(f"{PREFIX}REDIS_SENTINELS needs {PREFIX}REDIS_URL {detail}")
        return self


def _sentinel_address(text: str) -> tuple[str, int]:
    match = re.fullmatch(r"(?:\[([0-9A-Fa-f:.]+)\]|([\w.-]+))(?::([0-9]{1,5}))?", text)
    if match and 0 < (port := int(match[3] or _SENTINEL_PORT)) < 2**16:
        return match[1] or match[2], port
    raise ValueError("should be hosts and ports separated by commas, such as one.example:26379,two.example:26379")


def read_settings(**given: Any) -> Settings:
    """The settings `given`, and the environment's for the rest. A fault is one line that never quotes a secret."""
    try:
        return Settings(**given)
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0]) if fault["loc"] else ""
        if name and name not in given:
            name = PREFIX + name.upper()
        cause = "is not a setting" if fault["type"] == "extra_forbidden" else fault["msg"].removeprefix("Value error, ")
        raise BadConfiguration(f"{name}: {cause}." if name else f"{cause}.") from None


def unknown_variables() -> list[str]:
    """FEATROLL_* variables that are no setting, and so are probably misspelt."""
    known = {PREFIX + name.upper() for name in (*Settings.model_fields, *_COMMAND_LINE)}
    return sorted(name for name in os.environ if name.startswith(PREFIX) and name not in known)
